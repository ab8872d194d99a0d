#include "noughts/os/stream.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>

#include "noughts/base/failure.hpp"
#include "noughts/game/deadline.hpp"

namespace noughts {
namespace {

std::optional<int> own_descriptor_of(const std::string& name) {
  struct stat file{};
  if (stat(name.c_str(), &file) != 0) return std::nullopt;
  for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
    struct stat output{};
    if (fstat(descriptor, &output) == 0 && output.st_dev == file.st_dev &&
        output.st_ino == file.st_ino)
      return descriptor;
  }
  return std::nullopt;
}

// Write-only: if we could also read a pipe, it would not break when its real reader left.
int open_to_write(const std::string& name) {
  return ::open(name.c_str(), O_WRONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
}

}  // namespace

std::optional<Stream> Stream::open(const std::string& name) {
  struct stat facts{};
  if (stat(name.c_str(), &facts) != 0) return std::nullopt;
  const std::optional own = own_descriptor_of(name);
  if (!own && S_ISREG(facts.st_mode)) return std::nullopt;
  Descriptor file(own ? fcntl(*own, F_DUPFD_CLOEXEC, 0) : open_to_write(name));
  const bool has_no_reader_yet = S_ISFIFO(facts.st_mode) && errno == ENXIO;
  if (file.get() < 0 && !has_no_reader_yet) throw Failure(cannot("write", name, errno));
  return Stream(name, std::move(file));
}

Result<void> Stream::send(std::string_view& bytes, const MayWait& may_wait) {
  constexpr int poll_ms = 50;
  for (int wait_ms = 0; !bytes.empty();) {
    if (file_.get() < 0) file_ = Descriptor(open_to_write(name_));
    pollfd stream{file_.get(), POLLOUT, 0};
    if (poll(&stream, 1, wait_ms) > 0) {
      // A pipe that is ready takes PIPE_BUF bytes without blocking.
      const ssize_t size =
          write(stream.fd, bytes.data(), std::min<std::size_t>(bytes.size(), PIPE_BUF));
      if (size < 0 && errno != EAGAIN) return tl::unexpected(cannot("write", name_, errno));
      bytes.remove_prefix(std::max<ssize_t>(size, 0));
    } else if (may_wait()) {
      wait_ms = poll_ms;
    } else {
      return tl::unexpected(
          Error{"cannot write '" + name_ + "': nothing is reading it", Error::Cause::system});
    }
  }
  return {};
}

bool is_own_output(const std::string& name) { return own_descriptor_of(name).has_value(); }

Stream::MayWait until_stopped(const std::stop_token& stop) {
  return [stop, start = Clock::now()] {
    return !stop.stop_requested() || Clock::now() - start < Seconds(0.5);
  };
}

}  // namespace noughts
