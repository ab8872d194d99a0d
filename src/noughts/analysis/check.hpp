#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/analysis/odds.hpp"
#include "noughts/analysis/reasons.hpp"
#include "noughts/analysis/survey.hpp"

namespace noughts {

/// Worst first.
enum class Verdict : std::uint8_t { faulty, beatable, no_loss_found, unbeatable };

/// `no-loss-found` and so on.
std::string_view name_of(Verdict verdict);

/// A move of the player's that a better one was to hand for.
struct BadMove {
  /// The game before it.
  Game before;
  Cell cell = 0;
  /// Why, and what would have held.
  std::string reason;
};

struct Slips {
  std::uint64_t positions = 0;
  BadMove earliest;
};

/// How one side of a player fares against every line of play.
struct SideCheck {
  /// How to see something for oneself in a whole program.
  struct Exhibit {
    /// Every line to type from its start. For a page or a window, what to choose before a game.
    std::vector<std::string> keys = {};
    /// What it shows then.
    std::string screen = {};
    /// Whether other runs were seen to go otherwise.
    bool is_by_chance = false;
    /// For a page or a window: the cells to click then, and how it looks, as a PNG file in base 64.
    std::optional<std::vector<Cell>> clicks = {};
    std::string picture = {};
  };

  /// Where a whole program's idea of a game's end is not that of the rules.
  struct Oddity {
    enum class Kind : std::uint8_t { ends_early, plays_on };

    Kind kind = Kind::ends_early;
    std::uint64_t games = 0;
    /// The shortest of them.
    Game game = Game();
    Exhibit exhibit = {};
  };

  Mark side = Mark::x;
  Verdict verdict = Verdict::unbeatable;
  bool deterministic = true;
  /// If not, the counts are of the games that were walked.
  bool complete = true;
  std::uint64_t games = 0;
  std::uint64_t losses = 0;

  /// A shortest lost game, and the move that lost it, unless it was lost from the start.
  std::optional<Game> lost_game = {};
  std::optional<BadMove> losing_move = {};

  std::uint64_t faults = 0;
  /// The earliest, and the game before it.
  std::optional<std::pair<Fault, Game>> first_fault = {};

  std::map<Slip, Slips> slips = {};
  /// Against `random`. Nothing unless they are exact.
  std::optional<Odds> odds = {};
  /// Nothing for a policy, whose every move is known without asking.
  std::optional<Sample> sample = {};

  /// For a whole program: of its fault, or else of its loss.
  std::optional<Exhibit> exhibit = {};
  std::vector<Oddity> oddities = {};
  /// Why it is only `no-loss-found`, or what its loss or its fault takes besides the moves.
  std::string doubt = {};

  /// For one that was asked: what watching it showed.
  RngUse rng_use = RngUse::unknown;
  /// If its loss or its fault comes only after other games in the same process: those, in order,
  /// each with the side that it played.
  std::vector<std::pair<Mark, Game>> earlier_games = {};
  /// How many games it played on this side in processes that played one game after another.
  std::uint64_t games_running = 0;
};

/// A proof either way. Fails beyond `position_limit`.
Result<SideCheck> check(const Policy& policy, Mark side,
                        std::size_t position_limit = default_position_limit);

/// A loss or a fault is certain. `unbeatable` assumes the same answer to the same position, and is
/// never said of one that was seen to draw on chance.
SideCheck check(const Survey& survey);

}  // namespace noughts
