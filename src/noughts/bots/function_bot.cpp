#include "noughts/bots/function_bot.hpp"

#include <fmt/core.h>

#include <mutex>

#include "noughts/bots/probe.hpp"
#include "noughts/notation/text.hpp"

namespace noughts {
namespace {

// Probes once, for all the players of one function.
class Function {
 public:
  Function(Source source, BotOptions options)
      : source_(std::move(source)), options_(std::move(options)) {}

  [[nodiscard]] const Source& source() const { return source_; }
  [[nodiscard]] const BotOptions& options() const { return options_; }

  OrFault<Finding> finding() {
    const std::scoped_lock lock(mutex_);
    if (!finding_) {
      // In a process of its own, so that the puzzles leave no trace in a bot that keeps state.
      Loader loader(source_, options_);
      finding_ = find_convention(loader, source_, options_);
    }
    return *finding_;
  }

  std::string describe() {
    const std::scoped_lock lock(mutex_);
    if (!finding_ || !*finding_) return "";
    const auto& [convention, doubtful] = **finding_;
    const bool warn = doubtful && !source_.is_expression();
    return convention.describe(source_) +
           (warn ? ". It played poorly in every convention tried; if this one is wrong, write the "
                   "call as FILE:EXPRESSION"
                 : "");
  }

 private:
  Source source_;
  BotOptions options_;
  std::mutex mutex_;
  std::optional<OrFault<Finding>> finding_;
};

class FunctionPlayer final : public Player {
 public:
  explicit FunctionPlayer(std::shared_ptr<Function> function)
      : function_(std::move(function)), loader_(function_->source(), function_->options()) {}

  bool get_ready() override { return function_->finding() && loader_.load(); }

  OrFault<Cell> move(const Game& game, Rng& /*rng*/) override {
    const OrFault<Finding> finding = function_->finding();
    if (!finding) return tl::unexpected(finding.error());
    const auto& [question, decoder] = finding->convention;
    const OrFault<Reply> reply = loader_.call(question.request(game.geometry(), game.position()),
                                              function_->options().move_time);
    Channel& channel = loader_.channel();
    if (!reply) {
      return channel.is_open() ? channel.fail(reply.error().kind, reply.error().message)
                               : tl::unexpected(reply.error());
    }

    const std::optional cell = decoder.decode(*reply, question, game.geometry());
    if (cell && !contains(game.position().taken(), *cell)) return *cell;
    const std::string cause = cell ? fmt::format("cell {} is taken", *cell) : "that is no move";
    return channel.fail(Fault::Kind::illegal_move,
                        fmt::format("answered {}, but {}", quoted_excerpt(reply->text), cause));
  }

 private:
  std::shared_ptr<Function> function_;
  Loader loader_;
};

}  // namespace

Bot function_bot(const Source& source, const BotOptions& options) {
  auto function = std::make_shared<Function>(source, options);
  return {.make_player = [function] { return std::make_unique<FunctionPlayer>(function); },
          .convention = [function] { return function->describe(); }};
}

}  // namespace noughts
