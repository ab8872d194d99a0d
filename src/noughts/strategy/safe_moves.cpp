#include "noughts/strategy/safe_moves.hpp"

#include <algorithm>

#include "noughts/base/failure.hpp"
#include "noughts/game/symmetry.hpp"
#include "noughts/strategy/best_response.hpp"

namespace noughts {

SafeMoves::SafeMoves(const Geometry& geometry, const std::stop_token& stop) : Policy(geometry) {
  const Minimax minimax(geometry);
  add({});
  for (Id id = 0; id < nodes_.size(); ++id) {
    throw_if_stopped(stop);
    if (nodes_[id].status != Status::ongoing) continue;
    const Position position = nodes_[id].position;
    const Appraisal appraisal = minimax.appraise(position);
    nodes_[id].allowed =
        appraisal.best().value == Value::win ? appraisal.best_cells() : safe_moves(appraisal);
    nodes_[id].first_move = moves_.size();
    nodes_[id].move_count = appraisal.moves.size();
    for (const MoveOutcome& move : appraisal.moves) {
      const Id to = add(position.after(move.cell));
      nodes_[to].parents.push_back(id);
      moves_.push_back(
          {.cell = move.cell, .to = to, .pool = static_cast<Id>(moves_.size()), .twins = 1});
    }
  }
  pool_symmetric_moves(stop);
  rank_nodes();
}

// One pass is enough, because every node comes after its parents.
void SafeMoves::rank_nodes() {
  std::vector<bool> may_move(nodes_.size());
  std::vector<bool> may_wait(nodes_.size());
  may_move[0] = may_wait[0] = true;
  for (Id id = 0; id < nodes_.size(); ++id) {
    const Node& node = nodes_[id];
    may_wait[id] = may_wait[id] && node.status == Status::ongoing;
    for (const MoveInfo& move : moves().subspan(node.first_move, node.move_count)) {
      if (may_wait[id]) may_move[move.to] = true;
      if (may_move[id] && contains(node.allowed, move.cell)) may_wait[move.to] = true;
    }
  }
  usual_ranks_ = std::ranges::count(may_wait, true);
  Id usual = 0;
  Id unusual = usual_ranks_;
  for (Id id = 0; id < nodes_.size(); ++id) nodes_[id].rank = may_wait[id] ? usual++ : unusual++;
}

SafeMoves::Id SafeMoves::add(Position position) {
  const auto [entry, fresh] = ids_.try_emplace(position, nodes_.size());
  if (fresh) nodes_.push_back({.position = position, .status = geometry().status(position)});
  return entry->second;
}

// A pool is named by the lowest number among its moves.
void SafeMoves::pool_symmetric_moves(const std::stop_token& stop) {
  const std::vector symmetries = Symmetry::all_of(geometry());
  for (Node& node : nodes_) {
    throw_if_stopped(stop);
    const std::span own = std::span(moves_).subspan(node.first_move, node.move_count);
    for (const Symmetry& symmetry : symmetries) {
      const Id image = id_of(symmetry.map(node.position));
      if (std::ranges::count(node.images, image) == 0) node.images.push_back(image);
      const Cells free = geometry().free(nodes_[image].position);
      for (MoveInfo& move : own) {
        const Id rank = count(free & (only(symmetry.map_cell(move.cell)) - 1));
        move.pool = std::min(move.pool, nodes_[image].first_move + rank);
      }
    }
    for (MoveInfo& move : own) move.twins = std::ranges::count(own, move.pool, &MoveInfo::pool);
  }
}

}  // namespace noughts
