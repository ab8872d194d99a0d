#pragma once

#include "noughts/bots/gui/calibration.hpp"
#include "noughts/bots/gui/reading.hpp"
#include "noughts/bots/program/driver.hpp"

namespace noughts::gui {

/// One setup of a page or a window, as a Driver.
class GuiDriver final : public Driver {
 public:
  GuiDriver(const AgentMaker& make, const TimeBudget& budget, Calibration lesson)
      : stage_(make, budget), lesson_(std::move(lesson)) {}

  Turn begin(std::uint64_t seed, bool keeps) override;
  Turn play(Cell cell, Entropy entropy) override;
  void steer_next_start() override { steers_next_start_ = true; }
  bool take_back(std::size_t moves) override;

  [[nodiscard]] SideCheck::Exhibit exhibit() const override;
  std::string picture() override;

  /// The same setup's second game in one run, if the other player starts that.
  std::optional<Calibration> second_game(std::uint64_t seed);
  /// Its moves in so many games, which have the same seeds and the same moves of ours at any table.
  /// A turn without a move is -1. The list ends at a fault.
  std::vector<Cell> sample_replies(int games);

 private:
  Turn read_opening();
  [[nodiscard]] bool is_over() const;
  /// Returns whether the game came to its proper end.
  bool play_any_game(Turn turn);
  [[nodiscard]] Situation situation() const;
  [[nodiscard]] Reading reading() const;
  [[nodiscard]] bool is_complete(const Reading& reading) const;
  /// What it has said this turn, and does not say early in a game.
  [[nodiscard]] std::string new_words() const;
  [[nodiscard]] bool speaks_of_an_end() const { return !new_words().empty(); }

  void follow_click(Seconds patience);
  Turn take_turn(Entropy entropy);
  Turn explain_refusal();
  Turn judge(const Reading& seen);
  Turn explain_silence(const Reading& seen);
  [[nodiscard]] Turn blame(Fault fault) const;
  bool takes_another_click();
  /// Whether the board showed the end of the game before this draw, which then only decorates it.
  [[nodiscard]] bool comes_after_the_game(const Draw& draw, const Turn& turn) const;
  Turn finish(Turn turn);
  /// The program's processor time since the last call.
  Seconds time_taken();

  GuiSession stage_;
  Calibration lesson_;
  std::uint64_t seed_ = 0;
  std::vector<Cell> clicks_;
  std::vector<Entropy> entropy_;
  /// Its marks before each of our moves that has a snapshot.
  std::vector<Cells> kept_;
  /// In this run.
  Draws draws_;
  Seconds processor_time_{0};
  int slow_endings_ = 0;
  bool steers_next_start_ = false;
  bool is_start_steered_ = false;
  /// While it plays the game that comes before the lesson's own.
  bool is_in_first_game_ = false;
  bool keeps_ = false;
  Cells ours_ = 0;
  Cells theirs_ = 0;
  /// Unknown until a mark is on the board.
  std::optional<int> our_mark_;
  std::string last_words_;
  bool is_to_be_seen_ = false;
  /// Not once that has cost a hang.
  bool tries_playing_on_ = true;
};

/// The labels of the steps that a user takes too.
Texts labels_of(const Steps& steps);
Texts labels_of(const Calibration& lesson);

}  // namespace noughts::gui
