#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "noughts/base/line_buffer.hpp"
#include "noughts/championship/wire.hpp"
#include "noughts/match/seat.hpp"

namespace noughts {

/// What a client knows of its match so far. The texts are the server's, unescaped.
struct Standing {
  /// The number of rounds that the server announced, or 0 before it has.
  std::uint64_t rounds = 0;
  /// The client's own count.
  Score score;
  std::optional<wire::ScoreLine> final_score;
  /// How the server's score first differed from the client's own count, if it did.
  std::optional<std::string> disagreement;
  std::optional<std::string> flag;
  /// The line after the final score, if it held no flag.
  std::optional<std::string> last_words;

  /// The fault of the client's own player that ended the match, and the game before it.
  std::optional<std::pair<Fault, Game>> fault;

  /// The server's final score, else the client's own count.
  [[nodiscard]] wire::ScoreLine points() const {
    return final_score.value_or(
        wire::ScoreLine{.server = score.reversed().points(), .client = score.points()});
  }

  /// Whether the client won: by the server's closing line if that says, and otherwise by its final
  /// score.
  [[nodiscard]] bool won() const {
    if (flag || last_words.value_or("").starts_with(wire::defeat_start)) return flag.has_value();
    return final_score && final_score->client > final_score->server;
  }
};

/// As a line of JSON, with the error that ended play, if any.
std::string to_json(const Standing& standing, std::uint64_t seed, const Result<void>& played);

/// The client's side of one match: bytes in, bytes out, and no I/O.
class GuestDialogue {
 public:
  /// Told of each finished round, and of the client's mark in it.
  using RoundListener = std::function<void(const Game&, Mark)>;

  /// `name` must be one line. `player` must outlive the dialogue.
  GuestDialogue(std::string name, Player& player, Rng rng, RoundListener on_round = {});

  /// Takes the server's bytes, split anywhere. After a failure the dialogue is of no more use.
  Result<void> receive(std::string_view bytes);

  /// Call this when the connection ends. Returns whether the match is complete. A last line without
  /// a line feed is accepted only if the server `has_closed` the connection cleanly.
  bool receive_end(bool has_closed = true);

  /// What is still to be sent. The caller erases what it sends.
  [[nodiscard]] std::string& output() { return output_; }
  [[nodiscard]] bool finished() const { return part_ == DialoguePart::finished; }
  [[nodiscard]] const Standing& standing() const { return standing_; }

 private:
  enum class DialoguePart : std::uint8_t {
    greeting,
    rules,
    instructions,
    between_rounds,
    round,
    closing,
    finished
  };

  Result<void> take_line(std::string_view line);
  Result<void> take_header(std::string_view line);
  Result<void> take_board_line(std::string_view line);
  Result<void> take_board(std::string_view cells);
  void compare_scores(const wire::ScoreLine& told);

  std::string name_;
  Seat seat_;
  Rng rng_;
  RoundListener on_round_;
  LineBuffer lines_;
  std::string output_;
  DialoguePart part_ = DialoguePart::greeting;
  Standing standing_;
  Game game_;
  Mark own_ = Mark::x;
  std::string rows_;
};

}  // namespace noughts
