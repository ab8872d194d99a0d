#include "noughts/search/breaker/transposition_table.hpp"

namespace noughts::breaker {

TranspositionTable::TranspositionTable(const BoardLines& board, std::size_t bytes, bool is_shared)
    : board_(board) {
  const std::size_t shards = is_shared ? 64 : 1;
  while (shards_.size() < shards) shards_.emplace_back(bytes / shards);
}

TableAddress TranspositionTable::address_of(const BreakerNode& node) const {
  // With more marks, the search seldom meets a mirror image.
  constexpr int most_marks = 12;
  const Cells span = node.span(board_);
  TableAddress address{.key = {span, node.free(), 1}, .symmetry = 0};
  if (count(node.free()) < board_.size - most_marks) return address;
  const Cells all = ~Cells{0} >> (max_cells - board_.size);
  for (std::size_t symmetry = 1; symmetry < board_.symmetries.size(); ++symmetry) {
    // Map the complement, which has fewer cells.
    const auto image = [&](Cells cells) {
      return all ^ board_.symmetries[symmetry].map_cells(all ^ cells);
    };
    const TableKey key{image(span), image(node.free()), 1};
    if (std::tie(key.attack, key.defence) < std::tie(address.key.attack, address.key.defence))
      address = {key, static_cast<std::uint8_t>(symmetry)};
  }
  return address;
}

std::optional<Entry> TranspositionTable::find(const TableAddress& address) {
  Shard& shard = shard_of(address);
  const std::unique_lock alone = lock(shard);
  const Packed* packed = shard.table.find(address.key);
  if (packed == nullptr) return std::nullopt;
  const std::uint8_t back = Symmetry::inverse(address.symmetry);
  const Symmetry& symmetry = board_.symmetries[back];
  if (packed->cost != proved)
    return Entry{.cost = packed->cost, .hardest = symmetry.map_cell(packed->hardest)};
  return Entry{.cost = proved,
               .zone = back == 0 ? packed->zone : symmetry.map_cells(packed->zone),
               .link = {packed->node, Symmetry::compose(packed->symmetry, back)}};
}

void TranspositionTable::store(const TableAddress& address, const Entry& entry,
                               std::uint64_t work) {
  Shard& shard = shard_of(address);
  const std::unique_lock alone = lock(shard);
  if (const Packed* packed = shard.table.find(address.key);
      packed != nullptr && packed->cost == proved)
    return;
  const Symmetry& symmetry = board_.symmetries[address.symmetry];
  shard.table.store(
      address.key,
      {.zone = address.symmetry == 0 ? entry.zone : symmetry.map_cells(entry.zone),
       .node = entry.link.node,
       .cost = static_cast<std::int16_t>(entry.cost),
       .symmetry = Symmetry::compose(entry.link.symmetry, address.symmetry),
       .hardest = static_cast<std::uint8_t>(symmetry.map_cell(entry.hardest.value_or(0)))},
      work);
}

void TranspositionTable::clear() {
  for (Shard& shard : shards_) shard.table.clear();
}

}  // namespace noughts::breaker
