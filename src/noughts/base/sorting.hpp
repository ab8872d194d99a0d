#pragma once

#include <algorithm>
#include <functional>
#include <utility>
#include <vector>

namespace noughts {

/// Items with equal keys keep their order. Each key is computed once, before any item moves.
template <typename Item, typename KeyOf>
void sort_by(std::vector<Item>& items, const KeyOf& key_of) {
  std::vector<std::pair<std::decay_t<std::invoke_result_t<KeyOf, Item&>>, std::size_t>> keys;
  keys.reserve(items.size());
  for (Item& item : items) keys.emplace_back(std::invoke(key_of, item), keys.size());
  std::ranges::sort(keys);
  std::vector<Item> sorted;
  sorted.reserve(items.size());
  for (const auto& [key, place] : keys) sorted.push_back(std::move(items[place]));
  items = std::move(sorted);
}

}  // namespace noughts
