#include "noughts/api/grade/stated_numbering.hpp"

#include <algorithm>

#include "noughts/notation/read/plain_text.hpp"

namespace noughts::api {

StatedNumbering::StatedNumbering(const table::Layout& layout, std::span<const table::Row> sample,
                                 const Geometry& geometry)
    : geometry_(geometry) {
  constexpr std::size_t shortest_statement = 7;
  for (const table::Row& row : sample) {
    for (std::size_t column = 0; column < row.values.size(); ++column) {
      // A list, such as a whole chat, may hold the answer too.
      if (row[column].size() < shortest_statement || row[column].starts_with('[') ||
          std::ranges::count(layout.answer, column) + std::ranges::count(columns_, column) > 0) {
        continue;
      }
      const Statements& stated = read(row[column]);
      if (stated.base || stated.numbering.is_known()) columns_.push_back(column);
    }
  }
}

Numbering StatedNumbering::in(const table::Row& row, CellName::Form form) {
  for (const std::size_t column : columns_) {
    const Statements& stated = read(row[column]);
    const bool has_grid = has_form(stated.numbering, form);
    if (!has_grid && (!stated.base || form == CellName::Form::lettered)) continue;
    is_used_ = true;
    if (has_grid) return stated.numbering;
    return form == CellName::Form::number ? Numbering::counted(geometry_, stated.base.value_or(0))
                                          : Numbering::paired(geometry_, stated.base.value_or(0));
  }
  return {};
}

const Statements& StatedNumbering::read(std::string_view text) {
  constexpr std::size_t most_bytes = std::size_t{16} << 20U;
  if (known_bytes_ > most_bytes) {
    known_.clear();
    known_bytes_ = 0;
  }
  const auto [entry, is_new] = known_.try_emplace(std::string(text));
  if (is_new) {
    entry->second = statements_in(plain_text(text).value_or(""), geometry_);
    known_bytes_ += (2 * text.size()) + (2 * sizeof(Statements));
  }
  return entry->second;
}

}  // namespace noughts::api
