#pragma once

#include <memory>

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
    Turn turn = sitting_.begin();
    terminal_.set_keeping(keeps);
    if (has_drawn()) turn.draws.add("random");
    return turn;
  }

  Turn play(Cell cell, Dice dice) override {
    terminal_.salt_next_line(dice.salt, dice.stirs);
    Turn turn = sitting_.play(cell);
    if (has_drawn()) turn.draws.add("random");
    return turn;
  }

  bool take_back(std::size_t moves) override {
    if (!terminal_.go_back(sitting_.lines_before(moves))) return false;
    sitting_.take_back(moves);
    return true;
  }

  [[nodiscard]] SideCheck::Exhibit exhibit() const override { return sitting_.exhibit(); }
  [[nodiscard]] std::string our_mark() const override { return sitting_.our_mark(); }

 private:
  [[nodiscard]] bool has_drawn() const { return built_.chance != Chance::none; }

  Built built_;
  Terminal terminal_;
  Sitting sitting_;
};

}  // namespace noughts::console
