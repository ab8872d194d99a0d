#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/analysis/reasons.hpp"
#include "noughts/api/common.hpp"
#include "noughts/game/setup.hpp"

namespace noughts::api {

struct ExplainRequest {
  /// A board or a log of boards, in almost any notation. The empty board by default.
  std::optional<std::string> position = {};
  /// A game to go through, from `position`.
  std::optional<std::string> moves = {};
  Geometry board = {};
  /// Who moved first. By default X, unless the board shows O.
  std::optional<Mark> first = {};
  /// Whether cells, rows and columns count from 0 or 1.
  std::optional<int> base = {};
  /// Whose choice to explain.
  PlayerSpec player = "clever";
  std::optional<std::uint64_t> seed = {};
  BotSettings bots = {};
  /// With this the moves are one side's, and this player makes the other's.
  std::optional<PlayerSpec> against = {};
  /// With `against`, the side that made the moves. By default it is the side that they are marked
  /// with, or else the side to move.
  std::optional<Mark> side = {};
};

/// One move of a game, judged.
struct ReviewedMove {
  Setup before;
  Cell cell = 0;
  /// The value of every move in `before`. Nothing if that position is too hard to solve.
  std::optional<Appraisal> appraisal = {};

  [[nodiscard]] Slip slip() const { return appraisal ? slip_of(*appraisal, cell) : Slip::none; }
};

struct ExplainReport {
  Geometry board;
  Marks marks;
  std::vector<Guess> guesses;
  /// The position and who began, or why the position is impossible.
  Result<Setup> setup;
  /// The moves that led here, if they were given or a log shows them.
  std::optional<std::vector<ReviewedMove>> moves = {};
  std::string player = {};
  /// The moves that the player might make. Empty unless the game is unfinished. A player that is no
  /// policy is asked once.
  Choice choice = {};
  /// The value of every move. Fails if the game is over, or is too hard to solve.
  Result<Appraisal> appraisal = failure("there is no move to make");
  /// What the text calls each cell. Empty unless it shows that, and does not count from 0.
  std::vector<std::string> numbering = {};
  /// Whether the moves come from a log of boards, which may leave some out.
  bool is_log = false;

  /// The number of one of `moves`, from 1: in the whole game for a log, and otherwise among them.
  [[nodiscard]] int ply_of(const ReviewedMove& move) const;
};

/// Whether a position is legal, who wins it and why. Fails if the text holds several games.
Result<ExplainReport> explain(const ExplainRequest& request, const Control& control = {});

/// The same for each game in the text. `on_answer` is also told how many there are.
Result<void> explain_all(const ExplainRequest& request,
                         const std::function<void(Result<ExplainReport>, std::size_t)>& on_answer,
                         const Control& control = {});

/// The same for each row of a table, in place of the request's position, with one player
/// throughout. `next_bytes` gives the table piece by piece, and nothing at its end. A row that
/// cannot be answered does not stop the rest. For a line without a position, `on_skipped` is told
/// `blank`, `header` or `title`. Both are also told the row's first line, from 1.
Result<void> explain_batch(
    const ExplainRequest& request, const std::function<std::string_view()>& next_bytes,
    const std::function<void(Result<ExplainReport>, std::uint64_t)>& on_answer,
    const std::function<void(std::string_view, std::uint64_t)>& on_skipped,
    const Control& control = {});

std::string to_json(const ExplainReport& report);

/// The JSON for a line of a batch that could not be answered, or was skipped. `line` counts from 1.
std::string to_json(const Error& error, std::uint64_t line);
std::string skipped_json(std::string_view kind, std::uint64_t line);

}  // namespace noughts::api
