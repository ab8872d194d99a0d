#include "noughts/strategy/catalogue.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "noughts/strategy/best_response.hpp"
#include "noughts/strategy/chain.hpp"
#include "noughts/strategy/perfect.hpp"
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
});

}  // namespace

std::span<const BuiltIn> built_in_players() { return built_ins; }

Result<SharedPolicy> make_policy(std::string_view name, const Geometry& geometry) {
  const std::string wanted = normal_name(name);
  const auto* found = std::ranges::find(built_ins, wanted, &BuiltIn::name);
  if (found == built_ins.end()) {
    if (wanted.find_first_of(",@") != std::string::npos || find_rule(wanted) != nullptr) {
      return make_chain(name, geometry);
    }
    std::vector<std::string_view> known = names_of(built_ins);
    for (const Rule& rule : all_rules()) {
      if (&rule != &random_rule()) known.push_back(rule.name);
    }
    return failure(fmt::format("unknown player '{}'; {}", name, suggest(wanted, known)));
  }
  if (geometry.size() > found->max_board_size) {
    return failure(
        fmt::format("{} plays on boards of at most {} cells, not {}; clever plays on any",
                    found->name, found->max_board_size, geometry.size()));
  }
  return found->chain.empty() ? found->make(geometry) : make_chain(found->chain, geometry);
}

}  // namespace noughts
