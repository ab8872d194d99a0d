#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <span>

#include "noughts/search/lines.hpp"

namespace noughts {

/// Disjoint pairs of cells. A side that answers each with its partner gets a cell of every pair.
class Pairs {
 public:
  // Most of the storage is spare, so it is not cleared.
  Pairs() {}  // NOLINT(modernize-use-equals-default)

  void add(Cells pair) {
    pairs_[size_++] = pair;
    cells_ |= pair;
  }
  void clear() { size_ = cells_ = 0; }

  [[nodiscard]] Cells cells() const { return cells_; }
  [[nodiscard]] std::span<const Cells> all() const { return {pairs_.data(), size_}; }

 private:
  Cells cells_ = 0;
  std::size_t size_ = 0;
  std::array<Cells, max_cells / 2> pairs_;
};

/// A search for a pairing strategy: disjoint pairs of cells, with a pair in each of the attacker's
/// lines. Neighbouring lines form groups that are to share one pair, and a bipartite matching gives
/// two cells to each group. For example, the lines 0-1-2-3 and 1-2-3-4 form a group that any two of
/// 1, 2 and 3 can serve. The search may overlook a pairing, but any that it finds is real.
class Pairing {
 public:
  struct Group {
    /// `room` has the cells that all the group's lines need. `held` has those of them, two at most,
    /// that the matching has given it.
    Cells room;
    Cells held;
    /// The indices of its first and last lines.
    std::uint8_t first;
    std::uint8_t last;
  };

  /// `needs` has the free cells of each line, in the order of `lines_in_order`, and must outlive
  /// the pairing. `hints` is empty, or has for each line the cells that were paired in its
  /// direction in a similar position. Starting from those spares most of the work.
  explicit Pairing(std::span<const Cells> needs, std::span<const Cells> hints = {});
  Pairing(const Pairing& other) { *this = other; }
  Pairing& operator=(const Pairing& other);

  [[nodiscard]] std::span<const Group> groups() const { return {groups_.data(), size_}; }
  /// False if there are too few cells, however they are given.
  [[nodiscard]] bool may_succeed() const { return 2 * size_ <= cells_; }

  /// Gives out as many cells as it can, but gives up at a shortfall above `most`.
  void match(int most = max_cells);

  /// After `match`: changes the groups for as long as that lowers the shortfall.
  void regroup();

  /// How many more cells the groups need. With none, each holds its pair.
  [[nodiscard]] int shortfall() const { return shortfall_; }
  /// The cells of any region that has too few for the groups that lie wholly within it.
  [[nodiscard]] Cells crowded() const { return crowded_; }
  /// The cells that no group holds, or that their group could give up by moving to others.
  [[nodiscard]] Cells loose_cells() const;

 private:
  static constexpr std::size_t most_groups = 63;

  void offer(std::size_t group, Cells cells);
  void give(std::size_t group, Cell cell);
  bool supply(std::size_t group, Cells& seen);
  bool improve(int* idle_tries);
  bool improve_by_split(std::size_t group, Cells loose, int* idle_tries);
  bool improve_by_merge(std::size_t group);
  void split(std::size_t group, std::size_t last, Cells head, std::size_t heir, Cells tail);

  std::span<const Cells> needs_;
  std::size_t cells_ = 0;
  std::size_t size_ = 0;
  int shortfall_ = 0;
  Cells given_ = 0;
  Cells crowded_ = 0;
  /// A bit for each group that may hold fewer than two cells.
  std::uint64_t wanting_ = 0;
  /// The group that holds each cell. The extra element takes the write that `offer` makes for an
  /// empty set, which saves a branch.
  std::array<std::uint8_t, max_cells + 1> owner_;
  std::array<Group, max_lines + 1> groups_;
};

/// The attacker's moves that one answer deals with. An answer is a reply, some pairs, and a proof
/// for the cells that remain.
struct Reach {
  Cells answered = 0;
  /// The spare cells that pairs must shift to if the attacker plays on them.
  Cells relied_on = 0;
};

/// An answer deals with a move on any `spare` cell, which it does not use. It also deals with a
/// move on a pair that can shift to a spare cell, as a certificate's checker allows. `needs` has
/// the free cells of each line before `reply`. Only the moves in `wanted` count for `relied_on`.
Reach reach_of(std::span<const Cells> needs, Cells reply, std::span<const Cells> pairs, Cells spare,
               Cells wanted);

}  // namespace noughts
