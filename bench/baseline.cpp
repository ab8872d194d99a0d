#include "baseline.hpp"

#include <algorithm>
#include <array>
#include <vector>

namespace noughts::bench {
namespace {

// For 3x3 every size is a constant, so the compiler makes the most of it.
template <std::size_t Room>
Status play_game(int cells, const auto& lines, std::mt19937& generator) {
  std::array<char, Room> board{};
  std::array<int, Room> free{};
  for (int ply = 0; ply < cells; ++ply) {
    int free_count = 0;
    for (int cell = 0; cell < cells; ++cell) {
      if (board[cell] == 0) free[free_count++] = cell;
    }
    const char mark = ply % 2 == 0 ? 'X' : 'O';
    board[free[std::uniform_int_distribution<int>(0, free_count - 1)(generator)]] = mark;
    const auto is_held = [&](const auto& line) {
      return std::ranges::all_of(line, [&](int cell) { return board[cell] == mark; });
    };
    if (std::ranges::any_of(lines, is_held)) return mark == 'X' ? Status::x_won : Status::o_won;
  }
  return Status::draw;
}

}  // namespace

Score play_baseline_games(std::uint64_t games, std::mt19937& generator) {
  static constexpr std::array<std::array<int, 3>, 8> lines{
      {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};
  Score score;
  for (std::uint64_t game = 0; game < games; ++game)
    score.add(play_game<9>(9, lines, generator), Mark::x);
  return score;
}

Score play_baseline_games(const Geometry& geometry, std::uint64_t games, std::mt19937& generator) {
  std::vector<std::vector<int>> lines;
  for (const Cells line : geometry.lines()) {
    lines.emplace_back();
    for (const Cell cell : EachCell(line)) lines.back().push_back(cell);
  }
  Score score;
  for (std::uint64_t game = 0; game < games; ++game)
    score.add(play_game<max_cells>(geometry.size(), lines, generator), Mark::x);
  return score;
}

}  // namespace noughts::bench
