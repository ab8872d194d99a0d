#pragma once

#include "noughts/bots/program/driver.hpp"

namespace noughts {

/// Stands in for a program whose fault is known already, such as one that does not compile. It runs
/// nothing, and answers every turn with that fault.
class BrokenDriver final : public Driver {
 public:
  explicit BrokenDriver(Fault fault) : fault_(std::move(fault)) {}

  Turn begin(std::uint64_t /*seed*/, bool /*may_reuse*/) override { return play(0, {}); }
  Turn play(Cell /*cell*/, Entropy /*entropy*/) override {
    return {.kind = Turn::Kind::faulty, .fault = fault_};
  }
  bool take_back(std::size_t /*moves*/) override { return false; }
  [[nodiscard]] SideCheck::Exhibit exhibit() const override { return {}; }

 private:
  Fault fault_;
};

inline DriverMaker broken_driver(const Fault& fault) {
  return [=](const TimeBudget&) { return std::make_unique<BrokenDriver>(fault); };
}

}  // namespace noughts
