#pragma once

#include <memory>
#include <utility>

#include "noughts/bots/console/session.hpp"
#include "noughts/host/pty/built.hpp"

namespace noughts::console {

/// One setup of a console program, as a Driver.
class ConsoleDriver final : public Driver {
 public:
  ConsoleDriver(Built built, const TimeBudget& budget, Dialogue dialogue)
      : built_(std::move(built)),
        terminal_(built_.terminal(budget)),
        session_(std::move(dialogue), terminal_) {}

  Turn begin(std::uint64_t seed, bool keeps) override {
    terminal_.reset({.seed = seed, .may_restart = keeps});
    terminal_.set_entropy({.steers = std::exchange(steers_start_, false)});
    Turn turn = session_.begin();
    terminal_.set_keeping(keeps);
    return measured(std::move(turn));
  }

  Turn play(Cell cell, Entropy entropy) override {
    terminal_.set_entropy(entropy);
    return measured(session_.play(cell));
  }

  void steer_next_start() override { steers_start_ = true; }

  bool take_back(std::size_t moves) override {
    if (!terminal_.go_back(session_.lines_before(moves))) return false;
    session_.take_back(moves);
    return true;
  }

  [[nodiscard]] SideCheck::Exhibit exhibit() const override { return session_.exhibit(); }

 private:
  Turn measured(Turn turn) {
    turn.draws.add(terminal_.draws());
    turn.took = terminal_.time_spent() - std::exchange(time_reported_, terminal_.time_spent());
    return turn;
  }

  Built built_;
  Terminal terminal_;
  ConsoleSession session_;
  Seconds time_reported_{0};
  bool steers_start_ = false;
};

}  // namespace noughts::console
