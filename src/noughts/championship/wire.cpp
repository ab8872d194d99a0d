#include "noughts/championship/wire.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "noughts/base/text.hpp"
#include "noughts/notation/print.hpp"

namespace noughts::wire {
namespace {

constexpr std::string_view score_start = "Server vs. ";

void write_grid(std::string& out, std::string_view cells) {
  for (std::size_t first = 0; first < cells.size(); first += 3) {
    if (first > 0) out.append(row_divider).push_back('\n');
    out += {' ', cells[first],     ' ', '|', ' ', cells[first + 1], ' ', '|',
            ' ', cells[first + 2], ' ', '\n'};
  }
  out += '\n';
}

void write_score(std::string& out, std::string_view name, std::string_view kind,
                 const Score& score) {
  out += fmt::format("{}{}. {} score: {:.1f} - {:.1f}\n", score_start, name, kind,
                     score.reversed().points(), score.points());
}

std::optional<double> read_points(std::string_view text) {
  const std::optional points = parse_number<double>(trimmed(text));
  return points && std::isfinite(*points) ? points : std::nullopt;
}

}  // namespace

void write_greeting(std::string& out) { out += fmt::format("{}\n{}\n", welcome, name_request); }

void write_rules(std::string& out, std::uint64_t rounds) {
  out += fmt::format(
      "{}{} rounds, the winner of each round gets 1.0 points, the looser gets 0.0 points, and in "
      "case of a draw each player gets 0.5 points.\n"
      "To make your move choose the empty cell and send it's index followed by '\\n', e.g. "
      "'4\\n'.The indices map:\n",
      rules_start, rounds);
  write_grid(out, "012345678");
}

void write_round_header(std::string& out, std::string_view name, const Score& so_far) {
  out += fmt::format("{}{}.\n", round_start, so_far.games() + 1);
  write_score(out, name, "Current", so_far);
}

void write_board(std::string& out, Position position) {
  static const Geometry classic;
  std::string cells = to_text(classic, position);
  std::ranges::replace(cells, '.', ' ');
  write_grid(out, cells);
}

void write_final_score(std::string& out, std::string_view name, const Score& score) {
  write_score(out, name, "Final", score);
}

std::optional<std::uint64_t> read_round_count(std::string_view line) {
  if (!line.starts_with(rules_start)) return std::nullopt;
  line.remove_prefix(rules_start.size());
  return parse_number<std::uint64_t>(line.substr(0, line.find(' ')));
}

std::optional<ScoreLine> read_score(std::string_view line) {
  // From the right, because the name in the middle may say anything.
  constexpr std::string_view label = " score: ";
  const std::size_t at = line.rfind(label);
  if (!line.starts_with(score_start) || at == std::string_view::npos) return std::nullopt;
  const std::vector sides = split(line.substr(at + label.size()), '-');
  if (sides.size() != 2) return std::nullopt;
  const std::optional server = read_points(sides[0]);
  const std::optional client = read_points(sides[1]);
  if (!server || !client) return std::nullopt;
  return ScoreLine{
      .final = line.substr(0, at).ends_with("Final"), .server = *server, .client = *client};
}

std::optional<std::string> read_row(std::string_view line) {
  std::string row;
  for (const std::string_view field : split(line, '|')) {
    const std::string_view mark = trimmed(field);
    if (mark != "X" && mark != "O" && !mark.empty()) return std::nullopt;
    row += mark.empty() ? '.' : mark.front();
  }
  return row.size() == 3 ? std::optional(row) : std::nullopt;
}

}  // namespace noughts::wire
