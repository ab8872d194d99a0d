#include "ultimate_baseline.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <vector>

namespace noughts::bench {
namespace {

// 0 is free or open, 1 and 2 are the players, and 3 is drawn.
using Small = std::array<int, 9>;

bool holds_line(const Small& cells, int player) {
  constexpr std::array<std::array<int, 3>, 8> lines{
      {{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}}};
  return std::ranges::any_of(lines, [&](const std::array<int, 3>& line) {
    return cells[line[0]] == player && cells[line[1]] == player && cells[line[2]] == player;
  });
}

struct State {
  std::array<Small, 9> cells{};
  Small boards{};
  int target = -1;
  int player = 1;
  int result = 0;

  void list_moves(std::vector<int>& moves) const {
    moves.clear();
    for (int board = 0; board < 9 && result == 0; ++board) {
      if (boards[board] != 0 || (target >= 0 && target != board)) continue;
      for (int spot = 0; spot < 9; ++spot) {
        if (cells[board][spot] == 0) moves.push_back((9 * board) + spot);
      }
    }
  }

  void play(int move) {
    Small& small = cells[move / 9];
    small[move % 9] = player;
    if (holds_line(small, player)) {
      boards[move / 9] = player;
      if (holds_line(boards, player)) result = player;
    } else if (std::ranges::count(small, 0) == 0) {
      boards[move / 9] = 3;
    }
    if (result == 0 && std::ranges::count(boards, 0) == 0) {
      const auto lead = std::ranges::count(boards, 1) - std::ranges::count(boards, 2);
      result = lead > 0 ? 1 : 2;
      if (lead == 0) result = 3;
    }
    target = boards[move % 9] == 0 ? move % 9 : -1;
    player = 3 - player;
  }
};

int roll_out(State state, std::vector<int>& moves, std::mt19937& generator) {
  while (state.result == 0) {
    state.list_moves(moves);
    state.play(moves[std::uniform_int_distribution<std::size_t>(0, moves.size() - 1)(generator)]);
  }
  return state.result;
}

struct Node {
  int move = 0;
  int visits = 0;
  double points = 0;
  std::vector<int> untried;
  std::vector<std::unique_ptr<Node>> children;
};

int visit(Node& node, State state, std::vector<int>& moves, std::mt19937& generator) {
  const int mover = 3 - state.player;
  int result = 0;
  if (node.visits == 0 || state.result != 0) {
    state.list_moves(node.untried);
    result = roll_out(state, moves, generator);
  } else {
    if (!node.untried.empty()) {
      node.children.push_back(std::make_unique<Node>());
      node.children.back()->move = node.untried.back();
      node.untried.pop_back();
    }
    const double curiosity = std::log(node.visits);
    Node& child =
        **std::ranges::max_element(node.children, {}, [&](const std::unique_ptr<Node>& each) {
          return each->visits == 0
                     ? 1e9
                     : (each->points / each->visits) + std::sqrt(curiosity / each->visits);
        });
    state.play(child.move);
    result = visit(child, state, moves, generator);
  }
  ++node.visits;
  node.points += (result == mover ? 1 : 0) + (result == 3 ? 0.5 : 0);
  return result;
}

}  // namespace

Score play_baseline_ultimate(std::uint64_t games, std::mt19937& generator) {
  Score score;
  std::vector<int> moves;
  while (score.games() < games)
    score.add(static_cast<Status>(roll_out({}, moves, generator)), Mark::x);
  return score;
}

int search_baseline_ultimate(int playouts, std::mt19937& generator) {
  State state;
  state.play(40);
  Node root;
  std::vector<int> moves;
  for (int playout = 0; playout <= playouts; ++playout) visit(root, state, moves, generator);
  return (*std::ranges::max_element(root.children, {}, &Node::visits))->visits;
}

}  // namespace noughts::bench
