#include "noughts/notation/read/cell_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "noughts/base/text.hpp"

namespace noughts {

namespace {

constexpr std::string_view by_default = " from 0";

}  // namespace

bool assumes_base(std::string_view guess) {
  return guess.starts_with("counted ") && guess.ends_with(by_default) && !has(guess, ";");
}

int find_base(const std::vector<CellName>& names, const ReadOptions& options,
              std::vector<std::string>& guesses) {
  if (options.base || names.empty()) return options.base.value_or(0);
  const auto fits_only = [&](int base) {
    return [&, base](const CellName& name) {
      return find_cell(name, base, options.geometry) &&
             !find_cell(name, 1 - base, options.geometry);
    };
  };
  if (std::ranges::any_of(names, fits_only(0))) return 0;
  const std::string_view what = names.front().size() == 1 ? "cells" : "rows and columns";
  const auto telling = std::ranges::find_if(names, fits_only(1));
  if (telling == names.end()) {
    guesses.push_back(fmt::format("counted {}{}", what, by_default));
    return 0;
  }
  guesses.push_back(fmt::format("counted {} from 1, as {} shows; the answer counts from 0", what,
                                to_text(*telling)));
  return 1;
}

std::optional<Cell> find_cell(const CellName& name, int base, const Geometry& geometry) {
  const auto within = [&](int number, int count) {
    return number >= base && number < count + base;
  };
  if (name.size() == 1 && within(name[0], geometry.size())) return name[0] - base;
  if (name.size() == 2 && within(name[0], geometry.height()) && within(name[1], geometry.width())) {
    return geometry.cell_at(name[0] - base, name[1] - base);
  }
  return std::nullopt;
}

std::string to_text(const CellName& name) {
  return name.size() == 1 ? std::to_string(name[0]) : fmt::format("({})", fmt::join(name, ","));
}

}  // namespace noughts
