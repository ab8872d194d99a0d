#include "noughts/bots/protocols/ugi_engine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <future>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/match/refereed_game.hpp"

namespace noughts::ugi {
namespace {

// The number that follows `key`, clamped to a range in which it can safely be converted.
std::optional<double> value_after(UgiWords words, std::string_view key) {
  const auto found = std::ranges::find(words, key);
  if (found == words.end() || found + 1 == words.end()) return std::nullopt;
  constexpr double most = 1e12;
  const std::optional number = parse_number<double>(found[1]);
  if (!number) return std::nullopt;
  return *number > 0 ? std::min(*number, most) : 0;
}

// The limits that the arguments of `go` set. The time is cut by a margin, so that the answer
// reaches the manager in time.
Engine::Limits limits_of(UgiWords words, const RefereePosition& shown) {
  const auto time_after = [&](std::string_view key) {
    const std::optional milliseconds = value_after(words, key);
    return milliseconds ? std::optional(Seconds(*milliseconds / 1000)) : std::nullopt;
  };
  const bool is_first_player = shown.to_move() == Mark::x;
  std::optional time = time_after("movetime");
  if (const std::optional clock = time_after(is_first_player ? "p1time" : "p2time")) {
    const Seconds increment = time_after(is_first_player ? "p1inc" : "p2inc").value_or(Seconds(0));
    const Seconds share = share_of_clock(shown.game, *clock, increment);
    time = std::min(time.value_or(share), share);
  }
  Engine::Limits limits;
  if (time) limits.think = safely_within(*time);
  if (const std::optional nodes = value_after(words, "nodes"))
    limits.nodes = static_cast<std::uint64_t>(*nodes);
  constexpr double deepest = 1000;
  if (const std::optional depth = value_after(words, "depth"))
    limits.depth = static_cast<int>(std::min(*depth, deepest));
  if (!limits.nodes && std::ranges::count(words, "infinite") > 0) limits.nodes = UINT64_MAX;
  return limits;
}

// The first limit of `go` that has no number after it.
std::optional<std::string_view> malformed_limit(UgiWords words) {
  for (const std::string_view key :
       {"p1time", "p2time", "p1inc", "p2inc", "movetime", "depth", "nodes"}) {
    if (std::ranges::count(words, key) > 0 && !value_after(words, key)) return key;
  }
  return std::nullopt;
}

LegalMoves moves_in(const AnyGame& game) { return game.over() ? LegalMoves() : game.legal_moves(); }

std::string final_info(std::uint64_t nodes, Seconds taken) {
  const double per_second = taken.count() > 0 ? static_cast<double>(nodes) / taken.count() : 0;
  return fmt::format("info nodes {} time {:.0f} nps {:.0f}\n", nodes, 1000 * taken.count(),
                     per_second);
}

// Answers a manager's commands. Searches and counts run on another thread, so that `stop` and
// `isready` are heard meanwhile. `bestmove` and `response` lines have exactly two words, since
// managers ignore any longer ones.
class UgiEngine {
 public:
  UgiEngine(Engine& engine, const EngineIo& io)
      : engine_(engine),
        io_(io),
        notation_(io.notation),
        shown_(RefereePosition{AnyGame(engine.board())}) {}
  UgiEngine(const UgiEngine&) = delete;
  UgiEngine& operator=(const UgiEngine&) = delete;
  ~UgiEngine() { hurry_.request_stop(); }

  void run() {
    while (const std::optional line = io_.read_line()) {
      const std::vector words = split_words(*line);
      if (words.empty()) continue;
      if (words[0] == "quit") {
        stop_search();
        return;
      }
      handle(words[0], std::span(words).subspan(1));
    }
    finish_search();
  }

 private:
  void handle(std::string_view command, UgiWords arguments) {
    if (command == "isready") {
      io_.write("readyok\n");
    } else if (command == "stop") {
      stop_search();
    } else if (command == "ugi") {
      io_.write("id name noughts\nid author The noughts developers\n" + option_list() + "ugiok\n");
    } else if (command == "options") {
      io_.write(option_list());
    } else if (command == "setoption") {
      set_option(lower_case(fmt::format("{}", fmt::join(arguments, " "))));
    } else if (command == "uginewgame") {
      finish_search();
      engine_.begin_game();
      set_position("startpos");
    } else if (command == "position") {
      set_position(fmt::format("{}", fmt::join(arguments, " ")));
    } else if (command == "moves") {
      if (shown_) {
        set_position(fmt::format("{}{} {}", position_, has(position_, "moves") ? "" : " moves",
                                 fmt::join(arguments, " ")));
      }
    } else if (command == "query") {
      io_.write(
          fmt::format("response {}\n", answer_query(arguments.empty() ? "" : arguments.back())));
    } else if (command == "perft") {
      count_nodes(arguments);
    } else if (command == "split") {
      count_nodes_by_move(arguments);
    } else if (command == "movelist") {
      list_moves();
    } else if (command == "go") {
      std::ranges::count(arguments, "perft") > 0 ? count_nodes(arguments) : go(arguments);
    }
  }

  [[nodiscard]] std::string option_list() const {
    return fmt::format("option name Notation type combo default {} var numbers var names\n",
                       io_.notation == Notation::numbers ? "numbers" : "names");
  }

  void set_option(std::string_view words) {
    if (words == "name notation value numbers") {
      notation_ = Notation::numbers;
    } else if (words == "name notation value names") {
      notation_ = Notation::names;
    } else if (words.starts_with("name notation")) {
      io_.write("info string Notation is numbers or names\n");
    }
  }

  void set_position(std::string text) {
    const Result<ParsedPosition> parsed = read_position(engine_.board(), split_words(text));
    position_ = std::move(text);
    shown_ = parsed ? std::optional(parsed->shown) : std::nullopt;
    if (parsed) {
      notation_ = parsed->notation.value_or(notation_);
      return;
    }
    io_.write(fmt::format("info string position ignored: {}\n", printable(parsed.error().message)));
    // Managers do not show an `info string` to their user, so warn on stderr too.
    io_.warn(fmt::format("cannot read the position {}: {}", quoted_excerpt(position_),
                         parsed.error().message));
  }

  // A position that could not be read is reported as over, with no result, so that the manager does
  // not play on.
  [[nodiscard]] std::string_view answer_query(std::string_view query) const {
    const RefereePosition shown = shown_.value_or(RefereePosition{AnyGame(engine_.board())});
    const Status status = shown.status();
    constexpr std::array<std::string_view, 4> results{"none", "p1win", "p2win", "draw"};
    if (query == "p1turn") return shown.to_move() == Mark::x ? "true" : "false";
    if (query == "gameover") return !shown_ || status != Status::ongoing ? "true" : "false";
    return query == "result" ? results[static_cast<std::size_t>(status)] : "unknown";
  }

  void go(UgiWords arguments) {
    if (!shown_ || shown_->game.over()) {
      finish_search();
      io_.write("bestmove none\n");
      return;
    }
    if (const std::optional limit = malformed_limit(arguments))
      io_.write(fmt::format("info string {} is ignored, since it needs a number\n", *limit));
    Engine::Limits limits = limits_of(arguments, *shown_);
    const bool waits_for_stop = std::ranges::count(arguments, "infinite") > 0;
    start_search([=, this, game = shown_->game,
                  notation = notation_](const std::stop_token& hurry) mutable {
      limits.hurry = hurry;
      const Deadline start = Clock::now();
      const Cell cell = engine_.move(game, limits);
      const std::string answer =
          fmt::format("{}bestmove {}\n", final_info(engine_.nodes_visited(), Clock::now() - start),
                      write_move(engine_.board(), cell, notation));
      if (waits_for_stop) {
        held_answer_ = answer;
      } else {
        io_.write(answer);
      }
    });
    is_open_ended_ = waits_for_stop;
  }

  // The depth that `perft` or `split` asks for. If the depth or the position is missing, this tells
  // the manager and returns nothing.
  [[nodiscard]] std::optional<int> depth_to_count(UgiWords arguments) const {
    const int depth =
        parse_number<std::uint8_t>(arguments.empty() ? "" : arguments.back()).value_or(0);
    if (depth > 0 && shown_) return depth;
    io_.write("info string counting needs a position and a depth of at least 1\n");
    return std::nullopt;
  }

  // How many sequences of `depth` moves there are. Nothing if the count was stopped.
  [[nodiscard]] std::optional<std::uint64_t> leaves(const AnyGame& game, int depth,
                                                    const std::stop_token& hurry) const {
    const auto is_stopped = [&] { return hurry.stop_requested() || engine_.is_stopped(); };
    const std::uint64_t nodes = game.visit(
        [&](const auto& own) { return perft(own.rules(), own.position(), depth, is_stopped); });
    return is_stopped() ? std::nullopt : std::optional(nodes);
  }

  void count_nodes(UgiWords arguments) {
    const std::optional depth = depth_to_count(arguments);
    if (!depth || !shown_) return;
    start_search([this, game = shown_->game, last = *depth](const std::stop_token& hurry) {
      for (int plies = 1; plies <= last; ++plies) {
        const std::optional nodes = leaves(game, plies, hurry);
        if (!nodes) return;
        io_.write(fmt::format("info depth {} nodes {}\n", plies, *nodes));
        if (plies == last) io_.write(fmt::format("nodes {}\n", *nodes));
      }
    });
  }

  void count_nodes_by_move(UgiWords arguments) {
    const std::optional depth = depth_to_count(arguments);
    if (!depth || !shown_) return;
    start_search([this, game = shown_->game, rest = *depth - 1,
                  notation = notation_](const std::stop_token& hurry) {
      std::uint64_t total = 0;
      for (const Cell cell : moves_in(game)) {
        AnyGame next = game;
        next.play_legal(cell);
        const std::optional nodes = leaves(next, rest, hurry);
        if (!nodes) return;
        total += *nodes;
        io_.write(fmt::format("{} {}\n", write_move(engine_.board(), cell, notation), *nodes));
      }
      io_.write(fmt::format("nodes {}\n", total));
    });
  }

  void list_moves() const {
    if (!shown_) return;
    for (const Cell cell : moves_in(shown_->game))
      io_.write(write_move(engine_.board(), cell, notation_) + '\n');
  }

  void start_search(std::function<void(const std::stop_token&)> work) {
    finish_search();
    hurry_ = {};
    search_ = std::async(std::launch::async, std::move(work), hurry_.get_token());
    // Wait briefly, so that a quick search answers before the next command is read. A script of
    // commands then gets its answers in order, and its `quit` cuts no search short.
    search_.wait_for(std::chrono::milliseconds(20));
  }

  // Waits for the search to end. No command is read meanwhile, so `go infinite`, which would wait
  // for `stop` forever, is stopped here and gives its answer.
  void finish_search() {
    if (std::exchange(is_open_ended_, false)) hurry_.request_stop();
    if (search_.valid()) search_.get();
    if (!held_answer_.empty()) io_.write(std::exchange(held_answer_, {}));
  }

  void stop_search() {
    hurry_.request_stop();
    finish_search();
  }

  Engine& engine_;
  const EngineIo& io_;
  Notation notation_;
  /// The arguments of the last `position` command.
  std::string position_ = "startpos";
  /// The position that they describe. Nothing if they could not be read.
  std::optional<RefereePosition> shown_;
  // Whether the search is a `go infinite`, whose answer is held back until `stop`.
  bool is_open_ended_ = false;
  std::string held_answer_;
  std::stop_source hurry_;
  std::future<void> search_;
};

}  // namespace

void run_engine(Engine& engine, const EngineIo& io) { UgiEngine(engine, io).run(); }

}  // namespace noughts::ugi
