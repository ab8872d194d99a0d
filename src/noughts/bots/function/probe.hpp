#pragma once

#include <optional>
#include <vector>

#include "noughts/bots/function/loader.hpp"
#include "noughts/bots/function/trial.hpp"

namespace noughts {

struct Fit {
  Call call;
  Tally tally;
  /// A call that the evidence favoured and that gave legal moves too, but without seeing lines.
  std::optional<Call> passed_over = {};
};

/// Whose side a function is on, in positions where either could win at once.
struct Allegiance {
  /// It completes the line of this mark, whoever is to move.
  std::optional<Mark> always = {};
  bool to_the_mover = false;
  bool to_the_waiter = false;
  /// It writes this mark on the board, whoever is to move.
  std::optional<Mark> writes = {};
};

/// Tries calls on a function. Each gets a process of its own, so that a wrong one cannot poison a
/// cache. Waiting never rules one out: it is put off, or the search fails for want of time.
class Prober {
 public:
  Prober(const Source& source, Loader& loader, const BotOptions& options)
      : source_(source), loader_(loader), options_(options) {}

  /// The first of `calls` whose answers are legal, unless only a later one lets it see lines. How
  /// well it plays beyond that counts for nothing. Throws a Failure when time runs out.
  std::optional<Fit> find_fit(const std::vector<Call>& calls, const std::vector<Decoder>& decoders);

  /// Whether `call` fits too, and nothing in the function's answers speaks for `fit` against it.
  /// Requires the result of `find_fit`.
  std::optional<Fit> fit_beside(const Fit& fit, const Call& call,
                                const std::vector<Decoder>& decoders);

  /// Its move in a trial that lasts until `end_trial`. Nothing for an illegal one or a fault.
  /// Fails only by a timeout.
  OrFault<std::optional<Cell>> move_at(const Convention& convention, Position position);
  void end_trial() { loader_.close(); }

  Allegiance allegiance(const Convention& convention);

  /// What went wrong under the call that came nearest.
  [[nodiscard]] const Fault& telling_fault() const { return telling_; }

 private:
  using Test = std::optional<Tally> (Prober::*)(const Call&, Trial&, Seconds);

  std::optional<Fit> search(const std::vector<Call>& calls, const std::vector<Decoder>& decoders,
                            Test test);
  // Nothing if it took longer than `patience`.
  std::optional<Tally> try_puzzles(const Call& call, Trial& trial, Seconds patience);
  std::optional<Tally> try_games(const Call& call, Trial& trial, Seconds patience);
  // Throws a Failure once the search's time is over.
  OrFault<Json> try_out(const Call& call, Position position, Seconds limit);
  OrFault<std::optional<Cell>> ask(const Call& call, Position position, Trial& trial,
                                   Seconds patience);

  const Source& source_;
  Loader& loader_;
  const BotOptions& options_;
  std::vector<Position> puzzles_;
  /// Of the last search: its test, and each call that got through that in time.
  Test test_ = nullptr;
  std::vector<Fit> tried_;
  Seconds slowest_{0};
  Seconds wasted_{0};
  Fault telling_;
  int telling_rank_ = -1;
};

}  // namespace noughts
