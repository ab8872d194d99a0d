#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

namespace noughts {

/// A map from numbers to values, for when nearly all values keep their default. It is a sorted
/// vector, which is small but slow to insert into.
template <typename Value>
class SparseTable {
 public:
  struct Entry {
    std::uint32_t key;
    Value value;
  };

  [[nodiscard]] Value get(std::uint32_t key) const {
    const std::size_t place = place_of(key);
    return place < entries_.size() && entries_[place].key == key ? entries_[place].value : Value{};
  }

  Value& operator[](std::uint32_t key) {
    const std::size_t place = place_of(key);
    if (place == entries_.size() || entries_[place].key != key) {
      if (entries_.size() == entries_.capacity()) entries_.reserve((entries_.size() * 5 / 4) + 8);
      entries_.insert(entries_.begin() + static_cast<std::ptrdiff_t>(place), {key, {}});
    }
    return entries_[place].value;
  }

  /// The entries that have been set, with keys from `first` up to but excluding `end`.
  std::span<Entry> between(std::uint32_t first, std::uint32_t end) {
    return {entries_.data() + place_of(first), entries_.data() + place_of(end)};
  }

 private:
  [[nodiscard]] std::size_t place_of(std::uint32_t key) const {
    return std::ranges::lower_bound(entries_, key, {}, &Entry::key) - entries_.begin();
  }

  std::vector<Entry> entries_;
};

}  // namespace noughts
