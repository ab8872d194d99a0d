#pragma once

#include <utility>

#include "noughts/bots/gui/agent.hpp"
#include "noughts/bots/program/driver.hpp"

namespace noughts::gui {

/// What to do from a program's start.
using Steps = std::vector<Control>;

/// A page or a window, one run at a time. What happens is added to its reel, and once that has a
/// fault, nothing more is done.
class GuiSession {
 public:
  GuiSession(const AgentMaker& make, TimeBudget budget)
      : agent_(make(budget)), budget_(std::move(budget)) {}

  /// Starts a run with an empty reel. The last two are as in a Run.
  void open(std::uint64_t seed, const Steps& steps, bool is_to_be_seen = false,
            bool steers = false);
  /// One with no id is a long wait.
  void take(const Control& step);
  /// `cells` is the user's selector, if any.
  Scene survey(const std::string& cells);
  void watch(const Board& board);

  /// Starts a new reel. With `halts`, the program is stopped at its next dialog.
  void click(Cell cell, Entropy entropy = {}, bool halts = false);
  /// Makes a snapshot, if it can. They count from 0 in each run.
  bool keep();
  /// Forgets those after it.
  bool go_back(std::size_t snapshot);
  /// Lets time pass until `is_enough`, or the move time is used up.
  void wait(const std::function<bool()>& is_enough, Seconds patience);
  /// Lets what is planned for the next moments happen.
  void calm();
  /// From here to the next run, a hang is called sooner.
  void expect_haste();

  [[nodiscard]] const EventLog& reel() const { return reel_; }
  /// The last frame of this run.
  [[nodiscard]] const std::optional<Looks>& looks() const { return looks_; }
  /// Those of this run, since the last call.
  std::vector<Draw> take_draws() { return std::exchange(draws_, {}); }
  [[nodiscard]] Agent& agent() const { return *agent_; }

 private:
  /// Nothing after a fault.
  std::optional<Json> ask(const Json& request);
  void note(const Json& reply);

  std::unique_ptr<Agent> agent_;
  TimeBudget budget_;
  EventLog reel_;
  std::optional<Looks> looks_;
  std::vector<std::optional<Looks>> kept_looks_;
  std::vector<Draw> draws_;
  Seconds limit_{0};
  Seconds slowest_{0};
  bool is_idle_ = false;
};

}  // namespace noughts::gui
