#pragma once

#include <memory>
#include <optional>

#include "noughts/search/minimax.hpp"

namespace noughts {

/// Finds all the best moves: the quickest wins, else the draws, else the slowest losses. It takes
/// as long as that needs. Threads may share one: its tables, 32 MB at most, are only caches.
class BestMoves {
 public:
  explicit BestMoves(const Geometry& geometry);
  BestMoves(const BestMoves&) = delete;
  BestMoves& operator=(const BestMoves&) = delete;
  ~BestMoves();

  /// Requires an unfinished position.
  [[nodiscard]] Cells of(Position position) const;

 private:
  class ThreadSearch;
  class SearchPool;

  Geometry geometry_;
  std::optional<Minimax> minimax_;
  std::unique_ptr<SearchPool> pool_;
};

}  // namespace noughts
