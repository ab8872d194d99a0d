#include "cli/input.hpp"

#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <utility>

#include "cli/failure.hpp"
#include "cli/terminal.hpp"
#include "noughts/notation/read_position.hpp"

namespace noughts::cli {

Input::Input(std::stop_token stop) : stop_(std::move(stop)), lines_(max_input_size) {}

std::optional<std::string_view> Input::next_line() {
  while (!unread_.empty() || fill()) {
    if (const std::optional line = lines_.take(unread_)) return line;
  }
  return stop_.stop_requested() ? std::nullopt : lines_.take_rest();
}

std::string Input::rest() {
  std::string text(std::exchange(unread_, {}));
  while (text.size() <= max_input_size && fill()) text += std::exchange(unread_, {});
  return text;
}

bool Input::fill() {
  flush_output();
  constexpr int glance_ms = 50;
  pollfd source{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  while (!ended_ && !stop_.stop_requested()) {
    if (poll(&source, 1, stop_.stop_possible() ? glance_ms : -1) <= 0) continue;
    const ssize_t size = read(STDIN_FILENO, buffer_.data(), buffer_.size());
    if (size < 0) refuse("cannot read the input: " + std::generic_category().message(errno));
    unread_ = {buffer_.data(), static_cast<std::size_t>(size)};
    ended_ = size == 0;
    return !ended_;
  }
  return false;
}

}  // namespace noughts::cli
