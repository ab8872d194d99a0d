#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <span>
#include <string>
#include <vector>

#include "noughts/certificate/format.hpp"
#include "noughts/game/setup.hpp"

namespace noughts::certificate {

/// Refers to an earlier node, turned by the symmetry with this index in `Symmetry::all_of`. Node 0
/// has no cells.
struct Link {
  std::uint32_t node = 0;
  std::uint8_t symmetry = 0;
};

/// The owner's answer to some of the rival's moves. It takes the cell `reply`, then answers either
/// cell of a pair with the other, and elsewhere plays as in `child`.
struct Step {
  Cell reply = pass;
  std::vector<Cells> pairs = {};
  Link child = {};
  /// If this is set, the fields above are unused, and `run` has the moves of a win by threats.
  bool is_run = false;
  std::vector<Cell> run = {};
};

/// A claim about a position: its free cells, and the marks of each side that still matter.
struct ClaimNode {
  Claim claim = Claim::block;
  Cells free = 0;
  Cells rival = 0;
  Cells own = 0;
};

/// Gives a certificate's bytes to `output` as they come. It checks nothing. Threads may share one.
class Writer {
 public:
  using ByteSink = std::function<void(std::string_view)>;

  Writer(const Geometry& geometry, const Setup& setup, ByteSink output);

  /// Writes a node and returns its number. Throws a Failure beyond `most_nodes`.
  std::uint32_t add(const ClaimNode& node, std::span<const Step> steps);

  /// `value` is `W`, `D` or `L`, for the side to move.
  void conclude(char value, std::span<const Step> steps);

 private:
  ByteSink output_;
  std::mutex mutex_;
  std::uint32_t nodes_ = 0;
};

}  // namespace noughts::certificate
