#include "noughts/os/text_lines.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <memory>

#include "noughts/base/failure.hpp"
#include "noughts/os/descriptor.hpp"

namespace noughts {

ByteSource bytes_of_file(const std::string& name, const std::stop_token& stop) {
  struct Open {
    Descriptor file;
    std::array<char, 65'536> buffer{};
  };
  const auto fail = [name] {
    Error error = cannot("read", name == "-" ? "stdin" : name, errno);
    error.cause = Error::Cause::input;
    throw Failure(error);
  };
  const auto open_file = std::make_shared<Open>();
  open_file->file = Descriptor(name == "-" ? fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 3)
                                           : open(name.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
  if (open_file->file.get() < 0) fail();
  return [open_file, stop, fail]() -> std::string_view {
    constexpr int poll_ms = 50;
    pollfd source{.fd = open_file->file.get(), .events = POLLIN, .revents = 0};
    while (!stop.stop_requested()) {
      if (poll(&source, 1, poll_ms) <= 0) continue;
      const ssize_t size = read(source.fd, open_file->buffer.data(), open_file->buffer.size());
      if (size >= 0) return {open_file->buffer.data(), static_cast<std::size_t>(size)};
      if (errno != EAGAIN && errno != EINTR) fail();
    }
    return {};
  };
}

std::optional<std::string_view> TextLines::next() {
  while (is_in_line_) more();
  line_.clear();
  is_in_line_ = true;
  while (is_in_line_ && line_.size() <= limit_) line_ += take(limit_ + 1 - line_.size());
  if (has_ended_ && line_.empty()) return std::nullopt;
  return line_;
}

std::string_view TextLines::take(std::size_t most) {
  while (is_in_line_) {
    if (unread_.empty()) unread_ = reader_.next();
    if (unread_.empty()) {
      has_ended_ = true;
      is_in_line_ = false;
    } else if (std::exchange(after_return_, false) && unread_.front() == '\n') {
      unread_.remove_prefix(1);
    } else {
      const std::string_view bytes = unread_.substr(0, most);
      const std::size_t end =
          std::ranges::find_if(bytes, [](char byte) { return byte == '\n' || byte == '\r'; }) -
          bytes.begin();
      is_in_line_ = end == bytes.size();
      after_return_ = !is_in_line_ && bytes[end] == '\r';
      unread_.remove_prefix(end + (is_in_line_ ? 0 : 1));
      return bytes.substr(0, end);
    }
  }
  return {};
}

}  // namespace noughts
