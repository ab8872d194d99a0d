#include "noughts/bots/functions/function_bot.hpp"

#include <fmt/format.h>

#include <filesystem>
#include <mutex>

#include "noughts/base/text.hpp"
#include "noughts/bots/functions/probe.hpp"
#include "noughts/bots/process/command_words.hpp"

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

  [[nodiscard]] Depends move_depends() const override { return Depends::on_position; }

  bool get_ready() override { return function_->finding() && loader_.load(); }

  OrFault<Cell> move(const Game& game, Rng& /*rng*/) override {
    const OrFault<Finding> finding = function_->finding();
    if (!finding) return tl::unexpected(finding.error());
    const auto& [call, decoder] = finding->convention;
    const OrFault<Reply> reply = loader_.call(call.request(game.geometry(), game.position()),
                                              function_->options().move_time);
    Channel& channel = loader_.channel();
    if (!reply) {
      return channel.is_open() ? channel.fail(reply.error().kind, reply.error().message)
                               : tl::unexpected(reply.error());
    }

    const std::optional cell = decoder.decode(*reply, call, game.geometry());
    if (cell && !contains(game.position().taken(), *cell)) return *cell;
    const std::string cause = cell ? fmt::format("cell {} is taken", *cell) : "that is no move";
    return channel.fail(Fault::Kind::illegal_move,
                        fmt::format("answered {}, but {}", quoted_excerpt(reply->text), cause));
  }

 private:
  std::shared_ptr<Function> function_;
  Loader loader_;
};

// A path and an expression may both hold colons, so the part before one must look like a source
// file, and had better exist.
std::optional<std::string_view> file_in(std::string_view name) {
  std::optional<std::string_view> first;
  for (std::size_t end = 0; end <= name.size(); ++end) {
    const std::string_view file = name.substr(0, end);
    if ((end < name.size() && name[end] != ':') || language_of(file) == nullptr) continue;
    if (is_file(file)) return file;
    if (!first) first = file;
  }
  return first;
}

}  // namespace

bool names_a_function(std::string_view name) { return file_in(name).has_value(); }

Result<Bot> function_bot(std::string_view name, const BotOptions& options) {
  const std::optional file = file_in(name);
  if (!file) return failure(fmt::format("'{}' names no source file", name));
  if (!is_file(*file)) return failure(fmt::format("there is no file '{}'", *file));
  const std::string_view entry = trimmed(name.substr(std::min(file->size() + 1, name.size())));
  if (entry.empty())
    return failure(fmt::format("name the function too, such as {}:minimax", *file));
  const Language& language = *language_of(*file);
  if (!can_run(std::string(language.interpreter))) {
    return failure(
        fmt::format("'{}' needs {}, which is not installed", *file, language.interpreter));
  }
  auto function = std::make_shared<Function>(Source{.language = &language,
                                                    .file = std::filesystem::absolute(*file),
                                                    .entry = std::string(entry)},
                                             options);
  return Bot{.make_player = [function] { return std::make_unique<FunctionPlayer>(function); },
             .convention = [function] { return function->describe(); }};
}

}  // namespace noughts
