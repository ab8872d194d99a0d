#pragma once

#include <map>
#include <optional>
#include <set>
#include <vector>

#include "noughts/bots/console/announcer.hpp"
#include "noughts/bots/console/steering.hpp"
#include "noughts/bots/program/judge_turn.hpp"

namespace noughts::console {

/// All that is needed to play one setup of a program. Prompts are known by their shapes.
struct Dialogue {
  /// For its menus, and the prompt at which each was given.
  Keys answers = {};
  std::vector<std::string> questions = {};
  /// By cell.
  KeyForm keys = {};
  /// With this, `keys` hold only for a first move.
  std::optional<Steering> steering = {};
  std::optional<Layout> layout = {};
  std::optional<Announcer> announcer = {};
  std::set<std::string> move_prompts = {};
  /// What to type at prompts that come between a move and the next.
  std::map<std::string, std::string> pauses = {};
  /// Whether its last drawing of a turn is a legend that looks like an empty board.
  bool ends_with_legend = false;
  /// Whether it moved first when this was learnt.
  bool has_opened = false;
  /// Where it opened, if it breaks before a board can be learnt.
  std::optional<Cell> unseen_opening = {};
  /// What it drew on in a run of several games.
  Draws series_draws = {};
};

/// One game after another against a program, read from its screens.
class ConsoleSession {
 public:
  /// `console` must outlive it.
  ConsoleSession(Dialogue dialogue, Console& console)
      : dialogue_(std::move(dialogue)), console_(console) {}

  /// As a Driver's.
  Turn begin();
  Turn play(Cell cell);
  [[nodiscard]] SideCheck::Exhibit exhibit() const;

  [[nodiscard]] Cells free_cells() const;
  [[nodiscard]] bool is_over() const;
  /// How many lines had been typed when we had made so many moves.
  [[nodiscard]] std::size_t lines_before(std::size_t moves) const { return past_[moves].lines; }
  /// Requires that the console has gone back there.
  void take_back(std::size_t moves);

 private:
  struct State {
    Occupancy game = {};
    /// The last move of each, once there is one.
    std::optional<Cell> our_last = {};
    std::optional<Cell> its_last = {};
    /// Which of the layout's marks is ours, once that is known.
    std::optional<int> our_mark = {};
    /// Whether it is known that it made no opening beyond `its`.
    bool is_opening_sure = false;
    /// Whether it has made our last move for us, as there was no choice.
    bool is_filled_in = false;
    std::size_t lines = 0;
  };

  // What the screens since our move show.
  struct Sight {
    std::optional<Drawing> board;
    bool has_started_anew = false;
  };

  [[nodiscard]] Lines since(std::size_t first_screen) const;
  [[nodiscard]] bool asks_for_a_move() const;
  [[nodiscard]] Sight look(const Lines& lines, Cells taken) const;
  [[nodiscard]] bool shows_the_end(const Lines& lines) const;
  void read_opening(Turn& turn);
  [[nodiscard]] Keys keys_for(Cell cell) const;
  void type_move(Cell cell);
  Turn take_turn(Cell cell);
  Turn read_turn(Cell cell, std::size_t first_screen, bool was_asked);
  Turn judge_board(const Drawing& board, Cell cell);
  Turn read_outcome(const Sight& sight, const Turn& turn, bool was_over);
  Turn take_reply(Cell reply, const Sight& sight);
  Turn read_silence(const Sight& sight);
  bool takes_another_move();
  [[nodiscard]] Turn failure() const;
  [[nodiscard]] bool only_lingers(std::size_t first_screen) const;

  Dialogue dialogue_;
  Console& console_;
  State now_;
  /// Before each of our moves.
  std::vector<State> past_;
  /// The first screen that an exhibit shows.
  std::size_t first_shown_ = 0;
};

}  // namespace noughts::console
