#pragma once

#include <functional>
#include <memory>

#include "noughts/base/json.hpp"
#include "noughts/bots/gui/scene.hpp"
#include "noughts/bots/program/time_budget.hpp"

namespace noughts::gui {

struct Run {
  std::uint32_t seed = 0;
  /// For its first dialogs. Later ones get their usual answers.
  Texts answers = {};
  /// Whether a screenshot may be asked for.
  bool is_to_be_seen = false;
  /// Whether its draws are steered until the first click, as Entropy steer a move.
  bool steers = false;
};

/// Our code inside a running page or window. It owns the program's clock and its chance.
///
/// | `do`     | With              | It                                                       |
/// |----------|-------------------|----------------------------------------------------------|
/// | `survey` | `cells`           | lists `things`, `nines` and `controls`, and the `state`  |
/// | `use`    | `id`, `value`     | uses a control, or says that it is `missing`             |
/// | `watch`  | `spots`, `loose`  | notes a frame now, and whenever that board changes       |
/// | `click`  | `cell`, `halts`   | clicks; with `halts`, a dialog stops the program         |
/// |          | `salt`, `reseeds`,  | as in Entropy                                               |
/// |          | `steers`          |                                                          |
/// | `keep`   |                   | makes a snapshot, and says whether it is `kept`          |
/// | `back`   | `number`          | returns to one, and says whether it is `kept`            |
/// | `await`  | `limit`,          | runs timers until a frame; then waits in charged time,   |
/// |          | `patience`,       | for the longest if the program has threads or workers    |
/// |          | `longest`         |                                                          |
/// | `calm`   | `limit`           | runs the timers that are due within the limit            |
///
/// Times are in milliseconds. Each reply has the `frames`, `dialogs`, `errors` and `draws` since
/// the last, the `words` on show, the time `waited`, whether it is `idle` until the next click, and
/// what it opens without end, as `endless`. A draw is the first from its `source` since the last
/// click, and has the board's `looks` at that moment. Our own trouble is thrown as a Failure.
class Agent {
 public:
  virtual ~Agent() = default;

  /// Begins a clean run.
  virtual void start(const Run& run) = 0;
  /// The limit is on the program's own time, as a Countdown charges it. After a fault, only `start`
  /// may follow.
  virtual OrFault<Json> ask(const Json& request, Seconds limit) = 0;
  /// A PNG file in base 64, or nothing.
  virtual std::string screenshot() = 0;
  /// What the program has used in all its runs.
  virtual Seconds processor_time() = 0;
  /// What the program has lacked through no fault of its own, such as a script from the network.
  [[nodiscard]] virtual std::optional<Error> excuse(const Texts& errors) const = 0;
  /// Whether it knows `keep`, `back` and `stir`.
  [[nodiscard]] virtual bool has_snapshots() const { return false; }
  /// Whether it may be laid out otherwise than its author saw it.
  [[nodiscard]] virtual bool lacks_styles() const { return false; }
};

using AgentMaker = std::function<std::unique_ptr<Agent>(const TimeBudget&)>;

}  // namespace noughts::gui
