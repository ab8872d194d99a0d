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
  /// In almost any notation. The empty board by default.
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
};

/// One move of a game, judged.
struct ReviewedMove {
  Setup before;
  Cell cell = 0;
  /// Nothing where it is out of reach.
  std::optional<Appraisal> appraisal = {};

  [[nodiscard]] Slip slip() const { return appraisal ? slip_of(*appraisal, cell) : Slip::none; }
};

struct ExplainReport {
  Geometry board;
  Marks marks;
  std::vector<Guess> guesses;
  /// Or why the position is impossible.
  Result<Setup> setup;
  /// The moves that led here, if they were given.
  std::optional<std::vector<ReviewedMove>> moves = {};
  std::string player = {};
  /// The player's. Empty unless the game is unfinished. A player that is no policy is asked once.
  Choice choice = {};
  /// Fails where the game is over, or the answer is out of reach.
  Result<Appraisal> appraisal = failure("there is no move to make");
};

/// Whether a position is legal, who wins it and why.
Result<ExplainReport> explain(const ExplainRequest& request, const Control& control = {});

/// The same for each position that `next` gives, in place of the request's, with one player
/// throughout. A position that cannot be answered does not stop the rest.
Result<void> explain_each(const ExplainRequest& request,
                          const std::function<std::optional<std::string_view>()>& next,
                          const std::function<void(Result<ExplainReport>)>& on_answer,
                          const Control& control = {});

std::string to_json(const ExplainReport& report);

/// What stands in a batch for a line that could not be answered. `line` counts from 1.
std::string to_json(const Error& error, std::uint64_t line);

}  // namespace noughts::api
