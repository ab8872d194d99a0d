#include "noughts/api/grade/move_judge.hpp"

namespace noughts::api {

const Result<Cells>& MoveJudge::sound_moves(Position position) {
  if (const auto found = sound_moves_.find(position); found != sound_moves_.end())
    return found->second;
  // Starting again at this size keeps the memory bounded on large boards.
  constexpr std::size_t most_positions = 100'000;
  if (sound_moves_.size() > most_positions) sound_moves_.clear();
  const auto sound = [](const Appraisal& appraisal) {
    return appraisal.cells_worth(appraisal.best().value);
  };
  const bool is_over = geometry_.status(position) != Status::ongoing;
  return sound_moves_[position] = is_over ? Cells{0} : analyser_.appraise(position).map(sound);
}

Result<void> MoveJudge::grade(GradedMove& move, bool is_readable) {
  const Position position = move.before.position;
  const Result<Cells>& best = sound_moves(position);
  move.best = best.value_or(0);
  if (!best) return tl::unexpected(best.error());
  if (!is_readable) {
    move.grade = Grade::unreadable;
  } else if (!move.cell || move.best == 0 || contains(position.taken(), *move.cell)) {
    move.grade = Grade::illegal;
  } else {
    move.grade = contains(move.best, *move.cell) ? Grade::sound : Grade::blunder;
  }
  return {};
}

Result<void> MoveJudge::grade_worst(GradedMove& move, const std::vector<Mention>& mentions) {
  GradedMove tried = move;
  for (const Mention& mention : mentions) {
    tried.cell = mention.cell;
    if (Result<void> judged = grade(tried, true); !judged) return judged;
    if (&mention == mentions.data() || *tried.grade > *move.grade) move = tried;
  }
  return {};
}

}  // namespace noughts::api
