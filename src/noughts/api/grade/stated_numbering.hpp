#pragma once

#include <span>
#include <string>
#include <unordered_map>

#include "noughts/notation/read/statements.hpp"
#include "noughts/notation/table/layout.hpp"

namespace noughts::api {

/// Finds how a row's own prompt numbers the cells, as in `cells are numbered 1-9` or with a grid of
/// their numbers.
class StatedNumbering {
 public:
  /// Only the columns that state a numbering somewhere in `sample` are searched in later rows.
  StatedNumbering(const table::Layout& layout, std::span<const table::Row> sample,
                  const Geometry& geometry);

  /// Whether `in` has ever given a numbering.
  [[nodiscard]] bool is_used() const { return is_used_; }

  /// The numbering that `row` states for names of this form. It is not known if the row states
  /// none.
  Numbering in(const table::Row& row, CellName::Form form);

 private:
  /// The statements in `text`, from a cache, since most rows repeat one prompt.
  const Statements& read(std::string_view text);

  Geometry geometry_;
  table::ColumnIndexes columns_;
  bool is_used_ = false;
  std::unordered_map<std::string, Statements> known_;
  std::size_t known_bytes_ = 0;
};

}  // namespace noughts::api
