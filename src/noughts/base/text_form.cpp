#include "noughts/base/text_form.hpp"

namespace noughts {

TextForm::TextForm(std::string_view start) {
  for (const std::string_view mark : {"\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"}) {
    if (start.starts_with(mark)) byte_order_mark_ = mark;
  }
  const std::size_t unit = unit_size();
  for (; start.size() >= unit && first_unit(start) != '\n'; start.remove_prefix(unit)) {
    if (first_unit(start) != '\r') continue;
    // A file that is cut after its first CR is likelier to have had CRLF.
    line_end_ = start.size() < 2 * unit || first_unit(start.substr(unit)) == '\n' ? "\r\n" : "\r";
    break;
  }
}

char16_t TextForm::first_unit(std::string_view bytes) const {
  const auto byte = [&](std::size_t at) { return static_cast<unsigned char>(bytes[at]); };
  if (unit_size() == 1) return byte(0);
  return is_big_endian() ? (256 * byte(0)) + byte(1) : (256 * byte(1)) + byte(0);
}

std::string TextForm::line(std::string_view ascii) const {
  std::string text = std::string(ascii) + line_end_;
  if (unit_size() == 1) return text;
  std::string bytes(2 * text.size(), '\0');
  for (std::size_t at = 0; at < text.size(); ++at)
    bytes[(2 * at) + (is_big_endian() ? 1 : 0)] = text[at];
  return bytes;
}

}  // namespace noughts
