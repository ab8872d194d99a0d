#pragma once

#include <string>
#include <vector>

#include "noughts/base/json.hpp"
#include "noughts/bots/bot.hpp"
#include "noughts/bots/channel.hpp"
#include "noughts/bots/draws.hpp"
#include "noughts/bots/source/language.hpp"
#include "noughts/bots/source/python_version.hpp"

namespace noughts {

// Each script in loaders/ takes a file, an entry, `function` or `expression`, the project's root
// and the names of a move's fields. It speaks JSON, one object a line, on descriptors 3 and 4.
//
//   once started     {}
//   {"watch_rng": true}
//                    {}, once the file is loaded
//   {"describe": 1}  {"signature": "(board, depth=0)", "constructor": "(mark)", "sources": [TEXT]}
//                    Python adds "numpy" if the bot uses that, "hosted" for a callable, and for a
//                    model whose observation space is that of our environments, "observed_cells"
//   {"peek": CODE}   {"value": ..., "type": "float64"}
//   {"board": [...], "container": "keyed", "args": [...], "new": [...], "set": {VARIABLE: ...}}
//                    {"value": ...}
//   {"names": {...}} the same, for an expression
//   on any failure   {"error": "...", "cause": "setup"}
//
// A failure with no cause is the bot's. The cause is `setup` where the bot is not to blame, `lack`
// where it needs a module or a file to load, and `system` where a move wanted a file, the network
// or the like. With "watch_rng", each reply lists as "drew" the sources that were drawn on since
// the last, and "steer" in a request steers its generators.
//
// In a request, {"$": CODE} is evaluated, {"$board": null} is the board, and {"$int8": [...]} is a
// NumPy array. A variable that is set to the board is filled in place, and is then the one that is
// passed. With "watch", the reply adds "boards": [[BEFORE, AFTER], ...]. Calls with one "trial"
// number are tried out in one process.

/// One running loader. What is wrong with the machine, and not the bot, is thrown as a Failure.
class Loader {
 public:
  Loader(Source source, std::unique_ptr<Channel> channel, const BotOptions& options)
      : source_(std::move(source)),
        start_time_(options.times.start),
        is_contest_(options.purpose.is_contest),
        is_sandboxed_(!options.settings.no_sandbox),
        watches_rng_(options.purpose.watches_rng),
        stop_(options.stop),
        channel_(std::move(channel)) {}

  /// Starts it if it is not running.
  OrFault<void> load(bool is_steered = false);

  /// After an exception in the bot the loader is still running.
  OrFault<Json> ask(const Json& request, TimeLimit limit);

  /// The same for a move, which is charged the wait but not the loading. Its watch is told what
  /// both drew on.
  OrFault<Json> ask_for_move(Json request, Seconds limit, MoveRequest& move);

  /// The same for a call that may be wrong, and so must leave no trace once the loader is closed.
  OrFault<Json> try_out(Json request, TimeLimit limit);

  /// Ends the loader, and gives `fault` its last output.
  Fault end_with(const Fault& fault);

  /// The next question goes to a new process.
  void close() {
    channel_->close();
    ++trial_;
  }

  /// The exception, if every call that was tried out has raised the same one.
  [[nodiscard]] std::string sole_error() const { return has_varied_ ? "" : first_error_; }

 private:
  OrFault<std::string> await_loading(std::string_view request);
  OrFault<Json> read(const std::string& line, Fault::Phase phase);
  /// Throws a Failure if the bot is not to blame for the error in `reply`.
  void refuse_if_blameless(const Json& reply);

  Source source_;
  /// Read at the first error.
  std::optional<PythonVersion> python_version_;
  int trial_ = 0;
  /// Of the calls that were tried out: the first error, and whether any has ended otherwise.
  std::string first_error_;
  bool has_varied_ = false;
  /// Since the last move.
  Draws drawn_;
  Seconds start_time_;
  bool is_contest_;
  bool is_sandboxed_;
  bool watches_rng_;
  std::stop_token stop_;
  std::unique_ptr<Channel> channel_;
};

}  // namespace noughts
