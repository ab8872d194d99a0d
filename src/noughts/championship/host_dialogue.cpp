#include "noughts/championship/host_dialogue.hpp"

#include <fmt/format.h>

#include <array>
#include <utility>

#include "noughts/base/text.hpp"
#include "noughts/championship/wire.hpp"

namespace noughts {
namespace {

constexpr int most_illegal_in_a_row = 10;

}  // namespace

std::string_view name_of(MatchEnding ending) {
  constexpr auto names = std::to_array<std::string_view>(
      {"finished", "illegal-moves", "line-too-long", "name-too-long", "move-timeout",
       "match-timeout", "hung-up", "server-stopped", "server-fault"});
  return names[static_cast<std::size_t>(ending)];
}

HostDialogue::HostDialogue(const HostRules& rules, std::unique_ptr<Player> player, Rng rng)
    : rules_(rules),
      player_(std::move(player)),
      rng_(rng),
      lines_(rules.max_line),
      move_deadline_(deadline_after(rules.move_time)),
      match_deadline_(deadline_after(rules.match_time)) {
  wire::write_greeting(output_);
}

void HostDialogue::receive(std::string_view bytes) {
  while (!bytes.empty() && !ending_) {
    const std::optional line = lines_.take(bytes);
    if (lines_.overflowed()) {
      end(MatchEnding::line_too_long);
    } else if (line) {
      name_ ? take_move(*line) : take_name(*line);
      move_deadline_ = deadline_after(rules_.move_time);
    }
  }
}

void HostDialogue::end(MatchEnding ending) {
  if (ending_) return;
  ending_ = ending;
  output_ += closing_line(ending);
}

void HostDialogue::take_name(std::string_view line) {
  if (line.size() > rules_.max_name) {
    end(MatchEnding::name_too_long);
    return;
  }
  name_ = printable(line);
  wire::write_rules(output_, rules_.rounds);
  start_round();
  play_on();
}

void HostDialogue::take_move(std::string_view line) {
  const std::optional cell = parse_number<Cell>(trimmed(line));
  if (!cell) {
    refuse_move(quoted_excerpt(trimmed(line)) + " is not a cell number from 0 to 8");
  } else if (const Result<void> played = game_.play(*cell); !played) {
    refuse_move(played.error().message);
  } else {
    illegal_in_a_row_ = 0;
    play_on();
  }
}

void HostDialogue::refuse_move(const std::string& cause) {
  const bool last = ++illegal_in_a_row_ == most_illegal_in_a_row;
  if (rules_.answers_illegal_moves) {
    output_ += fmt::format("Illegal move: {}.{}", cause, last ? ' ' : '\n');
  }
  if (last) end(MatchEnding::illegal_moves);
}

void HostDialogue::start_round() {
  const std::string name = name_.value_or("");
  if (score_.games() == rules_.rounds) {
    wire::write_final_score(output_, name, score_);
    end(MatchEnding::finished);
    return;
  }
  game_ = Game();
  wire::write_round_header(output_, name, score_);
  if (own_mark() == Mark::o) wire::write_board(output_, game_.position());
}

// Moves and starts rounds until it is the client's turn.
void HostDialogue::play_on() {
  while (!ending_) {
    if (game_.over()) {
      seat_.finish(game_, own_mark());
      score_.add(game_.status(), other(own_mark()));
      start_round();
    } else if (game_.position().to_move() != own_mark()) {
      return;
    } else if (const OrFault<Cell> turn = seat_.take_turn(game_, rng_)) {
      wire::write_board(output_, game_.position());
    } else {
      fault_ = {turn.error(), game_};
      end(MatchEnding::server_fault);
    }
  }
}

Mark HostDialogue::own_mark() const { return wire::server_mark(score_.games() + 1); }

std::string HostDialogue::closing_line(MatchEnding ending) const {
  switch (ending) {
    case MatchEnding::finished:
      if (has_won()) return fmt::format("{}{}\n", wire::flag_start, rules_.flag);
      return fmt::format("{}it takes {}.\n", wire::defeat_start,
                         rules_.win_at ? fmt::format("{} points", *rules_.win_at)
                                       : "more points than the server has");
    case MatchEnding::illegal_moves:
      return fmt::format("{} illegal moves in a row end the match.\n", most_illegal_in_a_row);
    case MatchEnding::line_too_long:
      return fmt::format("Your line is too long: the limit is {} bytes.\n", rules_.max_line);
    case MatchEnding::name_too_long:
      return fmt::format("Your name is too long: the limit is {} bytes.\n", rules_.max_name);
    case MatchEnding::move_timeout:
      return fmt::format("Timeout: the time for a move is {:g} seconds.\n",
                         rules_.move_time.count());
    case MatchEnding::match_timeout:
      return fmt::format("Timeout: the time for a match is {:g} seconds.\n",
                         rules_.match_time.count());
    case MatchEnding::server_stopped:
      return "The server is shutting down.\n";
    case MatchEnding::server_fault:
      return "The server's player has failed, so the match is over.\n";
    case MatchEnding::hung_up:
      break;
  }
  return "";
}

}  // namespace noughts
