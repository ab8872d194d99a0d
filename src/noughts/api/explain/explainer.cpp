#include "noughts/api/explain/explainer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "noughts/api/entrants.hpp"
#include "noughts/api/explain/pasted.hpp"
#include "noughts/api/explain/replies.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/faults.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/os/decoding.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts::api {
namespace {

// The one or two moves from `before` to `after`. Empty if there are more, or they are out of turn.
std::vector<ReviewedMove> moves_between(const Geometry& board, Setup before, Marks after) {
  std::vector<ReviewedMove> moves;
  while (before.marks() != after) {
    const Cells added = after.of(before.to_move()) & ~before.position.mover;
    if (count(added) != 1 || !check_move(board, before.position, lowest(added))) return {};
    moves.push_back({.before = before, .cell = lowest(added)});
    before.position = before.position.after(lowest(added));
  }
  return moves;
}

// The moves that lead from each board of `log` to the next. A gap that does not show them gets a
// note.
std::vector<ReviewedMove> moves_of_log(const Geometry& board, const BoardLog& log, Mark first,
                                       std::vector<Guess>& guesses) {
  std::vector<ReviewedMove> moves;
  Marks last;
  for (const WrittenMarks& written : log.boards) {
    const Marks marks = written.plain();
    if (marks == last) continue;
    const Result<Setup> before = set_up(board, last, first);
    const std::vector step =
        before ? moves_between(board, *before, marks) : std::vector<ReviewedMove>();
    moves.insert(moves.end(), step.begin(), step.end());
    if (step.empty()) {
      const bool take_turns = before && set_up(board, marks, first);
      guesses.push_back({fmt::format(
          "did not judge the moves from {} to {}: {}", to_text(board, last), to_text(board, marks),
          take_turns ? "their order is not shown" : "the sides do not take turns")});
    }
    last = marks;
  }
  return moves;
}

// Plays `list` on `setup`, and adds each move to `moves`.
void add_moves(const Geometry& board, const MoveList& list, Setup& setup,
               std::vector<ReviewedMove>& moves) {
  if (list.first.value_or(setup.to_move()) != setup.to_move()) {
    refuse(fmt::format("move 1 is marked {}, but it is {}'s turn", letter(other(setup.to_move())),
                       letter(setup.to_move())));
  }
  for (std::size_t index = 0; index < list.cells.size(); ++index) {
    const Cell cell = list.cells[index];
    if (const Result<void> legal = check_move(board, setup.position, cell); !legal) {
      const bool is_taken = contains(setup.position.taken(), cell);
      refuse(fmt::format("move {} ({} at {}) is illegal: {}", index + 1, letter(setup.to_move()),
                         list.numbering.name(cell),
                         is_taken ? fmt::format("cell {} is taken", list.numbering.name(cell))
                                  : legal.error().message));
    }
    moves.push_back({.before = setup, .cell = cell});
    setup.position = setup.position.after(cell);
  }
}

}  // namespace

BoardExplainer::BoardExplainer(const ExplainRequest& request, const Geometry& board,
                               const Control& control)
    : request_(request),
      control_(control),
      board_(board),
      entrant_(entrant_for(request.player, board, request.bots, control.stop)),
      player_(entrant_.make_player()),
      seed_(seed_or_fresh(request.seed)),
      analyser_(board, control.stop) {
  if (request.against) opponent_ = entrant_for(*request.against, board, request.bots, control.stop);
}

ExplainReport BoardExplainer::explain(const PastedGame& game) {
  throw_if_stopped(control_.stop);
  std::vector<Guess> guesses;
  report_guesses(game.log.guesses, guesses);
  if (game.moves) report_guesses(game.moves->guesses, guesses);
  if (game.moves && game.moves->is_bare && game.moves->cells.size() > 1)
    guesses.push_back({"read the moves as both sides', in turn", Error::Remedy::against});
  Result<Setup> setup = start_of(game, guesses);
  const Numbering& numbering =
      game.moves && !game.log.numbering.is_known() ? game.moves->numbering : game.log.numbering;
  ExplainReport report{
      .board = board_,
      .marks = game.log.boards.back().plain(),
      .guesses = std::move(guesses),
      .setup = std::move(setup),
      .player = entrant_.name,
      .numbering = numbering.counts_from_zero() ? Numbering::Names() : numbering.names(),
      .is_log = game.log.boards.size() > 1};
  if (!report.setup) return report;

  std::vector<ReviewedMove> moves;
  if (report.is_log) moves = moves_of_log(board_, game.log, report.setup->first, report.guesses);
  if (opponent_ && !game.moves)
    refuse("to fill in a player's replies, give one side's moves in the order played");
  if (game.moves) {
    MoveList list = *game.moves;
    if (opponent_) {
      const Mark own = request_.side.value_or(list.first.value_or(report.setup->to_move()));
      list = with_replies(list, own, *opponent_, {board_, *report.setup, seed_, control_.stop},
                          report.guesses);
    }
    add_moves(board_, list, *report.setup, moves);
    report.marks = report.setup->marks();
  }
  if (game.moves || report.is_log) {
    judge(moves);
    report.moves = std::move(moves);
  }
  if (board_.status(report.setup->position) == Status::ongoing) {
    report.appraisal = analyser_.appraise(report.setup->position);
    report.choice = entrant_.policy ? checked_choice(*entrant_.policy, report.setup->position)
                                    : Choice{{.cell = ask(report, report.guesses)}};
  }
  return report;
}

Result<Setup> BoardExplainer::start_of(const PastedGame& game, std::vector<Guess>& guesses) const {
  const Marks marks = game.log.boards.back().plain();
  std::optional first = request_.first;
  if (!first && count(marks.x) == count(marks.o)) {
    first = opener_of(game.log);
    // The mark on one side's moves does not say who began.
    if (!first && game.moves && !opponent_) first = game.moves->first;
    if (!first && game.moves && !opponent_ && !game.moves->unclear_tag.empty()) {
      refuse(fmt::format("the tag {} gives a mark, but not whether it moved first; say which did",
                         quoted_excerpt(game.moves->unclear_tag)),
             Error::Remedy::first);
    }
  }
  return set_up_pasted(board_, game.log, first, guesses);
}

// Judges from the last move back, because once a position is too hard to solve, so are those before
// it.
void BoardExplainer::judge(std::vector<ReviewedMove>& moves) {
  for (std::size_t done = 0; done < moves.size(); ++done) {
    control_.report({"move", done, moves.size()});
    ReviewedMove& move = moves[moves.size() - 1 - done];
    Result<Appraisal> appraisal = analyser_.appraise(move.before.position);
    if (!appraisal) break;
    move.appraisal = std::move(*appraisal);
  }
}

Cell BoardExplainer::ask(const ExplainReport& report, std::vector<Guess>& guesses) {
  // The last moves, as far back as their order is known.
  Position start = report.setup->position;
  std::vector<Cell> known;
  const std::vector moves = report.moves.value_or(std::vector<ReviewedMove>());
  for (auto move = moves.rbegin();
       move != moves.rend() && move->before.position.after(move->cell) == start; ++move) {
    start = move->before.position;
    known.insert(known.begin(), move->cell);
  }
  Game game = game_leading_to(board_, start);
  if (start.plies() > 2 && player_->move_depends() != Player::Depends::on_position &&
      !entrant_.safe_moves) {
    guesses.push_back({fmt::format("the player sees the order of the moves, and was shown {}",
                                   fmt::join(game.record().moves(), " "))});
  }
  for (const Cell cell : known) game.play_legal(cell);
  Rng rng(seed_);
  seat_.leave_game();
  const OrFault<Cell> cell = seat_.take_turn(game, rng);
  throw_if_stopped(control_.stop);
  if (!cell) throw Failure(error_of(entrant_.name, cell.error(), game));
  return *cell;
}

PlainExplainer::PlainExplainer(const ExplainRequest& request, const Control& control)
    : request_(request), control_(control) {
  require_valid_base(request.base);
  if (request.side && !request.against)
    refuse("a side is named only for moves against a player", Error::Remedy::against);
}

std::vector<PastedGame> PlainExplainer::read() const {
  const auto text_of = [](const std::optional<std::string>& bytes) {
    return bytes ? std::optional(decoded(*bytes)) : std::nullopt;
  };
  return require(read_games(
      {text_of(request_.position), text_of(request_.moves), request_.against.has_value()},
      settings()));
}

BoardExplainer& PlainExplainer::prepare(const AnyBoard& board) {
  if (!current_ || current_->board() != *board.plain())
    current_ = std::make_unique<BoardExplainer>(request_, *board.plain(), control_);
  return *current_;
}

}  // namespace noughts::api
