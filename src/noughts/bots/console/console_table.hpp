#pragma once

#include <memory>
#include <utility>

#include "noughts/bots/console/built.hpp"
#include "noughts/bots/console/dialogue/sitting.hpp"

namespace noughts::console {

/// One setup of a console program, as a Table.
class ConsoleTable final : public Table {
 public:
  ConsoleTable(Built built, const Allowance& allowance, Dialogue dialogue)
      : built_(std::move(built)),
        terminal_(built_.terminal(allowance)),
        sitting_(std::move(dialogue), terminal_) {}

  Turn begin(std::uint64_t seed, bool keeps) override {
    terminal_.reset({.seed = seed, .may_restart = keeps});
    terminal_.set_dice({.steers = std::exchange(steers_start_, false)});
    Turn turn = sitting_.begin();
    terminal_.set_keeping(keeps);
    return measured(std::move(turn));
  }

  Turn play(Cell cell, Dice dice) override {
    terminal_.set_dice(dice);
    return measured(sitting_.play(cell));
  }

  void steer_next_start() override { steers_start_ = true; }

  bool take_back(std::size_t moves) override {
    if (!terminal_.go_back(sitting_.lines_before(moves))) return false;
    sitting_.take_back(moves);
    return true;
  }

  [[nodiscard]] SideCheck::Exhibit exhibit() const override { return sitting_.exhibit(); }

 private:
  Turn measured(Turn turn) {
    turn.draws.add(terminal_.draws());
    turn.took = terminal_.time_spent() - std::exchange(time_reported_, terminal_.time_spent());
    return turn;
  }

  Built built_;
  Terminal terminal_;
  Sitting sitting_;
  Seconds time_reported_{0};
  bool steers_start_ = false;
};

}  // namespace noughts::console
