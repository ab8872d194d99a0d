#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "noughts/base/line_buffer.hpp"
#include "noughts/game/deadline.hpp"
#include "noughts/game/score.hpp"
#include "noughts/match/seat.hpp"

namespace noughts {

inline constexpr std::uint64_t most_rounds = 1'000'000'000;

/// The terms of every match that a server hosts.
struct HostRules {
  std::uint64_t rounds = 2000;
  std::string flag = "flag{practice}";
  bool answers_illegal_moves = true;
  /// In bytes.
  std::size_t max_line = 1024;
  std::size_t max_name = 100;
  /// Long enough for a person at a keyboard. The clock of a move starts at the last whole line.
  Seconds move_time{120};
  Seconds match_time{6 * 60 * 60};
  /// The points that win the flag. By default, any more than the server has.
  std::optional<double> win_at = {};

  [[nodiscard]] double points_to_win() const {
    return win_at.value_or((static_cast<double>(rounds) + 1) / 2);
  }
};

enum class MatchEnding : std::uint8_t {
  finished,
  illegal_moves,
  line_too_long,
  name_too_long,
  move_timeout,
  match_timeout,
  hung_up,
  server_stopped,
  server_fault,
};

/// `move-timeout` and so on.
std::string_view name_of(MatchEnding ending);

/// The server's side of one match: bytes in, bytes out, and no I/O.
class HostDialogue {
 public:
  /// `rules` must outlive it. The greeting is in `output()` at once.
  HostDialogue(const HostRules& rules, std::unique_ptr<Player> player, Rng rng);

  /// Takes the client's bytes, split anywhere. Ignores all that follows the end.
  void receive(std::string_view bytes);

  /// Ends the match, unless it has ended, with a line that tells the client why.
  void end(MatchEnding ending);

  /// What is still to be sent. The caller erases what it sends.
  [[nodiscard]] std::string& output() { return output_; }

  /// When the client's time runs out, and the ending that is then due.
  [[nodiscard]] Deadline deadline() const { return std::min(move_deadline_, match_deadline_); }
  [[nodiscard]] MatchEnding lateness() const {
    return match_deadline_ <= move_deadline_ ? MatchEnding::match_timeout
                                             : MatchEnding::move_timeout;
  }

  /// Call this after this process has been stopped, as by Ctrl-Z. It leaves the client at least a
  /// second to move.
  void forgive_lateness() {
    const Deadline soon = deadline_after(Seconds(1));
    move_deadline_ = std::max(move_deadline_, soon);
  }

  [[nodiscard]] std::optional<MatchEnding> ending() const { return ending_; }
  /// The client's name, made printable, or nothing until the client has given it.
  [[nodiscard]] const std::optional<std::string>& name() const { return name_; }
  /// As the client sees it.
  [[nodiscard]] const Score& score() const { return score_; }

  [[nodiscard]] bool has_won() const {
    return ending_ == MatchEnding::finished && score_.points() >= rules_.points_to_win();
  }

  /// The fault of the server's own player that ended the match, and the game before it.
  [[nodiscard]] const std::optional<std::pair<Fault, Game>>& fault() const { return fault_; }

 private:
  void take_name(std::string_view line);
  void take_move(std::string_view line);
  void refuse_move(const std::string& cause);
  void start_round();
  void play_on();
  [[nodiscard]] Mark own_mark() const;
  [[nodiscard]] std::string closing_line(MatchEnding ending) const;

  const HostRules& rules_;
  std::unique_ptr<Player> player_;
  Seat seat_{*player_};
  Rng rng_;
  LineBuffer lines_;
  std::string output_;
  Deadline move_deadline_;
  Deadline match_deadline_;
  std::optional<std::string> name_;
  Game game_;
  Score score_;
  int illegal_in_a_row_ = 0;
  std::optional<MatchEnding> ending_;
  std::optional<std::pair<Fault, Game>> fault_;
};

}  // namespace noughts
