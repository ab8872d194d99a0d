#pragma once

#include <optional>
#include <stop_token>
#include <string>
#include <string_view>

#include "noughts/os/decoding.hpp"

namespace noughts {

/// A file, or stdin for `-`. It ends early once stopped. Trouble is thrown as a Failure.
ByteSource bytes_of_file(const std::string& name, const std::stop_token& stop);

/// The lines of a text in bounded memory, whether they end in LF, CRLF or CR. It never waits for
/// more than the line that it returns.
class TextLines {
 public:
  /// A line over `limit` comes cut, but still over.
  TextLines(ByteSource source, std::size_t limit) : reader_(std::move(source)), limit_(limit) {}

  /// In UTF-8, without its end. It lasts until the next call.
  std::optional<std::string_view> next();

  /// The next piece of the line that `next` returned cut, which may split a character and lasts
  /// until the next call. Empty at that line's end. `next` skips what has not been asked for.
  std::string_view more() { return take(std::string_view::npos); }

 private:
  /// At most so many more bytes of the line in hand. Empty only at its end.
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
