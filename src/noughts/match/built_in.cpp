#include "noughts/match/built_in.hpp"

#include <charconv>
#include <optional>

#include "noughts/search/mcts.hpp"
#include "noughts/strategy/catalogue.hpp"
#include "noughts/strategy/learner.hpp"
#include "noughts/strategy/spelling.hpp"

namespace noughts {
namespace {

class LearningPlayer final : public Player {
 public:
  explicit LearningPlayer(std::shared_ptr<const Repertoire> repertoire)
      : repertoire_(std::move(repertoire)) {}

  OrFault<Cell> move(const Game& game, Rng& /*rng*/) override {
    return learner().choose(game.position());
  }
  void review(const Game& game, Mark own) override { learner().learn(game.record(), own); }

 private:
  // Made late, so that a server's idle clients cost no memory for it.
  Learner& learner() { return learner_ ? *learner_ : learner_.emplace(repertoire_); }

  std::shared_ptr<const Repertoire> repertoire_;
  std::optional<Learner> learner_;
};

class SearchingPlayer final : public Player {
 public:
  SearchingPlayer(const Geometry& geometry, std::uint64_t playouts, std::stop_token stop)
      : search_(geometry), playouts_(playouts), stop_(std::move(stop)) {}

  OrFault<Cell> move(const Game& game, Rng& rng) override {
    return search_.choose(game.position(), playouts_, rng, stop_);
  }

 private:
  Mcts search_;
  std::uint64_t playouts_;
  std::stop_token stop_;
};

Result<BuiltInPlayer> searching_player(std::string_view suffix, const Geometry& geometry,
                                       const std::stop_token& stop) {
  std::uint64_t playouts = Mcts::default_playouts;
  if (!suffix.empty()) {
    const auto [end, error] = std::from_chars(suffix.begin() + 1, suffix.end(), playouts);
    if (error != std::errc{} || end != suffix.end() || playouts == 0 ||
        playouts > Mcts::most_playouts) {
      return failure("mcts:N takes 1 to " + std::to_string(Mcts::most_playouts) +
                     " playouts, not '" + std::string(suffix.substr(1)) + "'");
    }
  }
  return BuiltInPlayer{[=] { return std::make_unique<SearchingPlayer>(geometry, playouts, stop); }};
}

}  // namespace

std::string strongest_on(const Geometry& geometry) {
  return check_board(*find_built_in("perfect"), geometry) ? "perfect" : "mcts:200000";
}

Result<BuiltInPlayer> find_player(std::string_view name, const Geometry& geometry,
                                  const std::stop_token& stop) {
  const std::string wanted = normal_name(name);
  if (wanted == "mcts" || wanted.starts_with("mcts:"))
    return searching_player(wanted.substr(4), geometry, stop);
  if (wanted == "learner") {
    return check_board(*find_built_in(wanted), geometry).map([&] {
      const auto repertoire = std::make_shared<const Repertoire>(geometry);
      return BuiltInPlayer{
          .make_player = [repertoire] { return std::make_unique<LearningPlayer>(repertoire); },
          .repertoire = repertoire};
    });
  }
  return make_policy(name, geometry).map([](const SharedPolicy& policy) {
    return BuiltInPlayer{.make_player = [policy] { return std::make_unique<PolicyPlayer>(policy); },
                         .policy = policy};
  });
}

}  // namespace noughts
