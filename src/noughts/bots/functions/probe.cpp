#include "noughts/bots/functions/probe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "noughts/base/text.hpp"
#include "noughts/bots/functions/puzzles.hpp"
#include "noughts/notation/print.hpp"

namespace noughts {
namespace {

// A wrong guess can send a bot into an endless search for a free cell, so after one long wait the
// others are short, unless the bot has shown that it is slow.
constexpr Seconds first_patience{3};
constexpr Seconds least_patience{0.3};
// No new convention is begun after this long on one set of puzzles.
constexpr Seconds time_to_search{20};

// Fewer is better, and illegal moves weigh first.
struct Misses {
  std::size_t illegal = 0;
  std::size_t poor = 0;

  auto operator<=>(const Misses&) const = default;
};

class Prober {
 public:
  Prober(Loader& loader, const BotOptions& options) : loader_(loader), options_(options) {}

  // `tolerated` is how many illegal answers still count as a fit, since the bot may have a bug.
  std::optional<Finding> best_fit(const std::vector<Call>& calls,
                                  const std::vector<Puzzle>& puzzles, std::size_t tolerated,
                                  bool fresh_start) {
    std::optional<Finding> best;
    Misses to_beat{.illegal = tolerated + 1};
    const Deadline enough = deadline_after(time_to_search);
    for (const Call& call : calls) {
      if (to_beat == Misses{} || Clock::now() > enough || options_.stop.stop_requested()) break;
      if (is_hopeless(call, best.has_value())) continue;
      if (const std::optional found = try_call(call, puzzles, to_beat, fresh_start)) {
        to_beat = found->first;
        best = {{call, found->second}, 3 * (to_beat.illegal + to_beat.poor) > puzzles.size()};
      }
    }
    return best;
  }

  // The calls that timed out, to be asked again with all the time that a move may take.
  std::vector<Call> take_slow_calls() {
    patience_ = options_.move_time;
    hanging_.clear();
    slow_.resize(std::min<std::size_t>(slow_.size(), options_.move_time > first_patience ? 1 : 0));
    return std::exchange(slow_, {});
  }

  // Of all that went wrong, what says most about the bot.
  [[nodiscard]] Fault telling_fault() const { return telling_; }

 private:
  using Layout = std::pair<std::string_view, Call::Shape>;

  [[nodiscard]] bool is_hopeless(const Call& call, bool have_fit) const {
    return std::ranges::any_of(hanging_, [&](const Layout& layout) {
      return layout.first == call.alphabet.free &&
             (have_fit ||
              (layout.second == Call::Shape::nested) == (call.shape == Call::Shape::nested));
    });
  }

  // Gives up as soon as no decoder can do better than `to_beat`.
  std::optional<std::pair<Misses, Decoder>> try_call(const Call& call,
                                                     const std::vector<Puzzle>& puzzles,
                                                     Misses to_beat, bool fresh_start) {
    constexpr std::size_t bad_start = 3;
    std::vector<Misses> misses(decoders_.size());
    for (std::size_t asked = 1; asked <= puzzles.size(); ++asked) {
      const auto& [position, good_moves] = puzzles[asked - 1];
      if (fresh_start) loader_.channel().close();
      const OrFault<Reply> reply = ask(call, position);
      for (std::size_t index = 0; index < decoders_.size(); ++index) {
        const std::optional cell =
            reply ? decoders_[index].decode(*reply, call, options_.geometry) : std::nullopt;
        if (!cell || contains(position.taken(), *cell)) {
          ++misses[index].illegal;
        } else if (!contains(good_moves, *cell)) {
          ++misses[index].poor;
        }
      }
      const Misses fewest = std::ranges::min(misses);
      const bool hung = !reply && reply.error().kind == Fault::Kind::timeout;
      const bool never_legal = fewest.illegal == asked && (asked == bad_start || hung);
      if (never_legal && hung) {
        hanging_.emplace(call.alphabet.free, call.shape);
        slow_.push_back(call);
      }
      if (fewest >= to_beat || never_legal) return std::nullopt;
    }
    const auto fewest = std::ranges::min_element(misses);
    return std::pair(*fewest, decoders_[fewest - misses.begin()]);
  }

  OrFault<Reply> ask(const Call& call, Position position) {
    if (const OrFault<Signature> loaded = loader_.load(); !loaded)
      return tl::unexpected(loaded.error());
    const Deadline start = Clock::now();
    OrFault<Reply> reply = loader_.call(call.request(options_.geometry, position),
                                        std::min(patience_, options_.move_time));
    const std::string where = "at " + to_text(options_.geometry, position) + " it ";
    if (reply) {
      slowest_ = std::max<Seconds>(slowest_, Clock::now() - start);
      patience_ = std::max(patience_, 4 * slowest_);
      if (telling_.kind != Fault::Kind::illegal_move) {
        telling_ = {.kind = Fault::Kind::illegal_move,
                    .message = where + "answered " + quoted_excerpt(reply->text)};
      }
      return reply;
    }
    const Fault& trouble = reply.error();
    if (trouble.kind == Fault::Kind::timeout) patience_ = std::max(least_patience, 4 * slowest_);
    if (telling_.message.empty() ||
        (trouble.kind == Fault::Kind::timeout && telling_.kind == Fault::Kind::crash)) {
      telling_ = loader_.channel().is_open()
                     ? loader_.channel().fail(trouble.kind, trouble.message).value()
                     : trouble;
      telling_.message = where + trouble.message;
    }
    return reply;
  }

  Loader& loader_;
  const BotOptions& options_;
  std::vector<Decoder> decoders_ = possible_decoders();
  Seconds patience_ = first_patience;
  Seconds slowest_{0};
  std::set<Layout> hanging_;
  std::vector<Call> slow_;
  Fault telling_;
};

}  // namespace

OrFault<Finding> find_convention(Loader& loader, const Source& source, const BotOptions& options) {
  const OrFault<Signature> signature = loader.load();
  if (!signature) return tl::unexpected(signature.error());
  const std::string cure = fmt::format(
      "write the call yourself as 'FILE:{}(...)', from the names board, cells, state, position, "
      "free, depth, mark, opponent and player",
      source.entry);
  const std::vector calls = possible_calls(source, *signature);
  if (calls.empty()) {
    return loader.channel().fail(
        Fault::Kind::crash, fmt::format("no calling convention fits a function of {} arguments; {}",
                                        signature->least_arguments, cure));
  }

  Prober prober(loader, options);
  const std::vector late = late_puzzles(options.geometry);
  std::optional found = prober.best_fit(calls, late, late.size() / 3, false);
  if (!found)
    found = prober.best_fit(calls, opening_puzzles(options.geometry), 0, options.whole_games);
  if (!found) found = prober.best_fit(prober.take_slow_calls(), late, 0, false);
  if (found) return *found;

  Fault trouble = prober.telling_fault();
  if (trouble.kind == Fault::Kind::timeout) {
    trouble.message += ", nor in any other convention";
    return tl::unexpected(trouble);
  }
  trouble.message = source.is_expression()
                        ? "the expression gives no legal moves: " + trouble.message
                        : fmt::format("no calling convention fits: {}; {}", trouble.message, cure);
  return tl::unexpected(trouble);
}

}  // namespace noughts
