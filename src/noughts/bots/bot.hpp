#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "noughts/game/deadline.hpp"
#include "noughts/match/player.hpp"

/// Other people's programs and functions as players.
namespace noughts {

namespace gui {
class SharedBrowser;
}

/// What the user tells of a whole program, as typed.
struct TypedHints {
  std::optional<std::string> answers = {};
  std::optional<std::string> keys = {};
  std::optional<std::string> marks = {};
  std::optional<std::string> cells = {};
};

struct BotOptions {  // NOLINT(clang-analyzer-optin.performance.Padding): few are made
  Geometry geometry = {};
  /// If set, it is played in place of `geometry`.
  std::optional<Ultimate> ultimate = {};
  Seconds move_time{30};
  /// For a function on the empty board. A sound search with no pruning can take a minute there,
  /// which is nine times as long as anywhere else.
  Seconds opening_time{120};
  /// For a file to load. A program has it on top of `move_time` for its first answer.
  Seconds start_time{10};
  /// In a contest, a file that is slow to load, or a move that the sandbox hinders, forfeits a
  /// game. Otherwise the bot is refused.
  bool is_contest = false;
  /// Whether a function or a bot on pipes is started with a watcher of its use of chance.
  bool watches_rng = false;
  /// How long a player that searches is to think, if the user says.
  std::optional<Seconds> think = {};
  /// What a UGI engine is told without that or a clock.
  Seconds think_time{0.1};
  /// Whether CodinGame's limits hold.
  bool is_strict = false;
  /// Whether the bot may keep a count of turns, and so must meet a position by playing to it.
  bool whole_games = false;
  /// For a function: a spec that pins its call, and the mark that it is written for.
  std::optional<std::string> convention = {};
  std::optional<Mark> plays = {};
  std::optional<std::string> python = {};
  /// The only side that it will be asked to play, if the user has named one.
  std::optional<Mark> only_side = {};
  /// The search for a convention fails after this.
  Deadline probing_ends = Deadline::max();
  /// The folder of its project, where that is known to be more than its file's.
  std::filesystem::path folder = {};
  /// Whether it is a student's submission, and so has no project around it.
  bool is_in_a_class = false;
  /// Commands are in the sandbox only if this is set.
  bool sandbox = false;
  /// Files and folders are in the sandbox unless this is set.
  bool no_sandbox = false;
  TypedHints hints = {};
  /// For pages. All that have the same `shared_browser` are played in one.
  std::optional<std::string> browser = {};
  bool allows_network = false;
  std::shared_ptr<gui::SharedBrowser> shared_browser = {};
  /// For a whole program: the time for all that is done to know it, and the seed of that.
  std::optional<Seconds> budget = {};
  std::uint64_t seed = 1;
  /// The real paths of all the bots in play. In a sandbox, each sees only its own.
  std::vector<std::filesystem::path> rivals = {};
  /// Ends any wait with a fault.
  std::stop_token stop = {};
  /// Ends the making of a player, which can take seconds, by throwing a Failure.
  std::stop_token stop_making = {};

  [[nodiscard]] AnyBoard board() const { return ultimate ? AnyBoard(*ultimate) : geometry; }
};

/// What was found out, or guessed, of how to deal with a bot.
struct BotFacts {
  /// How a function is called: in words, and as a spec.
  std::string convention = {};
  std::string spec = {};
  /// Where its function or its game was found, if that was looked for.
  std::string file = {};
  /// Each guess that could hide a bug.
  std::vector<std::string> assumptions = {};
  /// The mark that its own program passes it, if that is always the same.
  std::optional<Mark> only_mark = {};
};

/// Its players throw a Failure at trouble that is not the bot's fault, such as a missing module.
struct Bot {
  PlayerFactory make_player;
  /// They may grow as it plays.
  std::function<BotFacts()> facts;
};

/// The rivals that neither are `own` nor hold it.
std::vector<std::filesystem::path> hidden_from(const std::filesystem::path& own,
                                               const BotOptions& options);

/// The same bot, started afresh for each game, so that it may count turns.
PlayerFactory restarted_each_game(PlayerFactory make_player);

}  // namespace noughts
