#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "noughts/os/decoding.hpp"

namespace noughts {

/// The bytes of a file, or of stdin for `-`. They end early after a stop request. An error in
/// opening or reading is thrown as a Failure.
ByteSource bytes_of_file(const std::string& name, const std::stop_token& stop);

/// The lines of a text in bounded memory, whether they end in LF, CRLF or CR. It never waits for
/// more than the line that it returns.
class TextLines {
 public:
  /// A line of over `limit` bytes is cut to `limit + 1`, so that the caller can tell.
  TextLines(ByteSource source, std::size_t limit) : reader_(std::move(source)), limit_(limit) {}

  /// The next line in UTF-8, without its line end. It is valid until the next call.
  std::optional<std::string_view> next();

  /// The next piece of the line that `next` returned cut, which may split a character and lasts
  /// until the next call. Empty at that line's end. `next` skips what has not been asked for.
  std::string_view more() { return take(std::string_view::npos); }

 private:
  /// Takes up to `most` more bytes of the current line. Empty only at that line's end.
  std::string_view take(std::size_t most);

  TextReader reader_;
  std::size_t limit_;
  std::string_view unread_;
  std::string line_;
  bool is_in_line_ = false;
  bool has_ended_ = false;
  bool after_return_ = false;
};

}  // namespace noughts
