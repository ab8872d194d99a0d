#include "noughts/os/decoding.hpp"

#include <gmock/gmock.h>

#include <string>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/os/text_lines.hpp"

namespace noughts {
namespace {

using namespace std::string_literals;

ByteSource in_pieces(std::string_view bytes, std::size_t size) {
  return [bytes, size]() mutable {
    const std::string_view piece = bytes.substr(0, size);
    bytes.remove_prefix(piece.size());
    return piece;
  };
}

std::string streamed(std::string_view bytes, std::size_t piece_size) {
  TextReader reader(in_pieces(bytes, piece_size));
  std::string text;
  for (std::string_view piece; !(piece = reader.next()).empty();) text += piece;
  return text;
}

// However the bytes arrive.
void expect_text(const std::string& bytes, const std::string& text) {
  EXPECT_EQ(decoded(bytes), text);
  for (const std::size_t size : {1, 2, 3, 7, 1 << 20})
    EXPECT_EQ(streamed(bytes, size), text) << "in pieces of " << size;
}

template <typename Unit>
std::string bytes_of_units(std::basic_string_view<Unit> units, bool is_big_endian) {
  std::string bytes;
  for (const Unit unit : units) {
    for (std::size_t at = 0; at < sizeof unit; ++at)
      bytes += static_cast<char>(unit >> (8 * (is_big_endian ? sizeof unit - 1 - at : at)));
  }
  return bytes;
}

TEST(Decoding, ShortUtf8IsNeverTakenForACodePage) {
  for (const std::string text :
       {"", "X", "é", "X × O", "X│O│X\n─┼─┼─\n", "❌⭕⬜\r\n🅾", "4,José\n", "4,Zoë", "4,è\n", "…",
        "ÿþ", "+/v8 é", "é\x01\x7f\n", "\x1b[1m×\x1b[0m"}) {
    expect_text(text, text);
    expect_text("\ufeff" + text, text);
  }
}

TEST(Decoding, EveryCharacterOfUtf8IsKept) {
  std::u32string characters;
  for (char32_t code = 1; code <= 0x10ffff; code += code < 0x900 ? 1 : 251) {
    if ((code < 0xd800 || code > 0xdfff) && code != 0xfeff) characters += {code, U'\n'};
  }
  const std::string text = converted(bytes_of_units<char32_t>(characters, false), "utf-32le");
  EXPECT_EQ(decoded(text), text);
  for (const std::string_view line : split(text, '\n'))
    ASSERT_EQ(encoding_of(line), "utf-8") << line;
}

TEST(Decoding, Latin1AndWindows1252) {
  for (char32_t code = 0xa0; code <= 0xff; ++code) {
    const std::string utf8{static_cast<char>(0xc0 | (code >> 6)),
                           static_cast<char>(0x80 | (code & 0x3f))};
    expect_text({static_cast<char>(code)}, utf8);
    expect_text("4,Jos"s + static_cast<char>(code) + "\r\n", "4,Jos" + utf8 + "\r\n");
  }
  expect_text("\x93X\x94 \x96 O\x92s\nwait\x85", "“X” – O’s\nwait…");
}

TEST(Decoding, Utf16ByItsMark) {
  for (const bool is_big_endian : {false, true}) {
    expect_text(bytes_of_units<char16_t>(u"\ufeff🅾 × é\r\n\x01.", is_big_endian), "🅾 × é\r\n\x01.");
    expect_text(bytes_of_units<char16_t>(u"\ufeff\nX\n\ufeffO", is_big_endian), "\nX\nO");
    expect_text(bytes_of_units<char16_t>(u"\ufeff", is_big_endian), "");
  }
}

TEST(Decoding, FilesThatWereJoinedLoseEachMark) {
  expect_text("\ufeffJosé\n\ufeffZoë", "José\nZoë");
}

TEST(Decoding, AnAccentMayComeAfterAMegabyte) {
  std::string start;
  while (start.size() < 1'000'000) start += "X...O...X,1\n";
  EXPECT_EQ(streamed(start + "José\n", 65'536), start + "José\n");
  EXPECT_EQ(streamed(start + "Jos\xe9\n", 65'536), start + "José\n");
}

TEST(Decoding, ALongLineComesInPiecesOfWholeCharacters) {
  for (const std::string start : {"é", "éa", "éaa", "éaaa"}) {
    std::string line = start;
    while (line.size() < 200'000) line += "🅾";
    TextReader reader(in_pieces(line, 5000));
    EXPECT_LT(reader.next().size(), 100'000);
    EXPECT_EQ(streamed(line, 5000), line);
  }
}

TEST(Decoding, BytesThatDoNotConvertAreAnError) {
  for (const std::string& bytes :
       {"José\nJos\xe9\n"s, "é\n\xc3"s, "a\x81z"s, "\xff\xfeX\0\n\0\0\xd8O\0"s, "\xff\xfeX\0\n\0."s,
        "\xd0\xcf\x11\xe0\xa1\xb1"s}) {
    EXPECT_THROW(decoded(bytes), Failure);
    for (const std::size_t size : {1, 100}) EXPECT_THROW(streamed(bytes, size), Failure);
  }
}

TEST(Decoding, ALineIsGivenBeforeMoreIsAskedFor) {
  for (const std::string& line :
       {"é\n"s, "\xe9\r"s, "\xff\xfe\xe9\0\n\0"s, "\xfe\xff\0\xe9\0\n"s}) {
    int calls = 0;
    TextLines lines([&] { return ++calls == 1 ? std::string_view(line) : ""; }, 100);
    EXPECT_EQ(lines.next(), "é");
    EXPECT_EQ(calls, 1);
  }
}

TEST(Decoding, SourceCodeFallsBackOnLatin1) {
  EXPECT_EQ(decoded_or_latin1("// \x80"), "// \u20ac");
  // Windows-1252 has no character for this byte.
  EXPECT_EQ(decoded_or_latin1("// \x81\xe9"), "// \u0081\u00e9");
}

TEST(TextLines, TheRestOfACutLineIsGivenOrSkipped) {
  for (const std::size_t size : {1, 2, 3, 100}) {
    TextLines lines(in_pieces("abc\r\nabcd\r\n\nabcdefgh\rskipped line\r\nlast line", size), 3);
    const auto rest = [&] {
      std::string text;
      for (std::string_view piece; !(piece = lines.more()).empty();) text += piece;
      return text;
    };
    for (const auto& [start, end] :
         {std::pair{"abc", ""}, {"abcd", ""}, {"", ""}, {"abcd", "efgh"}}) {
      EXPECT_EQ(lines.next(), start);
      EXPECT_EQ(rest(), end);
    }
    EXPECT_EQ(lines.next(), "skip");
    EXPECT_EQ(lines.next(), "last");
    EXPECT_EQ(rest(), " line");
    EXPECT_EQ(lines.next(), std::nullopt);
  }
}

}  // namespace
}  // namespace noughts
