// The installed views of the registry, which strategy/catalogue.hpp and match/built_in.hpp declare.
#include "noughts/strategy/catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/spelling.hpp"
#include "noughts/match/built_in.hpp"
#include "noughts/players/registry.hpp"

namespace noughts {

std::span<const BuiltIn> built_in_players() {
  static const std::vector<BuiltIn> players = [] {
    std::vector<BuiltIn> built_in;
    for (const PlayerKind& kind : player_kinds()) {
      if (!kind.is_outside && kind.about.max_board_size > 0) built_in.push_back(kind.about);
    }
    return built_in;
  }();
  return players;
}

Result<void> check_board(const BuiltIn& player, const Geometry& geometry) {
  if (geometry.size() <= player.max_board_size) return {};
  if (player.max_board_size == 0)
    return failure(fmt::format("{} plays only ultimate; perfect and mcts play here", player.name));
  return failure(
      fmt::format("{} plays on boards of at most {} cells, not {}; mcts and clever play on any",
                  player.name, player.max_board_size, geometry.size()));
}

const BuiltIn* find_built_in(std::string_view name) {
  const std::span players = built_in_players();
  const auto found = std::ranges::find(players, name, &BuiltIn::name);
  return found == players.end() ? nullptr : &*found;
}

Result<SharedPolicy> make_policy(std::string_view name, const Geometry& geometry) {
  const Result<BuiltInPlayer> player = find_player(name, geometry);
  if (!player) return tl::unexpected(player.error());
  if (!player->policy) return failure(normal_name(name) + " is a player but no policy");
  return player->policy;
}

Result<BuiltInPlayer> find_player(std::string_view name, const Geometry& geometry,
                                  const std::stop_token& stop) {
  return find_built_in_entrant(name, {.geometry = geometry, .stop = stop})
      .map([](const Entrant& entrant) {
        return BuiltInPlayer{entrant.make_player, entrant.policy, entrant.safe_moves};
      });
}

std::string strongest_on(const Geometry& geometry) {
  return check_board(*find_built_in("perfect"), geometry) ? "perfect" : "mcts:200000";
}

std::string strongest_for(const AnyBoard& board) {
  return board.plain() != nullptr ? strongest_on(*board.plain()) : "expert";
}

}  // namespace noughts
