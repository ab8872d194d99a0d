#include "noughts/api/explain.hpp"

#include <fmt/format.h>

#include "noughts/api/explain/explainer.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/notation/table/batch.hpp"
#include "noughts/os/decoding.hpp"

namespace noughts::api {
namespace {

// Keeps an Explainer, and with it the player, for as long as the board stays the same.
class Session {
 public:
  Session(const ExplainRequest& request, const Control& control)
      : request_(request), control_(control) {
    if (request.base.value_or(0) != 0 && request.base != 1) refuse("cells count from 0 or from 1");
    if (request.side && !request.against)
      refuse("a side is named only for moves against a player", Error::Remedy::against);
  }

  [[nodiscard]] ReadOptions options() const { return {request_.board, request_.base}; }

  [[nodiscard]] std::vector<PastedGame> read(std::optional<std::string_view> position) const {
    const auto text_of = [](std::optional<std::string_view> bytes) {
      return bytes ? std::optional(decoded(*bytes)) : std::nullopt;
    };
    return require(read_games(
        {text_of(position), text_of(request_.moves), request_.against.has_value()}, options()));
  }

  Explainer& on(const Geometry& board) {
    if (!explainer_ || explainer_->board() != board)
      explainer_ = std::make_unique<Explainer>(request_, board, control_);
    return *explainer_;
  }

  ExplainReport explain_one(std::optional<std::string_view> position) {
    const std::vector games = read(position);
    if (games.size() > 1)
      refuse(fmt::format("there are {} games here; give one alone", games.size()));
    return on(*games[0].board.plain()).explain(games[0]);
  }

  // A game that fails does not end the work, as a stop does.
  Result<ExplainReport> answer(const std::function<ExplainReport()>& work) const {
    Result<ExplainReport> result = attempt(work);
    throw_if_stopped(control_.stop);
    return result;
  }

  Result<ExplainReport> answer(const PastedGame& game) {
    return answer([&] { return on(*game.board.plain()).explain(game); });
  }

 private:
  const ExplainRequest& request_;
  const Control& control_;
  std::unique_ptr<Explainer> explainer_;
};

}  // namespace

int ExplainReport::ply_of(const ReviewedMove& move) const {
  const int earlier = is_log || !moves ? 0 : moves->front().before.position.plies();
  return move.before.position.plies() - earlier + 1;
}

Result<ExplainReport> explain(const ExplainRequest& request, const Control& control) {
  return attempt([&] { return Session(request, control).explain_one(request.position); });
}

Result<void> explain_all(const ExplainRequest& request,
                         const std::function<void(Result<ExplainReport>, std::size_t)>& on_answer,
                         const Control& control) {
  return attempt([&] {
    Session session(request, control);
    const std::vector games = session.read(request.position);
    session.on(*games[0].board.plain());
    for (const PastedGame& game : games) on_answer(session.answer(game), games.size());
  });
}

Result<void> explain_batch(
    const ExplainRequest& request, const std::function<std::string_view()>& next_bytes,
    const std::function<void(Result<ExplainReport>, std::uint64_t)>& on_answer,
    const std::function<void(std::string_view, std::uint64_t)>& on_skipped,
    const Control& control) {
  return attempt([&] {
    Session session(request, control);
    session.on(request.board);
    table::BatchReader reader(next_bytes, session.options());
    while (const std::optional entry = reader.next()) {
      throw_if_stopped(control.stop);
      if (const auto* game = std::get_if<Result<PastedGame>>(&entry->read)) {
        on_answer(*game ? session.answer(**game) : tl::unexpected(game->error()), entry->line);
      } else {
        on_skipped(std::get<table::BatchReader::Skipped>(entry->read).kind, entry->line);
      }
    }
    throw_if_stopped(control.stop);
  });
}

}  // namespace noughts::api
