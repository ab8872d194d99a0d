#pragma once

#include <span>
#include <string_view>

#include "noughts/strategy/policy.hpp"

namespace noughts {

/// A player that is known by name.
struct BuiltIn {
  std::string_view name;
  std::string_view summary;
  /// Its rules, if it is a chain.
  std::string_view chain = {};
  /// How to make it, if it is not.
  SharedPolicy (*make)(const Geometry& geometry) = nullptr;
  int max_board_size = max_cells;

  /// Players that are not policies remember or search, and are made by `find_player`.
  [[nodiscard]] bool is_policy() const { return !chain.empty() || make != nullptr; }
};

std::span<const BuiltIn> built_in_players();

/// Fails, with advice, if the board is too large for it.
Result<void> check_board(const BuiltIn& player, const Geometry& geometry);

/// Null if there is none. `name` must be in lower case.
const BuiltIn* find_built_in(std::string_view name);

/// A built-in policy by name, or a chain of rules.
Result<SharedPolicy> make_policy(std::string_view name, const Geometry& geometry = {});

}  // namespace noughts
