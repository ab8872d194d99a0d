#pragma once

#include "noughts/bots/whole/table.hpp"

namespace noughts {

/// Stands for a program whose fault is known.
class BrokenTable final : public Table {
 public:
  explicit BrokenTable(Fault fault) : fault_(std::move(fault)) {}

  Turn begin(std::uint64_t /*seed*/, bool /*keeps*/) override { return play(0, {}); }
  Turn play(Cell /*cell*/, Dice /*dice*/) override {
    return {.course = Turn::Course::faulty, .fault = fault_};
  }
  bool take_back(std::size_t /*moves*/) override { return false; }
  [[nodiscard]] SideCheck::Exhibit exhibit() const override { return {}; }

 private:
  Fault fault_;
};

inline TableMaker broken_table(const Fault& fault) {
  return [=](const Allowance&) { return std::make_unique<BrokenTable>(fault); };
}

}  // namespace noughts
