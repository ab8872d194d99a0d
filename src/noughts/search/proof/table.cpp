#include "noughts/search/proof/table.hpp"

#include <sys/mman.h>

#include <limits>
#include <new>

namespace noughts::proof {
namespace {

constexpr std::size_t first_size = 64;

std::uint64_t hash_of(const Key& key) {
  const std::uint64_t mixed =
      std::hash<Position>{}({key.attack ^ (key.attack >> 29U), key.defence ^ (key.defence >> 31U)});
  return (mixed + key.terms) * 0xbf58476d1ce4e5b9U;
}

std::uint32_t label_of(const Key& key, std::uint64_t hash) {
  return (static_cast<std::uint32_t>(hash) & 0xffff0000U) | key.terms;
}

// Probes land anywhere, so with small pages nearly each one also misses the TLB.
void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  if (bytes >= 2 * huge_page && std::align(huge_page, huge_page, start, bytes) != nullptr) {
    madvise(start, bytes - (bytes % huge_page), MADV_HUGEPAGE);
  }
#endif
}

}  // namespace

Table::Table(std::size_t bytes) : capacity_(std::max<std::size_t>(bytes / sizeof(Bucket), 1)) {
  for (; capacity_ > first_size; capacity_ /= 2) {
    buckets_.reset(new (std::nothrow) Bucket[capacity_]);
    if (buckets_) break;
  }
  // NOLINTNEXTLINE(modernize-avoid-c-arrays)
  if (!buckets_) buckets_ = std::make_unique<Bucket[]>(capacity_);
  clear();
}

void Table::clear() {
  used_ = 0;
  for (size_ = capacity_; size_ >= 2 * first_size;) size_ /= 2;
  for (std::size_t index = 0; index < size_; ++index) buckets_[index] = {};
}

std::size_t Table::index_of(std::uint64_t hash) const {
  return static_cast<std::size_t>((__uint128_t{hash} * size_) >> 64U);
}

std::size_t Table::way_of(const Bucket& bucket, const Key& key, std::uint32_t label) {
  for (std::size_t way = 0; way < ways; ++way) {
    const Slot& slot = bucket.slots[way];
    if (bucket.labels[way] == label && slot.attack == key.attack && slot.defence == key.defence) {
      return way;
    }
  }
  return ways;
}

bool Table::load(Entry& entry) const {
  const std::uint64_t hash = hash_of(entry.key);
  const Bucket& bucket = buckets_[index_of(hash)];
  const std::size_t way = way_of(bucket, entry.key, label_of(entry.key, hash));
  if (way == ways) return false;
  entry.numbers = bucket.slots[way].numbers;
  entry.open_moves = bucket.slots[way].open_moves;
  entry.tried_moves = bucket.slots[way].tried_moves;
  return true;
}

void Table::store(const Entry& entry, std::uint64_t work) {
  if (2 * used_ > size_ * ways && 2 * size_ <= capacity_) grow();
  const std::uint64_t hash = hash_of(entry.key);
  const std::uint32_t label = label_of(entry.key, hash);
  Bucket& bucket = buckets_[index_of(hash)];
  std::size_t way = way_of(bucket, entry.key, label);
  if (way == ways) {
    way = std::ranges::min_element(bucket.work) - bucket.work.begin();
    used_ += bucket.labels[way] == 0 ? 1 : 0;
    bucket.labels[way] = label;
    bucket.work[way] = 1;
  }
  bucket.work[way] =
      std::min<std::uint64_t>(bucket.work[way] + work, std::numeric_limits<std::uint32_t>::max());
  bucket.slots[way] = {entry.key.attack, entry.key.defence, entry.numbers, entry.open_moves,
                       entry.tried_moves};
}

// Bucket N splits into 2N and 2N + 1, so working downwards overwrites nothing that is unread.
void Table::grow() {
  size_ *= 2;
  prefer_huge_pages(buckets_.get(), size_ * sizeof(Bucket));
  for (std::size_t index = size_ / 2; index-- > 0;) {
    const Bucket old = buckets_[index];
    buckets_[2 * index] = buckets_[(2 * index) + 1] = {};
    std::array<std::size_t, 2> filled{};
    for (std::size_t way = 0; way < ways && old.labels[way] != 0; ++way) {
      const Slot& slot = old.slots[way];
      const Key key{slot.attack, slot.defence, static_cast<std::uint16_t>(old.labels[way])};
      const std::size_t target = index_of(hash_of(key));
      const std::size_t place = filled[target % 2]++;
      buckets_[target].labels[place] = old.labels[way];
      buckets_[target].work[place] = old.work[way];
      buckets_[target].slots[place] = slot;
    }
  }
}

}  // namespace noughts::proof
