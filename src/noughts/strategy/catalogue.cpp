#include "noughts/strategy/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "noughts/strategy/best_response.hpp"
#include "noughts/strategy/chain.hpp"
#include "noughts/strategy/perfect.hpp"
#include "noughts/strategy/repertoire.hpp"
#include "noughts/strategy/rules.hpp"
#include "noughts/strategy/spelling.hpp"

namespace noughts {
namespace {

SharedPolicy make_perfect(const Geometry& geometry) { return std::make_shared<Perfect>(geometry); }

SharedPolicy make_trapper(const Geometry& geometry) {
  return std::make_shared<BestResponse>(*make_chain("random", geometry).value());
}

constexpr auto built_ins = std::to_array<BuiltIn>({
    {.name = "random", .summary = "any free cell, equally likely", .chain = "random"},
    {.name = "blocker",
     .summary = "the VolgaCTF 2016 bot, which never looks for its own win",
     .chain = "block,centre,corner,edge"},
    {.name = "clever",
     .summary = "the classic eight rules",
     .chain = "win,block,fork,block-fork,centre,opposite-corner,corner,edge"},
    {.name = "house",
     .summary = "stands in for the lost VolgaCTF server",
     .chain = "win,block@44%,centre,random"},
    {.name = "perfect",
     .summary = "minimax: quickest win, slowest loss, equally likely among equals",
     .make = make_perfect,
     .max_board_size = Perfect::max_board_size},
    {.name = "trapper",
     .summary = "never risks a loss, and scores most against random",
     .make = make_trapper,
     .max_board_size = BestResponse::max_board_size},
    {.name = "learner",
     .summary = "never risks a loss, and learns what this opponent falls for",
     .max_board_size = Repertoire::max_board_size},
    {.name = "mcts", .summary = "Monte Carlo tree search; mcts:N has N playouts a move"},
});

}  // namespace

std::span<const BuiltIn> built_in_players() { return built_ins; }

Result<void> check_board(const BuiltIn& player, const Geometry& geometry) {
  if (geometry.size() <= player.max_board_size) return {};
  return failure(
      fmt::format("{} plays on boards of at most {} cells, not {}; mcts and clever play on any",
                  player.name, player.max_board_size, geometry.size()));
}

const BuiltIn* find_built_in(std::string_view name) {
  const auto* found = std::ranges::find(built_ins, name, &BuiltIn::name);
  return found == built_ins.end() ? nullptr : found;
}

Result<SharedPolicy> make_policy(std::string_view name, const Geometry& geometry) {
  const std::string wanted = normal_name(name);
  const BuiltIn* found = find_built_in(wanted);
  if (found == nullptr) {
    if (wanted.find_first_of(",@") != std::string::npos || find_rule(wanted) != nullptr) {
      return make_chain(name, geometry);
    }
    std::vector<std::string_view> known = names_of(built_ins);
    for (const Rule& rule : all_rules()) {
      if (&rule != &random_rule()) known.push_back(rule.name);
    }
    return failure(fmt::format("unknown player '{}'; {}", name, suggest(wanted, known)));
  }
  if (!found->is_policy()) return failure(fmt::format("{} is a player but no policy", found->name));
  if (Result<void> fits = check_board(*found, geometry); !fits) return tl::unexpected(fits.error());
  return found->chain.empty() ? found->make(geometry) : make_chain(found->chain, geometry);
}

}  // namespace noughts
