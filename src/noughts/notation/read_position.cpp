#include "noughts/notation/read_position.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/read/grid.hpp"
#include "noughts/notation/read/literal_board.hpp"
#include "noughts/notation/read/plain_text.hpp"

namespace noughts {

namespace {

Result<Reading> read_plain(std::string_view plain, const ReadOptions& options) {
  Result<Reading> grid = read_grid(plain, options.geometry);
  // A title may hold brackets and a literal may span lines, so both readers get their say.
  const std::optional<Result<Reading>> literal = read_literal(plain, options);
  if (!literal || (grid && !*literal)) return grid;
  if (grid && grid->marks != (*literal)->marks) {
    return failure(fmt::format("this could be {} or {}; give one board alone",
                               to_text(options.geometry, grid->marks),
                               to_text(options.geometry, (*literal)->marks)));
  }
  return *literal;
}

// Without the `#`, `//` or `*` that begins every line of a comment. Unchanged if it is not one.
std::string uncommented(std::string_view text) {
  for (const std::string_view sign : {"#", "//", "*"}) {
    std::string bare;
    bool all = true;
    for (const std::string_view line : split(trimmed(text, "\n"), '\n')) {
      all = all && trimmed(line).starts_with(sign);
      if (all) bare.append(line.substr(line.find(sign) + sign.size())).push_back('\n');
    }
    if (all && has(trimmed(bare), "\n")) return bare;
  }
  return std::string(text);
}

// `O to move`, `O's turn`, `Next player: O`, `"turn": "O"`.
std::optional<Mark> stated_turn(std::string_view text) {
  std::string words = " " + lower_case(text) + " ";
  std::ranges::replace_if(words, [](char symbol) { return has("\"'_,{}\n", {&symbol, 1}); }, ' ');
  words = replace_all(replace_all(words, "=", ":"), ":", " : ");
  while (has(words, "  ")) words = replace_all(words, "  ", " ");
  std::optional<Mark> found;
  for (const auto& [mark, name] : {std::pair{Mark::x, "x"}, {Mark::o, "o"}}) {
    for (const std::string_view phrase :
         {" @ to move", " @ to play", " @ s turn", " @ s move", "turn : @ ", "next : @ ",
          "next player : @ ", "current player : @ ", "currentplayer : @ ", "to move : @ "}) {
      if (!has(words, replace_all(phrase, "@", name))) continue;
      if (found == other(mark)) return std::nullopt;
      found = mark;
    }
  }
  return found;
}

}  // namespace

Result<Reading> read_position(std::string_view text, const ReadOptions& options) {
  const Result<std::string> plain = plain_text(text);
  if (!plain) return tl::unexpected(plain.error());
  Result<Reading> reading = read_plain(*plain, options);
  if (const std::string bare = reading ? *plain : uncommented(*plain); bare != *plain) {
    if (Result<Reading> retry = read_plain(bare, options)) reading = std::move(retry);
  }
  if (reading) reading->to_move = stated_turn(*plain);
  return reading;
}

}  // namespace noughts
