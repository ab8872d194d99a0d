#include "cli/terminal/input.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>
#include <system_error>
#include <utility>

#include "cli/terminal/terminal.hpp"
#include "noughts/base/failure.hpp"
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
  throw_if_stopped(stop_);
  return text;
}

bool Input::fill() {
  flush_output();
  constexpr int glance_ms = 50;
  pollfd source{.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  while (!ended_ && !stop_.stop_requested()) {
    if (poll(&source, 1, glance_ms) <= 0) continue;
    const ssize_t size = read(STDIN_FILENO, buffer_.data(), buffer_.size());
    if (size < 0) refuse("cannot read the input: " + std::generic_category().message(errno));
    unread_ = {buffer_.data(), static_cast<std::size_t>(size)};
    ended_ = size == 0;
    return !ended_;
  }
  return false;
}

std::string pasted_text(const std::string& argument, const std::stop_token& stop) {
  if (argument == "-") {
    if (is_terminal(stdin)) fmt::print(stderr, "Paste it, then press Enter and Ctrl-D:\n");
    return Input(stop).rest();
  }
  std::error_code ignored;
  if (argument.size() > 1 && std::filesystem::is_regular_file(argument, ignored) &&
      !read_position(argument)) {
    refuse(fmt::format("'{0}' is a file; to read it, give - and add: < {0}", argument));
  }
  return argument;
}

}  // namespace noughts::cli
