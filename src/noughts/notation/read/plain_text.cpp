#include "noughts/notation/read/plain_text.hpp"

#include <algorithm>
#include <array>
#include <optional>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

struct Lookalike {
  std::u32string_view characters;
  std::string_view ascii;
};

constexpr auto lookalikes = std::to_array<Lookalike>({
    {U"×✕✖✗✘❌❎╳⨉⨯☓ХхΧχ", "X"},
    {U"○◯〇⭕◦⚪◎⭘ОоΟο🅾", "O"},
    {U"・･·•∙⋅□☐▢◻◽▫⬜⬛␣∅", "."},
    {U"−–—‐‑", "-"},
    {U"│┃║╎╏┆┇┊┋¦", "|"},
    {U"─━═╌╍┄┅┈┉‾", "="},
    {U"‘’", "'"},
    {U"“”„", "\""},
    {U"、", ","},
    {U"→⇒", ">"},
    {U"…", "..."},
    {U"\u00a0\u2002\u2003\u2007\u2009\u202f\u3000", " "},
    // Zero-width characters, and the parts of emoji that follow their base.
    {U"\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\ufe0e\ufe0f\u20e3", ""},
});

std::optional<std::string> ascii_for(char32_t code) {
  if (code < 0x80) return std::string(1, static_cast<char>(code));
  for (const auto& [characters, ascii] : lookalikes) {
    if (characters.find(code) != std::u32string_view::npos) return std::string(ascii);
  }
  // Unicode's full-width forms repeat ASCII from `!` to `~`, in order, 0xfee0 higher.
  const bool full_width = code >= 0xff01 && code <= 0xff5e;
  if (full_width) return std::string(1, static_cast<char>(code - 0xfee0));
  const bool box_junction = code >= 0x2500 && code <= 0x257f;
  return box_junction ? std::optional("+") : std::nullopt;
}

std::string with_ascii_lookalikes(std::string_view bytes) {
  std::string text;
  while (!bytes.empty()) {
    const std::size_t colour_end =
        bytes.starts_with("\x1b[") ? bytes.find_first_not_of("0123456789;", 2) : 0;
    if (colour_end > 0 && colour_end < bytes.size() && bytes[colour_end] == 'm') {
      bytes.remove_prefix(colour_end + 1);
      continue;
    }
    const auto [code, size] = first_character(bytes);
    const std::optional ascii = code ? ascii_for(*code) : std::nullopt;
    text += ascii ? *ascii : bytes.substr(0, size);
    bytes.remove_prefix(size);
  }
  return text;
}

// Whether the line is only a Markdown code fence, perhaps with the name of a language such as
// `python3` or `c++`.
bool is_fence(std::string_view line) {
  line = trimmed(line);
  if (!line.starts_with("```") && !line.starts_with("~~~")) return false;
  const std::string language = lower_case(line.substr(3));
  const bool holds_marks =
      language.find_first_not_of("xo") == std::string::npos && !language.empty();
  return !holds_marks &&
         language.find_first_not_of("abcdefghijklmnopqrstuvwxyz3+") == std::string::npos;
}

}  // namespace

Result<std::string> plain_text(std::string_view text, std::size_t limit) {
  if (text.size() > limit) {
    return failure(limit == max_input_size
                       ? "the input is over 64 KiB, too much for one position or game"
                       : "the records are over 64 MiB, too many to explain each; grade them");
  }
  const std::string ascii =
      replace_all(replace_all(with_ascii_lookalikes(text), "\r\n", "\n"), "\r", "\n");
  std::string plain;
  for (std::string_view line : split(ascii, '\n')) {
    if (line.starts_with("> ")) line.remove_prefix(2);  // quoted in a mail or a forum
    if (!is_fence(line)) plain.append(line).push_back('\n');
  }
  if (!plain.empty()) plain.pop_back();
  for (const std::string_view quote : {"`", R"(""")", "'''"}) plain = replace_all(plain, quote, "");
  return plain;
}

std::optional<std::string> uncommented(std::string_view text) {
  for (const std::string_view sign : {"####", "###", "##", "#", "///", "//", "*"}) {
    std::string bare;
    std::size_t signs = 0;
    std::size_t others = 0;
    for (const std::string_view line : split(text, '\n')) {
      const std::size_t end = trimmed(line).starts_with(sign) ? line.find(sign) + sign.size() : 0;
      const bool is_frame = consists_of(line, "/* ") && has(line, "/");
      signs += end > 0 ? 1 : 0;
      others += end > 0 || is_frame || trimmed(line).empty() ? 0 : 1;
      const std::size_t blanks = is_frame ? line.size() : end;
      bare.append(blanks, ' ').append(line.substr(blanks)).push_back('\n');
    }
    bare.pop_back();
    if (signs > 1 && others == 0) return bare;
  }
  return std::nullopt;
}

}  // namespace noughts
