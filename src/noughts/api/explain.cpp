#include "noughts/api/explain.hpp"

#include "noughts/api/explain/any_board.hpp"
#include "noughts/api/explain/explainer.hpp"
#include "noughts/api/explain/pasted.hpp"
#include "noughts/api/explain/ultimate_explainer.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/notation/table/batch.hpp"

namespace noughts::api {
namespace {

// The report, or why this one game has none. Only a stop request ends the work on the other games.
template <typename Explainer>
auto try_explaining(Explainer& explainer, const PastedGame& game, const Control& control) {
  auto report = attempt([&] { return explainer.explain(game); });
  throw_if_stopped(control.stop);
  return report;
}

template <typename Explainer>
auto explain_sole_game(const auto& request, const Control& control) {
  return attempt([&] {
    Explainer explainer(request, control);
    return explainer.explain(sole_game(explainer.read()));
  });
}

template <typename Explainer>
Result<void> explain_games(const auto& request, const auto& on_answer, const Control& control) {
  return attempt([&] {
    Explainer explainer(request, control);
    const std::vector<PastedGame> games = explainer.read();
    // A player that cannot start fails the whole call, and not each game in turn.
    explainer.prepare(games.front().board);
    for (const PastedGame& game : games)
      on_answer(try_explaining(explainer, game, control), games.size());
  });
}

template <typename Explainer>
Result<void> explain_rows(const auto& request, const ByteSource& next_bytes, const auto& on_answer,
                          const auto& on_skipped, const Control& control) {
  return attempt([&] {
    Explainer explainer(request, control);
    explainer.prepare(explainer.settings().board);
    table::BatchReader reader(next_bytes, explainer.settings());
    while (const std::optional entry = reader.next()) {
      throw_if_stopped(control.stop);
      if (const auto* game = std::get_if<Result<PastedGame>>(&entry->read)) {
        on_answer(
            *game ? try_explaining(explainer, **game, control) : tl::unexpected(game->error()),
            entry->line);
      } else {
        on_skipped(std::get<table::BatchReader::Skipped>(entry->read).kind, entry->line);
      }
    }
    throw_if_stopped(control.stop);
  });
}

}  // namespace

int ExplainReport::ply_of(const ReviewedMove& move) const {
  const int earlier = is_log || !moves ? 0 : moves->front().before.position.plies();
  return move.before.position.plies() - earlier + 1;
}

Result<ExplainReport> explain(const ExplainRequest& request, const Control& control) {
  return explain_sole_game<PlainExplainer>(request, control);
}

Result<UltimateReport> explain_ultimate(const UltimateRequest& request, const Control& control) {
  return explain_sole_game<UltimateExplainer>(request, control);
}

Result<void> explain_all(const ExplainRequest& request,
                         const std::function<void(Result<ExplainReport>, std::size_t)>& on_answer,
                         const Control& control) {
  return explain_games<PlainExplainer>(request, on_answer, control);
}

Result<void> explain_all(const UltimateRequest& request,
                         const std::function<void(Result<UltimateReport>, std::size_t)>& on_answer,
                         const Control& control) {
  return explain_games<UltimateExplainer>(request, on_answer, control);
}

Result<void> explain_batch(
    const ExplainRequest& request, const std::function<std::string_view()>& next_bytes,
    const std::function<void(Result<ExplainReport>, std::uint64_t)>& on_answer,
    const std::function<void(std::string_view, std::uint64_t)>& on_skipped,
    const Control& control) {
  return explain_rows<PlainExplainer>(request, next_bytes, on_answer, on_skipped, control);
}

Result<void> explain_batch(
    const UltimateRequest& request, const std::function<std::string_view()>& next_bytes,
    const std::function<void(Result<UltimateReport>, std::uint64_t)>& on_answer,
    const std::function<void(std::string_view, std::uint64_t)>& on_skipped,
    const Control& control) {
  return explain_rows<UltimateExplainer>(request, next_bytes, on_answer, on_skipped, control);
}

}  // namespace noughts::api
