#include "noughts/os/decoding.hpp"

#include <iconv.h>
#include <magic.h>

#include <algorithm>
#include <cerrno>
#include <memory>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"

namespace noughts {
namespace {

constexpr std::size_t longest_sample = 4096;

std::string_view after_ascii(std::string_view bytes) {
  return {std::ranges::find_if(bytes, [](char byte) { return (byte & 0x80) != 0; }), bytes.end()};
}

// Leaves in `bytes` a character that is cut short, if the rest may come.
std::string take_converted(std::string& bytes, const std::string& from, const std::string& to,
                           bool is_whole) {
  iconv_t opened = iconv_open(to.c_str(), from.c_str());
  if (reinterpret_cast<std::intptr_t>(opened) == -1) throw Failure(cannot("convert", from, errno));
  const std::unique_ptr<void, int (*)(iconv_t)> converter(opened, iconv_close);
  std::string text(4 * bytes.size(), '\0');
  char* in = bytes.data();
  char* out = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  if (iconv(opened, &in, &unread, &out, &room) == SIZE_MAX && (is_whole || errno != EINVAL)) {
    refuse("the input is not valid " + from +
           " text; save it as UTF-8, or as CSV if it is a workbook such as .xlsx, or unpack it if "
           "it is compressed");
  }
  bytes.erase(0, bytes.size() - unread);
  text.resize(text.size() - room);
  return text;
}

}  // namespace

std::string encoding_of(std::string_view bytes) {
  const std::string_view rest = after_ascii(bytes).substr(0, longest_sample);
  if (rest.empty()) return utf8_encoding;
  std::string line(rest.substr(0, rest.find_first_of("\n\r")));
  // Without its end, libmagic would take a last accent for a cut character of UTF-8.
  if (line.size() < longest_sample) line += '\n';
  constexpr int other_checks = MAGIC_NO_CHECK_BUILTIN & ~MAGIC_NO_CHECK_ENCODING;
  const std::unique_ptr<magic_set, void (*)(magic_t)> detector(
      magic_open(MAGIC_MIME_ENCODING | other_checks), magic_close);
  // Encodings need no database of file types, so an empty one is loaded.
  const char* found = detector && magic_load(detector.get(), "/dev/null") == 0
                          ? magic_buffer(detector.get(), line.data(), line.size())
                          : nullptr;
  if (found == nullptr) throw Failure({"libmagic cannot name an encoding", Error::Cause::system});
  const std::string name = found;
  // To libmagic, byte 0x85 is ASCII, and UTF-8 with a control character is `binary`.
  if (name == "iso-8859-1" || name == "unknown-8bit" || name == "us-ascii")
    return eight_bit_encoding;
  return name.starts_with("utf-") ? name : utf8_encoding;
}

std::string converted(std::string_view bytes, const std::string& from, const std::string& to) {
  std::string rest(bytes);
  return take_converted(rest, from, to, true);
}

std::string decoded(std::string_view bytes) {
  if (after_ascii(bytes).empty()) return std::string(bytes);
  return replace_all(converted(bytes, encoding_of(bytes)), "\ufeff", "");
}

std::string decoded_or_latin1(std::string_view bytes) {
  Result<std::string> text = attempt([&] { return decoded(bytes); });
  return text ? std::move(*text) : converted(bytes, "iso-8859-1");
}

std::string_view TextReader::next() {
  for (text_.clear(); text_.empty() && source_;) {
    const std::string_view bytes = source_();
    if (bytes.empty()) source_ = nullptr;
    undecoded_ += bytes;
    if (encoding_.empty()) {
      const std::string_view rest = after_ascii(undecoded_);
      if (rest.empty()) return text_ = std::exchange(undecoded_, {});
      // The line that decides has yet to end.
      if (source_ && rest.size() < longest_sample && !has_any(rest, {"\n", "\r"})) continue;
      encoding_ = encoding_of(undecoded_);
    }
    text_ =
        replace_all(take_converted(undecoded_, encoding_, utf8_encoding, !source_), "\ufeff", "");
  }
  return text_;
}

}  // namespace noughts
