#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <utility>

/// The one place where bytes become text: libmagic names their encoding, once, and iconv converts
/// them. Bytes that do not convert are thrown as a Failure.
namespace noughts {

/// Gives the next bytes, which last until the next call, and none at the end.
using ByteSource = std::function<std::string_view()>;

inline constexpr const char* utf8_encoding = "utf-8";
/// The name for all text with one byte to a character. It includes Latin-1.
inline constexpr const char* eight_bit_encoding = "cp1252";

/// As iconv spells it. The first line that is not ASCII decides.
std::string encoding_of(std::string_view bytes);

std::string converted(std::string_view bytes, const std::string& from,
                      const std::string& to = utf8_encoding);

/// In UTF-8, without byte order marks.
std::string decoded(std::string_view bytes);

/// Like `decoded`, but bytes that do not convert are read as Latin-1, in which every byte is a
/// character. It is for text whose ASCII is all that matters, such as code with comments in GBK.
std::string decoded_or_latin1(std::string_view bytes);

/// Decodes a file or a stream as `decoded` does, in bounded memory. It never waits for more than a
/// line's end.
class TextReader {
 public:
  explicit TextReader(ByteSource source) : source_(std::move(source)) {}

  /// Some whole characters, which last until the next call, and none at the end.
  std::string_view next();

 private:
  ByteSource source_;
  std::string undecoded_;
  /// Empty while all has been ASCII.
  std::string encoding_;
  std::string text_;
};

}  // namespace noughts
