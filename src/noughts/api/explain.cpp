#include "noughts/api/explain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "noughts/api/detail/entrants.hpp"
#include "noughts/api/detail/pasted.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/match/seat.hpp"
#include "noughts/notation/faults.hpp"
#include "noughts/notation/read/moves.hpp"
#include "noughts/search/analyser.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts::api {
namespace {

class Explainer {
 public:
  Explainer(const ExplainRequest& request, const Control& control)
      : request_(request),
        control_(control),
        options_{.geometry = request.board, .base = request.base},
        entrant_(entrant_for(request.player, request.board, request.bots, control.stop)),
        player_(entrant_.make_player()),
        seed_(seed_or_fresh(request.seed)),
        analyser_(request.board, control.stop) {
    if (request.base.value_or(0) != 0 && request.base != 1) refuse("cells count from 0 or from 1");
  }

  ExplainReport explain(std::optional<std::string_view> position) {
    throw_if_stopped(control_.stop);
    const MoveList list =
        request_.moves ? require(read_moves(*request_.moves, options_)) : MoveList{};
    Reading reading = position ? require(read_position(*position, options_)) : Reading{};
    reading.guesses.insert(reading.guesses.end(), list.guesses.begin(), list.guesses.end());
    const bool level = count(reading.marks.x) == count(reading.marks.o);
    std::vector guesses = guesses_of(reading.guesses);
    const Result<Setup> start = set_up_noting(
        request_.board, reading, level && !request_.first ? list.first : request_.first, guesses);
    ExplainReport report{.board = request_.board,
                         .marks = reading.marks,
                         .guesses = std::move(guesses),
                         .setup = start,
                         .player = entrant_.name};
    if (!start) return report;
    if (request_.moves) {
      report.moves = review(list, *report.setup);
      report.marks = report.setup->marks();
    }
    if (request_.board.status(report.setup->position) == Status::ongoing) {
      report.appraisal = analyser_.appraise(report.setup->position);
      report.choice = entrant_.policy
                          ? checked_choice(*entrant_.policy, report.setup->position)
                          : Choice{{.cell = ask(start->position, list.cells, report.guesses)}};
    }
    return report;
  }

 private:
  // Plays the moves on `setup`.
  std::vector<ReviewedMove> review(const MoveList& list, Setup& setup) {
    if (list.first.value_or(setup.to_move()) != setup.to_move()) {
      refuse(fmt::format("move 1 is marked {}, but it is {}'s turn", letter(other(setup.to_move())),
                         letter(setup.to_move())));
    }
    std::vector<ReviewedMove> moves;
    for (const Cell cell : list.cells) {
      if (const Result<void> legal = check_move(request_.board, setup.position, cell); !legal) {
        refuse(fmt::format("move {} ({} at {}) is illegal: {}", moves.size() + 1,
                           letter(setup.to_move()), cell, legal.error().message));
      }
      moves.push_back({.before = setup, .cell = cell});
      setup.position = setup.position.after(cell);
    }
    // Backwards, because once a position is out of reach so are those before it.
    for (std::size_t done = 0; done < moves.size(); ++done) {
      control_.report({"move", done, moves.size()});
      ReviewedMove& move = moves[moves.size() - 1 - done];
      Result<Appraisal> appraisal = analyser_.appraise(move.before.position);
      if (!appraisal) break;
      move.appraisal = std::move(*appraisal);
    }
    return moves;
  }

  Cell ask(Position start, const std::vector<Cell>& moves, std::vector<Guess>& guesses) {
    Game game = game_leading_to(request_.board, start);
    if (start.plies() > 2 && player_->move_depends() != Player::Depends::on_position &&
        !entrant_.book) {
      guesses.push_back({fmt::format("the player sees the order of the moves, and was shown {}",
                                     fmt::join(game.record().moves(), " "))});
    }
    for (const Cell cell : moves) game.play_legal(cell);
    Rng rng(seed_);
    seat_.leave_game();
    const OrFault<Cell> cell = seat_.take_turn(game, rng);
    throw_if_stopped(control_.stop);
    if (!cell) throw Failure(error_of(entrant_.name, cell.error(), game));
    return *cell;
  }

  const ExplainRequest& request_;
  const Control& control_;
  ReadOptions options_;
  Entrant entrant_;
  std::unique_ptr<Player> player_;
  Seat seat_{*player_};
  std::uint64_t seed_;
  Analyser analyser_;
};

}  // namespace

Result<ExplainReport> explain(const ExplainRequest& request, const Control& control) {
  return attempt([&] { return Explainer(request, control).explain(request.position); });
}

Result<void> explain_each(const ExplainRequest& request,
                          const std::function<std::optional<std::string_view>()>& next,
                          const std::function<void(Result<ExplainReport>)>& on_answer,
                          const Control& control) {
  return attempt([&] {
    Explainer explainer(request, control);
    while (const std::optional position = next()) {
      Result<ExplainReport> answer = attempt([&] { return explainer.explain(position); });
      throw_if_stopped(control.stop);
      on_answer(std::move(answer));
    }
    throw_if_stopped(control.stop);
  });
}

}  // namespace noughts::api
