#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/geometry.hpp"
#include "noughts/game/rng.hpp"
#include "noughts/search/outcome.hpp"
#include "noughts/strategy/policy.hpp"

/// Slow and obvious versions of what the library does fast, and helpers for tests.
namespace noughts::model {

Geometry board(int width, int height, int line_length);
std::vector<Geometry> every_geometry();
/// From `X...O....`, with X having moved first.
Position position(std::string_view text);
SharedPolicy policy(std::string_view name, const Geometry& geometry = {});

/// By walking from each cell along rows, columns and diagonals.
bool has_line(const Geometry& geometry, Cells own);

/// Every position that play can reach, and those of them that are unfinished.
std::vector<Position> all_positions(const Geometry& geometry = {});
std::vector<Position> unfinished_positions(const Geometry& geometry = {});

/// An unfinished position with this many marks, by random play.
Position random_position(const Geometry& geometry, int plies, Rng& rng);

/// Minimax with a memo and no pruning.
class PlainMinimax {
 public:
  explicit PlainMinimax(const Geometry& geometry = {}) : geometry_(geometry) {}

  Outcome outcome(Position position);
  Outcome outcome_of_move(Position position, Cell cell);

 private:
  Geometry geometry_;
  std::map<Position, Outcome> known_;
};

/// Whether `hits` of `trials` lies within five standard deviations of what `chance` expects.
bool is_likely(std::uint64_t hits, std::uint64_t trials, double chance);

}  // namespace noughts::model
