#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>

#include "noughts/search/proof/node.hpp"
#include "noughts/search/proof/numbers.hpp"

namespace noughts::proof {

/// What is known of one node.
struct Entry {
  Key key;
  Numbers numbers = {};
  /// The moves that are not yet refuted.
  Cells open_moves = 0;
  /// The moves that have been looked at.
  Cells tried_moves = 0;
};

/// A cache of entries under their whole keys, so that a hit is never false. It starts small and
/// doubles in place up to its limit; then it forgets what was cheapest to learn.
class Table {
 public:
  /// Takes less if the system will not grant `bytes`, and never less than one bucket.
  explicit Table(std::size_t bytes);

  /// Shrinks to its first size, and keeps its memory.
  void clear();

  /// Leaves `entry` as it is if its key is absent.
  bool load(Entry& entry) const;
  /// `work` is the number of nodes spent since it was loaded.
  void store(const Entry& entry, std::uint64_t work);

 private:
  static constexpr std::size_t ways = 6;

  struct Slot {
    Cells attack;
    Cells defence;
    Numbers numbers;
    Cells open_moves;
    Cells tried_moves;
  };

  // A miss reads only the labels: the key's terms under 16 bits of its hash, or 0 if unused.
  struct Bucket {
    std::array<std::uint32_t, ways> labels;
    std::array<std::uint32_t, ways> work;
    std::array<Slot, ways> slots;
  };

  [[nodiscard]] std::size_t index_of(std::uint64_t hash) const;
  static std::size_t way_of(const Bucket& bucket, const Key& key, std::uint32_t label);
  void grow();

  std::unique_ptr<Bucket[]> buckets_;  // NOLINT(modernize-avoid-c-arrays): a vector would touch it
  std::size_t capacity_;
  std::size_t size_ = 0;
  std::size_t used_ = 0;
};

}  // namespace noughts::proof
