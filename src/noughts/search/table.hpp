#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <memory>
#include <new>

#include "noughts/game/position.hpp"
#include "noughts/os/huge_pages.hpp"

namespace noughts {

/// Holds everything that a node's result depends on, so equal keys mean equal results.
struct TableKey {
  /// Each has the free cells, and that side's marks in the lines that it can still complete.
  Cells attack;
  Cells defence;
  /// Whatever else matters, such as whose move it is. It is never 0, which marks an unused slot.
  std::uint16_t terms;

  bool operator==(const TableKey&) const = default;

  [[nodiscard]] std::uint64_t hash() const {
    const std::uint64_t mixed =
        std::hash<Position>{}({attack ^ (attack >> 29U), defence ^ (defence >> 31U)});
    return (mixed + terms) * 0xbf58476d1ce4e5b9U;
  }
};

/// A transposition table that stores whole keys, so a hit is never false. It starts small and
/// doubles in place up to its limit. Once full, it replaces the entries that took least work to
/// compute. `Entry` must have no default member values, or allocating the table would touch all its
/// memory at once.
template <typename Entry>
class NodeTable {
  static_assert(std::is_trivial_v<Entry>);

 public:
  /// Takes less if the system will not grant `bytes`, and never less than one bucket.
  explicit NodeTable(std::size_t bytes)
      : capacity_(std::max<std::size_t>(bytes / sizeof(Bucket), 1)) {
    for (; capacity_ > first_size; capacity_ /= 2) {
      buckets_.reset(new (std::nothrow) Bucket[capacity_]);
      if (buckets_) break;
    }
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    if (!buckets_) buckets_ = std::make_unique<Bucket[]>(capacity_);
    clear();
  }

  /// Shrinks to its first size, and keeps its memory.
  void clear() {
    used_ = 0;
    for (size_ = capacity_; size_ >= 2 * first_size;) size_ /= 2;
    for (std::size_t index = 0; index < size_; ++index) buckets_[index] = {};
  }

  /// Null if the key is absent. The pointer is valid until the next `store`.
  [[nodiscard]] const Entry* find(const TableKey& key) const {
    const std::uint64_t hash = key.hash();
    const Bucket& bucket = buckets_[index_of(hash)];
    const std::size_t way = way_of(bucket, key, label_of(key, hash));
    return way == ways ? nullptr : &bucket.slots[way].entry;
  }

  /// `work` is the number of nodes searched since the entry was last looked up.
  void store(const TableKey& key, const Entry& entry, std::uint64_t work) {
    if (2 * used_ > size_ * ways && 2 * size_ <= capacity_) grow();
    const std::uint64_t hash = key.hash();
    const std::uint32_t label = label_of(key, hash);
    Bucket& bucket = buckets_[index_of(hash)];
    std::size_t way = way_of(bucket, key, label);
    if (way == ways) {
      way = std::ranges::min_element(bucket.work) - bucket.work.begin();
      used_ += bucket.labels[way] == 0 ? 1 : 0;
      bucket.labels[way] = label;
      bucket.work[way] = 1;
    }
    bucket.work[way] =
        std::min<std::uint64_t>(bucket.work[way] + work, std::numeric_limits<std::uint32_t>::max());
    bucket.slots[way] = {key.attack, key.defence, entry};
  }

 private:
  static constexpr std::size_t ways = 6;
  static constexpr std::size_t first_size = 64;

  struct Slot {
    Cells attack;
    Cells defence;
    Entry entry;
  };

  // A miss reads only the labels. A label is 16 bits of the key's hash followed by its terms, or 0
  // for an unused slot.
  struct Bucket {
    std::array<std::uint32_t, ways> labels;
    std::array<std::uint32_t, ways> work;
    std::array<Slot, ways> slots;
  };

  static std::uint32_t label_of(const TableKey& key, std::uint64_t hash) {
    return (static_cast<std::uint32_t>(hash) & 0xffff0000U) | key.terms;
  }

  [[nodiscard]] std::size_t index_of(std::uint64_t hash) const {
    return static_cast<std::size_t>((__uint128_t{hash} * size_) >> 64U);
  }

  static std::size_t way_of(const Bucket& bucket, const TableKey& key, std::uint32_t label) {
    for (std::size_t way = 0; way < ways; ++way) {
      const Slot& slot = bucket.slots[way];
      if (bucket.labels[way] == label && slot.attack == key.attack && slot.defence == key.defence)
        return way;
    }
    return ways;
  }

  // Bucket N splits into 2N and 2N + 1, so working downwards overwrites nothing that is unread.
  void grow() {
    size_ *= 2;
    // Probes land anywhere, so with small pages nearly each one would also miss the TLB.
    prefer_huge_pages(buckets_.get(), size_ * sizeof(Bucket));
    for (std::size_t index = size_ / 2; index-- > 0;) {
      const Bucket old = buckets_[index];
      buckets_[2 * index] = buckets_[(2 * index) + 1] = {};
      std::array<std::size_t, 2> filled{};
      for (std::size_t way = 0; way < ways && old.labels[way] != 0; ++way) {
        const Slot& slot = old.slots[way];
        const TableKey key{slot.attack, slot.defence, static_cast<std::uint16_t>(old.labels[way])};
        const std::size_t target = index_of(key.hash());
        const std::size_t place = filled[target % 2]++;
        buckets_[target].labels[place] = old.labels[way];
        buckets_[target].work[place] = old.work[way];
        buckets_[target].slots[place] = slot;
      }
    }
  }

  std::unique_ptr<Bucket[]> buckets_;  // NOLINT(modernize-avoid-c-arrays): a vector would touch it
  std::size_t capacity_;
  std::size_t size_ = 0;
  std::size_t used_ = 0;
};

}  // namespace noughts
