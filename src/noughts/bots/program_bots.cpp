#include "noughts/bots/program_bots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "noughts/bots/channel.hpp"
#include "noughts/notation/cell_names.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/text.hpp"

namespace noughts {
namespace {

bool is_integer(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  return !word.empty() && consists_of(word, "0123456789");
}

class ProgramBot : public Player {
 public:
  ProgramBot(const std::vector<std::string>& command, const BotOptions& options)
      : options_(options),
        channel_({.words = command, .setting = "NOUGHTS_BOARD=" + to_text(options.geometry)},
                 options.stop) {}

  bool get_ready() override { return false; }

 protected:
  [[nodiscard]] const BotOptions& options() const { return options_; }
  Channel& channel() { return channel_; }

  OrFault<std::string> ask_for_move(std::string_view request,
                                    const Channel::Recogniser& is_answer) {
    const Seconds limit =
        options_.move_time + (channel_.is_open() ? Seconds(0) : options_.start_time);
    return channel_.ask(request, limit, is_answer);
  }

  // `words` are a cell, or a row and a column.
  OrFault<Cell> legal_move(const Game& game, std::span<const std::string_view> words) {
    CellName name;
    for (const std::string_view word : words) name.push_back(parse_number<int>(word).value_or(-1));
    const std::optional cell = find_cell(name, 0, game.geometry());
    if (cell && !contains(game.position().taken(), *cell)) return *cell;
    return channel_.fail(Fault::Kind::illegal_move,
                         fmt::format("answered {}, which is {}",
                                     quoted_excerpt(fmt::format("{}", fmt::join(words, " "))),
                                     cell ? "taken" : "no cell of the board"));
  }

 private:
  BotOptions options_;
  Channel channel_;
};

class LineBot final : public ProgramBot {
 public:
  using ProgramBot::ProgramBot;

  OrFault<Cell> move(const Game& game, Rng& /*rng*/) override {
    std::string request = to_text(game.geometry(), game.position());
    request += {' ', letter(game.position().to_move()), '\n'};
    return ask_for_move(request, [](std::string_view line) { return is_integer(trimmed(line)); })
        .and_then(
            [&](std::string_view line) { return legal_move(game, std::array{trimmed(line)}); });
  }
};

// One process a game, which keeps the board itself.
class CodinGameBot final : public ProgramBot {
 public:
  using ProgramBot::ProgramBot;

  OrFault<Cell> move(const Game& game, Rng& /*rng*/) override {
    const std::span moves = game.record().moves();
    const bool in_step = channel().is_open() && moves.size() == seen_.size() + 1 &&
                         std::ranges::equal(seen_, moves.first(seen_.size()));
    if (!in_step) {
      if (const OrFault<void> joined = join(game); !joined) return tl::unexpected(joined.error());
    }
    OrFault<Cell> cell = turn(game, game.geometry().free(game.position()));
    seen_.assign(moves.begin(), moves.end());
    seen_.push_back(cell.value_or(0));
    return cell;
  }

  void review(const Game& /*game*/, Mark /*own*/) override { channel().close(); }

 private:
  // Leads a new process to this point of the game, by offering it only the moves that were made.
  OrFault<void> join(const Game& game) {
    channel().close();
    const int plies = game.position().plies();
    for (int ply = plies % 2; ply < plies; ply += 2) {
      const Cell made = game.record().moves()[ply];
      const OrFault<Cell> cell = turn(game.rewound_to(ply), only(made));
      if (!cell) return tl::unexpected(cell.error());
      if (*cell != made) {
        return channel().fail(
            Fault::Kind::illegal_move,
            "cannot be led to this position: it plays a move that it was not offered");
      }
    }
    return {};
  }

  OrFault<Cell> turn(const Game& game, Cells offered) {
    const int width = game.geometry().width();
    const auto place = [&](Cell cell) {
      return fmt::format("{} {}\n", cell / width, cell % width);
    };
    const std::span moves = game.record().moves();
    std::string request =
        fmt::format("{}{}\n", moves.empty() ? "-1 -1\n" : place(moves.back()), count(offered));
    for (const Cell cell : EachCell(offered)) request += place(cell);
    const auto is_answer = [](std::string_view line) {
      const std::vector words = split_words(line);
      return words.size() >= 2 && is_integer(words[0]) && is_integer(words[1]);
    };
    return ask_for_move(request, is_answer).and_then([&](std::string_view line) {
      const std::vector words = split_words(line);
      return legal_move(game, std::span(words).first(2));
    });
  }

  std::vector<std::uint8_t> seen_;
};

class UgiBot final : public ProgramBot {
 public:
  using ProgramBot::ProgramBot;

  OrFault<Cell> move(const Game& game, Rng& /*rng*/) override {
    OrFault<std::string> line = "";
    const bool starting = !channel().is_open();
    if (starting) line = channel().ask("ugi\n", options().start_time, starts_with("ugiok"));
    if (line && (starting || !in_game_))
      line = channel().ask("uginewgame\nisready\n", options().start_time, starts_with("readyok"));
    in_game_ = true;
    const std::span moves = game.record().moves();
    const std::string request =
        fmt::format("position startpos{}{}\ngo movetime {:.0f}\n", moves.empty() ? "" : " moves ",
                    fmt::join(moves, " "), std::max(1.0, 1000 * options().think_time.count()));
    if (line) line = ask_for_move(request, starts_with("bestmove"));
    return line.and_then([&](std::string_view answer) {
      const std::vector words = split_words(answer);
      return legal_move(game, std::span(words).subspan(words.size() > 1 ? 1 : 0, 1));
    });
  }

  void review(const Game& /*game*/, Mark /*own*/) override { in_game_ = false; }

 private:
  static Channel::Recogniser starts_with(std::string_view word) {
    return [word](std::string_view line) {
      return trimmed(line).substr(0, trimmed(line).find_first_of(" \t")) == word;
    };
  }

  bool in_game_ = false;
};

template <typename Kind>
std::unique_ptr<Player> make(const std::vector<std::string>& command, const BotOptions& options) {
  return std::make_unique<Kind>(command, options);
}

constexpr auto known_protocols = std::to_array<Protocol>({{"exec:", make<LineBot>, false},
                                                          {"codingame:", make<CodinGameBot>, true},
                                                          {"ugi:", make<UgiBot>, false}});

}  // namespace

std::span<const Protocol> protocols() { return known_protocols; }

}  // namespace noughts
