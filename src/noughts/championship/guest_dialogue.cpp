#include "noughts/championship/guest_dialogue.hpp"

#include <fmt/format.h>

#include <tuple>
#include <utility>

#include "noughts/base/json.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/print.hpp"

namespace noughts {
namespace {

constexpr std::size_t longest_line = 8192;

tl::unexpected<Error> out_of_place(std::string_view line, std::string_view expected) {
  return failure(fmt::format("the server said {} instead of {}", quoted_excerpt(line), expected));
}

// The free cell that would make the board read `cells`.
std::optional<Cell> move_shown(const Game& game, std::string_view cells) {
  std::string board = to_text(game.geometry(), game.position());
  for (const Cell cell : EachCell(game.geometry().free(game.position()))) {
    board[cell] = letter(game.position().to_move());
    if (board == cells) return cell;
    board[cell] = '.';
  }
  return std::nullopt;
}

}  // namespace

std::string to_json(const Standing& standing, std::uint64_t seed, const Result<void>& played) {
  const Score& score = standing.score;
  Json json{{"rounds", score.games()},
            {"wins", score.wins},
            {"draws", score.draws},
            {"losses", score.losses},
            {"score", standing.points().client},
            {"server_score", standing.points().server},
            {"flag", or_null(standing.flag)},
            {"seed", seed}};
  if (!played) json["error"] = played.error().message;
  return json_line(json);
}

GuestDialogue::GuestDialogue(std::string name, Player& player, Rng rng, RoundListener on_round)
    : name_(std::move(name)),
      seat_(player),
      rng_(rng),
      on_round_(std::move(on_round)),
      lines_(longest_line) {}

Result<void> GuestDialogue::receive(std::string_view bytes) {
  while (!bytes.empty() && !finished()) {
    const std::optional line = lines_.take(bytes);
    if (lines_.overflowed()) {
      return failure(fmt::format(
          "the server sent a line of more than {} bytes, which is not the championship protocol",
          longest_line));
    }
    if (!line) break;
    if (Result<void> taken = take_line(trimmed(*line)); !taken) return taken;
  }
  return {};
}

bool GuestDialogue::receive_end(bool has_closed) {
  // A cut-off score would read as another score, so only the closing line may lack its ending.
  if (part_ != DialoguePart::closing) return finished();
  if (const std::string_view rest = trimmed(lines_.take_rest().value_or("")); !rest.empty()) {
    const bool is_cut = !has_closed ||
                        std::ranges::count(rest, '{') > std::ranges::count(rest, '}') ||
                        wire::flag_start.starts_with(rest);
    if (is_cut) return false;
    std::ignore = take_line(rest);
  }
  // The original server is not known to have sent a closing line to a loser, so a loss is complete
  // without one.
  return finished() || !standing_.won();
}

Result<void> GuestDialogue::take_line(std::string_view line) {
  if (line.empty()) return {};
  switch (part_) {
    case DialoguePart::greeting:
      if (line == wire::welcome) break;
      if (line != wire::name_request) return out_of_place(line, "the championship's greeting");
      output_ += name_ + '\n';
      part_ = DialoguePart::rules;
      break;
    case DialoguePart::rules: {
      const std::optional rounds = wire::read_round_count(line);
      if (!rounds) return out_of_place(line, "the rules of the match");
      standing_.rounds = *rounds;
      part_ = DialoguePart::instructions;
      break;
    }
    case DialoguePart::instructions:
      if (!line.starts_with(wire::round_start) && !wire::read_score(line)) break;
      part_ = DialoguePart::between_rounds;
      return take_header(line);
    case DialoguePart::between_rounds:
      return take_header(line);
    case DialoguePart::round:
      return take_board_line(line);
    case DialoguePart::closing:
      if (line.starts_with(wire::flag_start)) {
        standing_.flag = line.substr(wire::flag_start.size());
      } else {
        standing_.last_words = line;
      }
      part_ = DialoguePart::finished;
      break;
    case DialoguePart::finished:
      break;
  }
  return {};
}

Result<void> GuestDialogue::take_header(std::string_view line) {
  if (line.starts_with(wire::round_start)) return {};
  const std::optional told = wire::read_score(line);
  if (!told) return out_of_place(line, "the next round or the final score");
  compare_scores(*told);
  if (told->final) standing_.final_score = told;
  part_ = told->final ? DialoguePart::closing : DialoguePart::round;
  game_ = Game();
  return {};
}

Result<void> GuestDialogue::take_board_line(std::string_view line) {
  if (line == wire::row_divider) return {};
  const std::optional row = wire::read_row(line);
  if (!row) return out_of_place(line, "a board");
  rows_ += *row;
  if (std::cmp_less(rows_.size(), game_.geometry().size())) return {};
  return take_board(std::exchange(rows_, {}));
}

Result<void> GuestDialogue::take_board(std::string_view cells) {
  const bool first_board = game_.position().plies() == 0;
  if (first_board) own_ = cells == "........." ? Mark::x : Mark::o;
  if (game_.position().to_move() != own_) {
    const std::optional cell = move_shown(game_, cells);
    if (!cell || !game_.play(*cell)) {
      return failure(fmt::format("the server showed the board {}, which is not one move after {}",
                                 cells, to_text(game_.geometry(), game_.position())));
    }
  }
  if (!game_.over()) {
    const OrFault<Cell> cell = seat_.take_turn(game_, rng_);
    if (!cell) {
      standing_.fault = {cell.error(), game_};
      return failure(
          "the player gave no legal move, and the protocol has no way to forfeit a round");
    }
    output_ += std::to_string(*cell) + '\n';
  }
  if (game_.over()) {
    standing_.score.add(game_.status(), own_);
    seat_.finish(game_, own_);
    part_ = DialoguePart::between_rounds;
    if (on_round_) on_round_(game_, own_);
  }
  return {};
}

void GuestDialogue::compare_scores(const wire::ScoreLine& told) {
  const double own = standing_.score.points();
  const double theirs = standing_.score.reversed().points();
  if (standing_.disagreement || (told.client == own && told.server == theirs)) return;
  standing_.disagreement = fmt::format(
      "after {} rounds the server gave the score as {:.1f} - {:.1f}, but the games make it {:.1f} "
      "- {:.1f}",
      standing_.score.games(), told.server, told.client, theirs, own);
}

}  // namespace noughts
