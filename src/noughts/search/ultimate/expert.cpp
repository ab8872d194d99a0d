#include "noughts/search/ultimate/expert.hpp"

#include <algorithm>
#include <span>

#include "noughts/search/hot.hpp"

namespace noughts::ultimate {
namespace {

constexpr int infinite_score = 32'000;
constexpr int deepest = 63;
constexpr int no_move = 255;
constexpr std::uint64_t nodes_between_polls = 1024;

// A move is searched one ply less deeply for each `penalty_per_ply` of its penalty. The penalty is
// how far its estimate is below alpha, plus a share for each of the first few moves tried before
// it.
constexpr int penalty_per_ply = 64;
constexpr int rank_penalty(int rank, int depth) { return std::min(rank, 6) * (48 + (4 * depth)); }

// Nearer the leaves, looking every move up in the table costs more than it saves.
constexpr int depth_to_recall = 4;
constexpr int first_window = 16;

// Plies count from the start of the game, so a score means the same wherever the table gives it.
constexpr int win_at(int plies) { return 30'000 - plies; }

constexpr std::uint8_t packed(int board, int spot) { return (board * 16) + spot; }
constexpr Place unpacked(int move) { return {.board = move / 16, .spot = move % 16}; }

constexpr bool is_legal(const Position& position, Place place) {
  return contains(position.playable_boards(), place.board) &&
         contains(position.free(place.board), place.spot);
}

}  // namespace

struct Expert::Node {
  const Position& position;
  int depth;
  int alpha;
  int beta;
  int best = -infinite_score;
  int best_move = no_move;

  /// The depth to search for a move whose estimate is `score`, after `rank` others have been tried.
  [[nodiscard]] int depth_for(int score, int rank) const;
};

Expert::Expert(const Ultimate& rules, const Network& network, int table_bits)
    : rules_(rules),
      network_(network),
      table_(std::size_t{1} << table_bits),
      sums_(Ultimate::size() + 1) {}

void Expert::forget() { std::ranges::fill(table_, Entry{}); }

bool Expert::must_stop() {
  if (best_.nodes >= next_poll_ && best_.depth > 0 && !has_stopped_) {
    next_poll_ = std::min(best_.nodes + nodes_between_polls, most_nodes_);
    has_stopped_ = best_.nodes >= most_nodes_ || (*is_stopped_ && (*is_stopped_)());
  }
  return has_stopped_;
}

// Estimates a move for the side that makes it. Unless the result is a sure win, loss or draw, this
// leaves the network's sums for the new position in `sums_`.
int Expert::estimate_move(const Position& position, Place place) {
  const Position next = position.after(place);
  ++best_.nodes;
  if (next.open_boards() != position.open_boards()) {
    if (const Status status = rules_.status(next); status != Status::ongoing) {
      if (status == Status::draw) return 0;
      return status == won_by(position.to_move()) ? win_at(next.plies()) : -win_at(next.plies());
    }
  }
  if (next.can_win_at_once()) return -win_at(next.plies() + 1);
  network_.advance(sums_[position.plies()], position, place, next, sums_[next.plies()]);
  return -network_.estimate(rules_, next, sums_[next.plies()]);
}

int Expert::search_last_ply(const Position& position, int beta) {
  int best = -infinite_score;
  for (const int board : EachCell(position.playable_boards())) {
    // Moves that win a small board first, and those that free the opponent last.
    const Nine free = position.free(board);
    const Nine wins = completing(position.held_by(position.to_move(), board), free);
    const Nine quiet = free & ~wins & position.open_boards();
    for (const int turn : EachCell(wins | (quiet << 9U) | ((free ^ wins ^ quiet) << 18U))) {
      best = std::max(best, estimate_move(position, {board, turn % 9}));
      if (best >= beta) return best;
    }
  }
  return best;
}

int Expert::Node::depth_for(int score, int rank) const {
  if (rank == 0 && beta > alpha + 1) return depth - 1;
  return depth - 1 -
         ((std::clamp(alpha - score, 0, 2000) + rank_penalty(rank, depth)) / penalty_per_ply);
}

// Searches one move and updates `node`. Requires the sums of `next`. Returns true on a cutoff or a
// stop.
bool Expert::try_move(Node& node, const Position& next, ScoredMove move, int rank) {
  int score = move.score;
  if (std::abs(score) < sure && next.open_boards() != 0 && node.depth > 1) {
    const int full = node.depth - 1;
    const int depth = node.depth_for(score, rank);
    const bool needs_null_window = rank > 0 || depth < full;
    if (needs_null_window && depth > 0) score = -search(next, depth, -node.alpha - 1, -node.alpha);
    if (!needs_null_window || (score > node.alpha && (depth < full || score < node.beta)))
      score = -search(next, full, -node.beta, -node.alpha);
    if (has_stopped_) return true;
  }
  node.best = std::max(node.best, score);
  if (score <= node.alpha) return false;
  node.alpha = score;
  node.best_move = move.place;
  if (node.position.plies() == root_ply_) {
    best_.cell = cell_at(unpacked(move.place));
    best_.score = score;
  }
  return score >= node.beta;
}

// What `estimate_move` just gave for `next`, moved most of the way to what an earlier search found.
int Expert::recalled(const Position& next, int score) const {
  if (std::abs(score) >= sure || next.open_boards() == 0) return score;
  const std::uint64_t key = key_of(next, sums_[next.plies()]);
  const Entry& entry = table_[key & (table_.size() - 1)];
  const Bound useless = -entry.score > score ? Bound::lower : Bound::upper;
  if (entry.check != key >> 32U || entry.bound == useless) return score;
  return score + ((std::clamp(-entry.score, -4000, 4000) - score) * 3 / 4);
}

void Expert::search_moves(Node& node, int tried) {
  const Position& position = node.position;
  std::array<ScoredMove, most_moves> moves;
  int count = 0;
  for (const int board : EachCell(position.playable_boards())) {
    for (const int spot : EachCell(position.free(board))) {
      if (packed(board, spot) == tried) continue;
      int score = estimate_move(position, {board, spot});
      if (node.depth >= depth_to_recall)
        score = recalled(position.after(Place{board, spot}), score);
      int at = count++;
      for (; at > 0 && moves[at - 1].score < score; --at) moves[at] = moves[at - 1];
      moves[at] = {static_cast<std::int16_t>(score), packed(board, spot)};
    }
  }
  int rank = tried == no_move ? 0 : 1;
  for (const ScoredMove move : std::span(moves).first(count)) {
    if (move.score <= node.alpha && node.depth_for(move.score, rank) <= 0) {
      node.best = std::max<int>(node.best, move.score);
      return;
    }
    const Place place = unpacked(move.place);
    const Position next = position.after(place);
    network_.advance(sums_[position.plies()], position, place, next, sums_[next.plies()]);
    if (try_move(node, next, move, rank++)) return;
  }
}

// Requires an unfinished position, and its sums.
NOUGHTS_HOT int Expert::search(const Position& position, int depth, int alpha, int beta) {
  const bool is_root = position.plies() == root_ply_;
  if (depth == 1 && !is_root) return search_last_ply(position, beta);
  if (must_stop()) return 0;
  const std::uint64_t key = key_of(position, sums_[position.plies()]);
  const auto check = static_cast<std::uint32_t>(key >> 32U);
  Entry& entry = table_[key & (table_.size() - 1)];
  int known = no_move;
  if (entry.check == check && entry.bound != Bound::none) {
    const bool is_high = entry.bound != Bound::upper && entry.score >= beta;
    const bool is_low = entry.bound != Bound::lower && entry.score <= alpha;
    const bool is_deep = entry.depth >= depth;
    if (!is_root && ((is_high && (is_deep || entry.score > sure)) ||
                     (is_low && (is_deep || entry.score < -sure))))
      return entry.score;
    if (is_legal(position, unpacked(entry.move))) known = entry.move;
  }
  Node node{.position = position, .depth = depth, .alpha = alpha, .beta = beta};
  bool is_finished = false;
  if (known != no_move) {
    const Position next = position.after(unpacked(known));
    const int score = estimate_move(position, unpacked(known));
    is_finished = try_move(node, next,
                           {static_cast<std::int16_t>(score), static_cast<std::uint8_t>(known)}, 0);
  }
  if (!is_finished) search_moves(node, known);
  if (has_stopped_) return 0;
  const Bound within = node.best > alpha ? Bound::exact : Bound::upper;
  entry = Entry{.check = check,
                .score = static_cast<std::int16_t>(node.best),
                .move = static_cast<std::uint8_t>(node.best > alpha ? node.best_move : known),
                .depth = static_cast<std::uint8_t>(depth),
                .bound = node.best >= beta ? Bound::lower : within};
  return node.best;
}

Expert::SearchResult Expert::choose(const Position& position, std::uint64_t nodes,
                                    const std::function<bool()>& is_stopped,
                                    std::optional<int> most_depth) {
  root_ply_ = position.plies();
  sums_[root_ply_] = network_.sums_of(position);
  best_ = {};
  most_nodes_ = nodes;
  next_poll_ = 0;
  is_stopped_ = &is_stopped;
  has_stopped_ = false;
  const int last_depth = std::clamp(most_depth.value_or(deepest), 1, deepest);
  while (best_.depth < last_depth && std::abs(best_.score) < sure) {
    const int guess = best_.score;
    int window = best_.depth < 4 ? infinite_score : first_window;
    int alpha = std::max(guess - window, -infinite_score);
    int beta = std::min(guess + window, infinite_score);
    for (;;) {
      const int score = search(position, best_.depth + 1, alpha, beta);
      if (has_stopped_) return best_;
      if (score > alpha && score < beta) break;
      window *= 2;
      if (score <= alpha) alpha = std::max(score - window, -infinite_score);
      if (score >= beta) beta = std::min(score + window, infinite_score);
    }
    ++best_.depth;
  }
  return best_;
}

}  // namespace noughts::ultimate
