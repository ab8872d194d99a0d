#include "noughts/championship/stream_host.hpp"

#include <poll.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>

#include "noughts/os/countdown.hpp"

namespace noughts {
namespace {

// Writes if output waits, and otherwise reads. False once the other end has gone.
bool exchange_bytes(HostDialogue& dialogue, int ready) {
  std::array<char, 256> received{};
  std::string& unsent = dialogue.output();
  // A pipe that is ready takes PIPE_BUF bytes without blocking.
  const ssize_t size =
      unsent.empty() ? read(ready, received.data(), received.size())
                     : write(ready, unsent.data(), std::min<std::size_t>(unsent.size(), PIPE_BUF));
  if (size == 0 || (size < 0 && errno != EAGAIN && errno != EINTR)) return false;
  const std::size_t moved = std::max<ssize_t>(size, 0);
  unsent.empty() ? dialogue.receive({received.data(), moved})
                 : static_cast<void>(unsent.erase(0, moved));
  return true;
}

}  // namespace

void host_on_streams(HostDialogue& dialogue, int input, int output, const std::stop_token& stop) {
  constexpr int poll_ms = 50;
  constexpr int closing_ms = 1000;
  const std::string& unsent = dialogue.output();
  Deadline last_poll = Clock::now();
  while (!dialogue.ending() || !unsent.empty()) {
    // As over TCP, nothing is read while output waits.
    pollfd stream = unsent.empty() ? pollfd{input, POLLIN, 0} : pollfd{output, POLLOUT, 0};
    if (poll(&stream, 1, dialogue.ending() ? closing_ms : poll_ms) > 0) {
      if (!exchange_bytes(dialogue, stream.fd)) break;
    } else if (dialogue.ending()) {
      return;
    }
    if (has_overslept(last_poll)) dialogue.forgive_lateness();
    last_poll = Clock::now();
    if (stop.stop_requested()) dialogue.end(MatchEnding::server_stopped);
    if (Clock::now() >= dialogue.deadline()) dialogue.end(dialogue.lateness());
  }
  dialogue.end(MatchEnding::hung_up);
}

}  // namespace noughts
