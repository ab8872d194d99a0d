#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace noughts {

/// Cuts a byte stream into lines, however it arrives, in bounded memory.
class LineBuffer {
 public:
  /// `limit` is the longest line to keep, without its LF or CRLF.
  explicit LineBuffer(std::size_t limit) : limit_(limit) {}

  /// Consumes `bytes` up to the next line's end and returns that line, which lasts until the next
  /// call. Without a line's end, it consumes them all and returns nothing.
  std::optional<std::string_view> take(std::string_view& bytes);

  /// At the end of the stream: the last line, if it had no ending.
  std::optional<std::string_view> take_rest();

  /// Whether the line just returned, or the one still open, is too long. Only its start is kept.
  [[nodiscard]] bool overflowed() const { return content().size() > limit_; }

 private:
  [[nodiscard]] std::string_view content() const;

  std::size_t limit_;
  std::string line_;
  bool returned_ = false;
};

}  // namespace noughts
