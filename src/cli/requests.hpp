#pragma once

#include "cli/arguments.hpp"
#include "noughts/api/check.hpp"
#include "noughts/api/explain/any_board.hpp"
#include "noughts/api/grade.hpp"
#include "noughts/api/match.hpp"
#include "noughts/api/odds.hpp"
#include "noughts/api/output/mark_sheets.hpp"
#include "noughts/api/solve.hpp"
#include "noughts/api/tournament.hpp"

/// Turns a command's options into its verb's request, for the command and the Python package alike.
/// Bad options are thrown as a Failure. A position or a list of moves is passed on as typed, so the
/// caller must handle `-` for standard input.
namespace noughts::cli {

api::CheckRequest check_request(const Arguments& arguments);
api::AnyExplainRequest explain_request(const Arguments& arguments);
api::GradeRequest grade_request(const Arguments& arguments);
api::MatchRequest match_request(const Arguments& arguments);
api::OddsRequest odds_request(const Arguments& arguments);
api::SolveRequest solve_request(const Arguments& arguments);
api::TournamentRequest tournament_request(const Arguments& arguments);

/// Refuses files that must not be written.
api::MarkSheets::Paths sheet_paths(const Arguments& arguments);

}  // namespace noughts::cli
