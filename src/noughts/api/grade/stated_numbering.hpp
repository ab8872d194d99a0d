#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "noughts/notation/read/statements.hpp"
#include "noughts/notation/table/layout.hpp"

namespace noughts::api {

/// How a row's own prompt says that cells are numbered.
class StatedNumbering {
 public:
  /// Only the columns that say so in `sample` are read later.
  StatedNumbering(const table::Layout& layout, std::span<const table::Row> sample,
                  const Geometry& geometry);

  /// Whether `in` has ever given a numbering.
  [[nodiscard]] bool is_used() const { return is_used_; }

  /// For names of this form. Not known unless the row says.
  Numbering in(const table::Row& row, CellName::Form form);

 private:
  const Statements& read(std::string_view text);

  Geometry geometry_;
  table::ColumnIndexes columns_;
  bool is_used_ = false;
  std::unordered_map<std::string, Statements> known_;
  std::size_t known_bytes_ = 0;
};

}  // namespace noughts::api
