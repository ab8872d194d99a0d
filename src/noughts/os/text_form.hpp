#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace noughts {

/// The encoding and the line ends that an editor gave a text file, so that lines can be added in
/// the same form. It knows the forms that TextLines reads.
class TextForm {
 public:
  /// UTF-8 with LF.
  TextForm() = default;
  /// The form of the file that begins with these bytes.
  explicit TextForm(std::string_view start);

  [[nodiscard]] const std::string& byte_order_mark() const { return byte_order_mark_; }
  /// The bytes in a code unit, such as 2 in UTF-16.
  [[nodiscard]] std::size_t unit_size() const { return line_feed_.size(); }

  /// The value of the code unit that `bytes` begin with.
  [[nodiscard]] char32_t first_unit(std::string_view bytes) const;
  /// The bytes of a line of ASCII, with its end.
  [[nodiscard]] std::string line(std::string_view ascii) const;

 private:
  /// The encoding that the byte order mark shows. Empty if there is none.
  std::string encoding_;
  /// A line feed in that encoding, which shows the size and the byte order of a code unit.
  std::string line_feed_ = "\n";
  std::string byte_order_mark_;
  std::string line_end_ = "\n";
};

}  // namespace noughts
