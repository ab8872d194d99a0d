#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>
#include <string_view>

namespace noughts::api {

/// Written into an output, so that a later run can tell whether someone has edited it. It is 32-bit
/// FNV-1a. It skips line ends, because git and mail programs change those without any edit. Files
/// that users have stored depend on this definition, so it must not change.
class Checksum {
 public:
  /// Returns `text` unchanged, so that a caller can `write(checksum.add(text))`.
  std::string_view add(std::string_view text) {
    for (const unsigned char byte : text) {
      if (byte != '\n' && byte != '\r') hash_ = (hash_ ^ byte) * 16'777'619U;
    }
    return text;
  }

  /// Eight hexadecimal digits, for all the text that has been added.
  [[nodiscard]] std::string digits() const { return fmt::format("{:08x}", hash_); }

  /// The last line of HTML or XML.
  [[nodiscard]] std::string markup_ending() const {
    return fmt::format("{}{} -->", markup_sign, digits());
  }
  /// The last line of a Gradescope report.
  [[nodiscard]] std::string json_ending() const {
    return fmt::format(R"({}"{}"}}}})", json_sign, digits());
  }

  static constexpr std::string_view markup_sign = "<!-- noughts checksum ";
  static constexpr std::string_view json_sign = R"(],"extra_data":{"checksum":)";

 private:
  std::uint32_t hash_ = 2'166'136'261U;
};

/// A whole page, with its checksum as the last line.
inline std::string with_checksum(std::string html) {
  if (!html.ends_with('\n')) html += '\n';
  Checksum checksum;
  checksum.add(html);
  return html + checksum.markup_ending() + '\n';
}

}  // namespace noughts::api
