#pragma once

#include <optional>

#include "noughts/search/proof/prover.hpp"

namespace noughts::proof {

/// Writes out what a prover has found, in the few kinds of step that a certificate has. The prover
/// keeps no tree, so this walks the proof again and asks for each move. A move that has left the
/// prover's table is searched for again. "Owner" and "rival" are the certificate's words for the
/// side that succeeds and its opponent.
class Certifier {
 public:
  /// `prover` must write to `writer` too.
  Certifier(const Geometry& geometry, Prover& prover, certificate::Writer& writer,
            std::size_t memory)
      : symmetries_(Symmetry::all_of(geometry)),
        prover_(prover),
        writer_(writer),
        written_(memory) {}

  /// The step for a conclusion. Requires that `winner` is the goal's. Throws a Failure if the
  /// prover has to stop.
  certificate::Step certify(const Goal& goal, Winner winner);

 private:
  struct Proof {
    certificate::Step step;
    /// The cells that the step relies on. It still works after a move of the rival's on any other.
    Cells zone = 0;
  };

  Proof prove_move(const Node& node);
  Proof prove_wait(Node node);
  std::uint32_t write(const Node& node);
  [[nodiscard]] std::optional<Proof> find_run(const Node& node) const;
  std::optional<Proof> find_block(const Node& node, breaker::Cost limit);
  [[nodiscard]] Proof mirrored(Proof proof, std::uint8_t symmetry) const;

  [[nodiscard]] const Lines& own(const Node& node) const {
    return attacks_ ? node.attack : node.defence;
  }
  [[nodiscard]] const Lines& rivals(const Node& node) const {
    return attacks_ ? node.defence : node.attack;
  }

  std::vector<Symmetry> symmetries_;
  Prover& prover_;
  certificate::Writer& writer_;
  /// Whether the side whose success is being written is the attacker.
  bool attacks_ = false;
  /// The number in the certificate of each node that has been written.
  NodeTable<std::uint32_t> written_;
};

}  // namespace noughts::proof
