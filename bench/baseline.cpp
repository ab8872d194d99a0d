#include "baseline.hpp"

#include <algorithm>
#include <array>

namespace noughts::bench {
namespace {

using Board = std::array<char, 9>;

bool has_won(const Board& board, char mark) {
  constexpr std::array<std::array<int, 3>, 8> lines{
      {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};
  return std::ranges::any_of(lines, [&](const auto& line) {
    return board[line[0]] == mark && board[line[1]] == mark && board[line[2]] == mark;
  });
}

Status play_game(std::mt19937& dice) {
  Board board{};
  for (int ply = 0; ply < 9; ++ply) {
    std::array<int, 9> free{};
    int free_count = 0;
    for (int cell = 0; cell < 9; ++cell) {
      if (board[cell] == 0) free[free_count++] = cell;
    }
    const char mark = ply % 2 == 0 ? 'X' : 'O';
    board[free[std::uniform_int_distribution<int>(0, free_count - 1)(dice)]] = mark;
    if (has_won(board, mark)) return mark == 'X' ? Status::x_won : Status::o_won;
  }
  return Status::draw;
}

}  // namespace

Score play_baseline_games(std::uint64_t games, std::mt19937& dice) {
  Score score;
  for (std::uint64_t game = 0; game < games; ++game) score.add(play_game(dice), Mark::x);
  return score;
}

}  // namespace noughts::bench
