#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <unordered_map>
#include <vector>

#include "noughts/bots/program/driver.hpp"
#include "noughts/game/rng.hpp"

namespace noughts {

/// One game at a driver, with all that is needed to play it again.
struct Route {
  struct Step {
    /// Where we moved from.
    GameGraph::Id from = GameGraph::root;
    Cell cell = 0;
    Entropy entropy = {};
  };

  std::uint64_t seed = 0;
  Mark side = Mark::o;
  std::vector<Step> steps = {};
  /// Whether no move of this run was taken back.
  bool is_fresh = true;
  bool is_start_steered = false;
  /// What the program was charged since the game began or was taken back.
  Seconds took{0};

  [[nodiscard]] bool is_steered() const {
    return is_start_steered ||
           std::ranges::any_of(steps, [](const Step& step) { return step.entropy.steers; });
  }
};

/// What is known of the games of one side of a program, and where to go next.
class Coverage {
 public:
  using Id = GameGraph::Id;

  struct Witness {
    Route route;
    SideCheck::Exhibit exhibit;
    std::uint64_t sightings = 0;
  };

  Coverage(Mark side, const GameGraph::Opponent& opponent) : graph_({}, side, true, opponent) {}

  [[nodiscard]] const GameGraph& graph() const { return graph_; }
  [[nodiscard]] const Sample& sample() const { return sample_; }

  /// Whether a move of ours is still untried at `id` or below it.
  [[nodiscard]] bool is_open(Id id = GameGraph::root) const;
  [[nodiscard]] bool is_defeated() const { return !losses_.empty() || !faults_.empty(); }

  /// A winning move if there is one, and else one that leads where least is known.
  [[nodiscard]] Cell choose(Id from, Rng& rng) const;
  /// Notes that our move is being tried, and returns where it leads.
  Id try_move(Id from, Cell cell);
  /// Notes the turn that the program took at `at`, at the end of `route`. Returns where we move
  /// next, if the game goes on.
  std::optional<Id> add(Id at, const Turn& turn, const Route& route, const Driver& driver);

  /// The loss that is likeliest to come again, and of those the shortest.
  [[nodiscard]] std::optional<Id> best_loss() const;
  [[nodiscard]] std::optional<Id> first_fault() const;
  /// Requires a loss or a fault there. A fault comes first.
  [[nodiscard]] const Witness& witness_of(Id id) const;
  /// How often a game has ended there in a fault, or else in a loss.
  [[nodiscard]] std::uint64_t sightings_of(Id id, bool as_fault) const;
  /// Makes that the loss or fault that is shown, whatever is found later.
  void present(Id id, bool is_by_chance, std::string picture) {
    shown_ = {id, is_by_chance};
    picture_ = std::move(picture);
  }
  [[nodiscard]] bool is_presented() const { return shown_.has_value(); }

  [[nodiscard]] SideCheck judged() const;

 private:
  struct Knowledge {
    std::uint32_t tries = 0;
    /// The program stops the game here.
    bool is_closed = false;
  };
  struct EarlyEnd {
    Id at = GameGraph::root;
    std::vector<std::string> remarks;
    bool is_inferred = false;
    SideCheck::Exhibit exhibit;
  };

  [[nodiscard]] Knowledge known(Id id) const {
    return id < known_.size() ? known_[id] : Knowledge{};
  }
  Knowledge& learn(Id id);
  [[nodiscard]] bool varies_on_the_way_to(Id id) const;
  void judge_early_ends(SideCheck& side) const;
  [[nodiscard]] bool is_untried_or_open(Id after_our_move) const;
  void note_end(Id at, const Turn& turn, const Driver& driver);
  void note_oddity(SideCheck::Oddity::Kind kind, Id at, const Driver& driver);
  [[nodiscard]] bool may_be_a_concession(const EarlyEnd& end) const;

  GameGraph graph_;
  std::vector<Knowledge> known_;
  std::unordered_map<Position, std::uint32_t> visits_;
  Sample sample_;
  std::map<Id, Witness> losses_;
  std::map<Id, Witness> faults_;
  std::map<Id, EarlyEnd> early_ends_;
  std::map<SideCheck::Oddity::Kind, SideCheck::Oddity> oddities_;
  std::set<std::pair<SideCheck::Oddity::Kind, Id>> odd_places_;
  /// All that it says in games that it does not lose.
  std::set<std::string> usual_remarks_;
  bool has_shown_a_win_ = false;
  std::optional<std::pair<Id, bool>> shown_;
  std::string picture_;
};

}  // namespace noughts
