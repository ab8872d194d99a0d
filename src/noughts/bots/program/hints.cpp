#include "noughts/bots/program/hints.hpp"

#include <fmt/format.h>

#include <set>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

constexpr std::size_t longest_hint = 1000;

std::vector<std::string> trimmed_all(const std::vector<std::string_view>& items) {
  std::vector<std::string> lines;
  for (const std::string_view item : items) {
    if (printable(item) != item || item.size() > longest_hint)
      refuse(fmt::format("{} cannot be typed as one line", quoted_excerpt(item)));
    lines.emplace_back(trimmed(item) == "Enter" ? "" : trimmed(item));
  }
  return lines;
}

// Splits the text into exactly `number` different items, at the first separator that gives so many:
// semicolons, commas, spaces, or none. If none does, the error begins with `what`.
std::vector<std::string> exactly(std::size_t number, std::string_view text, std::string_view what) {
  for (const auto& items :
       {split(text, ';'), split(text, ','), split_words(text), split_characters(text)}) {
    std::vector found = items.size() == number ? trimmed_all(items) : std::vector<std::string>{};
    const std::set different(found.begin(), found.end());
    if (different.size() == number && !different.contains("")) return found;
  }
  refuse(fmt::format("{}, not {}", what, quoted_excerpt(text)));
}

}  // namespace

Hints read_hints(const api::BotSettings& typed) {
  Hints hints{.cells = typed.cells.value_or("")};
  if (typed.answers)
    hints.answers = trimmed_all(split(*typed.answers, has(*typed.answers, ";") ? ';' : ','));
  if (typed.keys) {
    const std::vector keys =
        exactly(9, *typed.keys,
                "the keys must be nine different ones, row by row, such as q,w,e,a,s,d,z,x,c");
    auto& form = hints.keys.emplace();
    for (std::size_t cell = 0; cell < 9; ++cell)
      form[cell] = trimmed_all(split(replace_all(keys[cell], "\\n", "\n"), '\n'));
  }
  if (typed.marks) {
    const std::vector marks =
        exactly(2, *typed.marks, "the marks must be the user's and the program's, such as X,O");
    hints.marks = {marks[0], marks[1]};
  }
  return hints;
}

}  // namespace noughts
