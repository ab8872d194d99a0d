#include "noughts/os/text_form.hpp"

#include "noughts/os/decoding.hpp"

namespace noughts {

TextForm::TextForm(std::string_view start) {
  // Only a byte order mark matters, since ASCII is the same in every encoding that has none.
  const std::string encoding = encoding_of(start);
  const std::string mark =
      encoding == eight_bit_encoding ? "" : converted("\ufeff", utf8_encoding, encoding);
  if (!mark.empty() && start.starts_with(mark)) {
    encoding_ = encoding;
    byte_order_mark_ = mark;
    line_feed_ = converted("\n", utf8_encoding, encoding);
  }
  const std::size_t unit = unit_size();
  for (; start.size() >= unit && first_unit(start) != '\n'; start.remove_prefix(unit)) {
    if (first_unit(start) != '\r') continue;
    // A file that is cut after its first CR is likelier to have had CRLF.
    line_end_ = start.size() < 2 * unit || first_unit(start.substr(unit)) == '\n' ? "\r\n" : "\r";
    break;
  }
}

char32_t TextForm::first_unit(std::string_view bytes) const {
  const bool is_big_endian = line_feed_.ends_with('\n');
  char32_t unit = 0;
  for (std::size_t at = 0; at < unit_size(); ++at) {
    const unsigned char byte = bytes[is_big_endian ? at : unit_size() - 1 - at];
    unit = (256 * unit) + byte;
  }
  return unit;
}

std::string TextForm::line(std::string_view ascii) const {
  const std::string text = std::string(ascii) + line_end_;
  return unit_size() == 1 ? text : converted(text, utf8_encoding, encoding_);
}

}  // namespace noughts
