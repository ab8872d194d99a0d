#include "cli/render/ultimate.hpp"

#include <fmt/format.h>

#include <array>

#include "cli/render/table.hpp"
#include "noughts/analysis/reasons.hpp"
#include "noughts/api/explain/ultimate_judge.hpp"
#include "noughts/base/printable.hpp"
#include "noughts/notation/ultimate.hpp"

namespace noughts::cli {
namespace {

// One of the three lines of a small board.
std::string strip_of(const ultimate::Game& game, int board, int line, int base) {
  constexpr std::array<std::array<std::string_view, 3>, 2> big_marks{
      {{"   \\   /  ", "     X    ", "   /   \\  "}, {"   .---.  ", "   | O |  ", "   '---'  "}}};
  const ultimate::Position position = game.position();
  const std::span moves = game.record().moves();
  for (const Mark mark : {Mark::x, Mark::o}) {
    if (contains(position.boards_of(mark), board))
      return styled(style_of(mark), big_marks[static_cast<std::size_t>(mark)][line]);
  }
  std::string strip;
  for (int spot = 3 * line; spot < 3 * (line + 1); ++spot) {
    const Cell cell = ultimate::cell_at({board, spot});
    if (!contains(position.free(board), spot)) {
      const std::string mark =
          styled(contains(position.held_by(Mark::x, board), spot) ? Mark::x : Mark::o);
      strip +=
          "  " + (!moves.empty() && moves.back() == cell ? styled(Style::underlined, mark) : mark);
    } else if (check_move(game.rules(), position, cell)) {
      strip += styled(Style::green, fmt::format("{:3}", cell + base));
    } else {
      strip += styled(Style::faint, "  .");
    }
  }
  return strip + " ";
}

std::string worth_words(std::optional<Value> value, double estimate) {
  if (value) return fmt::format("{} (proved)", name_of(*value));
  return fmt::format("about {:.0f}% of the points (estimate)", 100 * estimate);
}

std::string position_words(const api::UltimateReport& report) {
  return report.game ? to_text(report.game->position()) : ultimate::to_text(report.marks);
}

std::string state_words(const api::UltimateReport& report) {
  if (!report.game) return "Impossible: " + printable(report.game.error().message);
  if (report.game->status() == Status::draw) return "A draw";
  if (report.game->over())
    return styled(report.game->status() == Status::x_won ? Mark::x : Mark::o) + " has won";
  const ultimate::Position position = report.game->position();
  return fmt::format("{} to move, in {}: {}", styled(position.to_move()),
                     small_board_name(position.target()),
                     worth_words(report.value, report.moves.front().estimate));
}

void print_review(const std::vector<api::UltimateReport::Mistake>& mistakes, int judged_from,
                  int moves) {
  if (moves == 0) return;
  fmt::print("\n");
  for (const api::UltimateReport::Mistake& mistake : mistakes) {
    fmt::print("Move {}, {} at {}, {}.\n", mistake.ply, styled(mistake.mark), mistake.cell,
               api::describe(mistake));
  }
  if (judged_from > moves) {
    fmt::print("It is too early to prove any move a mistake.\n");
    return;
  }
  if (mistakes.empty()) fmt::print("No move from number {} on was a mistake.\n", judged_from);
  if (judged_from > 1)
    fmt::print("The moves before number {} are too early to judge.\n", judged_from);
}

}  // namespace

Drawing draw_ultimate(const ultimate::Game& game, int base) {
  std::string heading = " ";
  for (int column = 0; column < 9; ++column)
    heading += fmt::format("{:{}}", column + base, column % 3 == 0 ? 5 : 3);
  Drawing drawing{styled(Style::faint, heading)};
  for (int row = 0; row < 9; ++row) {
    if (row % 3 == 0) drawing.emplace_back("  +----------+----------+----------+");
    std::string line = styled(Style::faint, std::to_string(row + base)) + " |";
    for (int column = 0; column < 3; ++column)
      line += strip_of(game, (row / 3 * 3) + column, row % 3, base) + "|";
    drawing.push_back(line);
  }
  drawing.push_back(drawing[1]);
  return drawing;
}

std::string small_board_name(int board) {
  constexpr std::array<std::string_view, 9> names{"top left",    "top",    "top right",
                                                  "left",        "centre", "right",
                                                  "bottom left", "bottom", "bottom right"};
  return board == ultimate::Position::anywhere ? "any open board"
                                               : fmt::format("the {} board", names[board]);
}

void print_moves(std::span<const api::UltimateReport::Move> moves, int base) {
  std::vector<TextRow> rows{{"Cell", "Row", "Column", "Worth"}};
  for (const auto& [cell, value, estimate] : moves) {
    rows.push_back({std::to_string(cell + base), std::to_string((cell / 9) + base),
                    std::to_string((cell % 9) + base), worth_words(value, estimate)});
  }
  print_table(rows, "rrrl");
}

void print_briefly(const api::UltimateReport& report) {
  fmt::print("{}  {}{}\n", position_words(report), state_words(report),
             report.moves.empty() ? "" : fmt::format("; best {}", report.moves.front().cell));
}

void print(const api::UltimateReport& report) {
  fmt::print("Position {}\n", position_words(report));
  for (const api::Guess& guess : report.guesses) fmt::print("Note: {}\n", printable(guess.text));
  if (report.game) print_drawings({draw_ultimate(*report.game)});
  fmt::print("{}.\n", state_words(report));
  if (!report.moves.empty()) {
    fmt::print("\n");
    print_moves(report.moves);
  }
  if (report.mistakes) {
    print_review(*report.mistakes, report.judged_from,
                 static_cast<int>(report.game->record().moves().size()));
  }
}

}  // namespace noughts::cli
