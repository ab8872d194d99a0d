#include "noughts/api/explain_ultimate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "noughts/api/entrants.hpp"
#include "noughts/api/explain/pasted.hpp"
#include "noughts/api/explain/ultimate_judge.hpp"
#include "noughts/api/report/json_parts.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/any_game.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/read/games.hpp"
#include "noughts/notation/ultimate.hpp"
#include "noughts/os/decoding.hpp"
#include "noughts/search/ultimate/history.hpp"

namespace noughts::api {
namespace {

// The positions with the written marks that may be legal, and whether each surely is. Fails if
// none.
Result<std::vector<std::pair<ultimate::Position, bool>>> candidates_for(
    const Ultimate& rules, const ultimate::WrittenPosition& written) {
  std::vector<std::pair<ultimate::Position, bool>> candidates;
  Result<void> legal = check_marks(written);
  if (!legal) return tl::unexpected(legal.error());
  for (int target = 0; target <= ultimate::Position::anywhere; ++target) {
    const ultimate::Position position(written.marks, target);
    const bool is_over = rules.status(position) != Status::ongoing;
    if (written.target && !is_over ? written.target != target : position.target() != target)
      continue;
    const Result<std::optional<ultimate::Game>> history = find_history(rules, position);
    if (!history) legal = tl::unexpected(history.error());
    if (history) candidates.emplace_back(position, history->has_value());
    if (history && *history && is_over) return {{candidates.back()}};
    if (history && is_over) candidates.resize(1);
  }
  if (!candidates.empty()) return candidates;
  return failure(written.target && !legal ? legal.error().message
                                          : "no order of moves leads to it");
}

UltimateReport start_at(const Ultimate& rules, const ultimate::WrittenPosition& written) {
  const auto candidates = candidates_for(rules, written);
  if (!candidates) return {.marks = written.marks, .game = tl::unexpected(candidates.error())};
  const auto& [position, is_sure] = candidates->front();
  UltimateReport report{.game = ultimate::Game(rules, position), .is_surely_legal = is_sure};
  if (candidates->size() > 1) {
    std::vector<std::string> targets;
    for (const auto& candidate : *candidates)
      targets.push_back(to_text(candidate.first).substr(84));
    refuse(fmt::format("write after the cells which small board {} must play in: {}{}",
                       letter(position.to_move()), fmt::join(targets, " or "),
                       targets.back() == "-" ? " for any" : ""));
  }
  if (!is_sure)
    report.guesses.push_back({"took it to be legal, though no game that reaches it was found"});
  return report;
}

// The game that a log shows, if each board adds at most one move for each side.
std::optional<ultimate::Game> game_of_log(const Ultimate& rules, const BoardLog& log) {
  ultimate::Game game(rules);
  WrittenMarks shown;
  for (const WrittenMarks& marks : log.boards) {
    while (shown != marks) {
      const Mark mover = game.position().to_move();
      const CellSet added = marks.of(mover) & ~shown.of(mover);
      if (added.count() != 1 || !game.play(lowest(added))) return std::nullopt;
      shown.of(mover) |= added;
    }
  }
  return game;
}

// The game that the text of a position gives, which may be a board, a log of boards or moves.
UltimateReport read_start(const UltimateRequest& request) {
  if (!request.position) return {.game = ultimate::Game(request.rules)};
  // Records count from 0 whatever the base of other moves.
  const int base = trimmed(*request.position).starts_with('{') ? 0 : request.base;
  const std::vector games = require(read_games({request.position}, {request.rules, base}));
  if (games.size() > 1)
    refuse(fmt::format("there are {} games here; give one alone", games.size()));
  const auto& [board, log, moves] = games.front();
  const bool is_log = log.boards.size() > 1;
  const std::optional logged = is_log ? game_of_log(request.rules, log) : std::nullopt;
  UltimateReport report = logged ? UltimateReport{.game = *logged}
                                 : start_at(request.rules, ultimate::last_position_of(log));
  std::vector guesses = log.guesses;
  if (is_log && !logged) {
    guesses.emplace_back(
        "did not judge the moves: the boards do not show each one, in a legal order");
  }
  if (moves && report.game) {
    report.game = *require(play_moves(*report.game, *moves)).ultimate();
    add_guesses(guesses, moves->guesses);
  }
  std::ranges::move(guesses_of(guesses), std::back_inserter(report.guesses));
  return report;
}

// Whether what was given as moves is really a board, or a log of boards.
bool has_boards_for_moves(const UltimateRequest& request) {
  if (request.position || !request.moves) return false;
  const auto games = read_games({.moves = request.moves}, {request.rules, request.base});
  return games && !games->front().log.boards.back().empty();
}

UltimateReport explained(UltimateRequest request, const Control& control) {
  if (request.position) request.position = decoded(*request.position);
  if (request.moves) request.moves = decoded(*request.moves);
  if (request.base != 0 && request.base != 1) refuse("cells count from 0 or from 1");
  if (request.think) checked_time(*request.think);
  if (has_boards_for_moves(request)) std::swap(request.position, request.moves);
  UltimateReport report = read_start(request);
  if (!report.game) return report;
  if (request.moves) {
    std::vector<std::string> guesses;
    report.game =
        *require(read_cell_list(*request.moves, *report.game, request.base, &guesses)).ultimate();
    std::ranges::move(guesses_of(guesses), std::back_inserter(report.guesses));
  }
  const ultimate::Game& game = *report.game;
  report.marks = game.position().marks();
  UltimateJudge judge(request.rules, control.stop);
  if (!game.over()) {
    report.moves = judge.appraise(game.position(), request.think);
    report.value = value_of(report.moves);
  }
  if (request.moves || !game.record().moves().empty())
    std::tie(report.mistakes, report.judged_from) = judge.review(game);
  return report;
}

void add_worth(Json& json, std::optional<Value> value, double estimate) {
  json["value"] = value ? name_of(*value) : "unknown";
  if (!value) json["estimate"] = std::round(1000 * estimate) / 1000;
}

}  // namespace

Result<UltimateReport> explain_ultimate(const UltimateRequest& request, const Control& control) {
  return attempt([&] { return explained(request, control); });
}

std::string to_json(const UltimateReport& report) {
  Json json{{"position", ultimate::to_text(report.marks)},
            {"status", report.game ? name_of(report.game->status()) : "impossible"}};
  if (!report.game) json["reason"] = report.game.error().message;
  if (!report.moves.empty()) {
    const ultimate::Position position = report.game->position();
    json["to_move"] = key_of(position.to_move());
    json["small_board"] =
        position.target() == ultimate::Position::anywhere ? Json() : Json(position.target());
    add_worth(json, report.value, report.moves.front().estimate);
    for (const auto& [cell, value, estimate] : report.moves)
      add_worth(json["moves"].emplace_back(Json{{"cell", cell}}), value, estimate);
  }
  if (report.mistakes) {
    Json& mistakes = json["mistakes"] = Json::array();
    for (const UltimateReport::Mistake& mistake : *report.mistakes) {
      mistakes.push_back({{"ply", mistake.ply},
                          {"cell", mistake.cell},
                          {"mark", key_of(mistake.mark)},
                          {"better", mistake.better},
                          {"reason", describe(mistake)}});
    }
    json["judged_from"] = report.judged_from;
  }
  json["guesses"] = json_of(report.guesses);
  return json_line(json);
}

}  // namespace noughts::api
