#pragma once

#include <cstdint>
#include <map>
#include <memory>

#include "noughts/bots/console/screen.hpp"
#include "noughts/bots/program/driver.hpp"
#include "noughts/host/process/pipe_channel.hpp"
#include "noughts/host/watch/watchers.hpp"

namespace noughts::console {

/// A real program as a Console, by way of a supervisor. Our own trouble, a stop and the end of the
/// budget are thrown as a Failure.
class Terminal final : public Console {
 public:
  struct Mode {
    /// Pins the date and the entropy of a run.
    std::uint64_t seed = 1;
    /// Take a snapshot before each line where that can be done, so that going back is cheap.
    bool keeps = false;
    /// Whether the run may share a process with earlier ones.
    bool may_restart = false;
  };

  /// `restarting` is for a program that starts itself anew when told, as Restarter.java does.
  /// `known` holds what its build showed of its use of chance, and `source` is that of a script.
  Terminal(Launch supervisor, std::optional<Launch> restarting, DrawLog known, std::string source,
           const TimeBudget& budget);

  /// The next run is a fresh one, in this mode.
  void reset(Mode mode);
  void go_to(const Keys& keys, Patience patience) override;
  [[nodiscard]] const Transcript& transcript() const override { return transcript_; }
  void set_end_test(const std::function<bool(const Lines&)>& test) override { ends_game_ = test; }

  void set_keeping(bool keeps) { mode_.keeps = keeps; }
  /// For a start and for each line, until they are set anew.
  void set_entropy(Entropy entropy) { entropy_ = entropy; }
  /// Returns to where so many lines were typed, if there is a snapshot of that.
  bool go_back(std::size_t lines);

  [[nodiscard]] Draws draws() const override;
  [[nodiscard]] Seconds time_spent() const override { return time_spent_; }

 private:
  // One of the supervisor's, with how many lines had been typed and what had been drawn on.
  struct Snapshot {
    std::size_t lines = 0;
    DrawLog log;
  };

  // An answer of the supervisor's.
  struct Report {
    std::string state = {};
    int code = 0;
    int flags = 0;
    Seconds took{0};
    std::string output = {};
  };

  void start();
  std::optional<Screen> restart();
  PipeChannel& channel() { return is_restarting_ && restarting_ ? *restarting_ : channel_; }
  void send(const std::string& line, Patience patience);
  Screen screen_of(const Report& report, Seconds limit);
  Screen await(std::string_view verb, std::uint64_t salt, std::string_view keys, Patience patience);
  void extend(Report& report, const std::string& request, Seconds limit);
  void wait_out(Report& report, Seconds limit);
  void read_restarts(Report& report, bool was_told_to_restart);
  void read_notes(std::string_view output);
  [[nodiscard]] Lines lines_with(std::string_view output) const;
  std::string ask(const std::string& request, Seconds limit);

  PipeChannel channel_;
  std::optional<PipeChannel> restarting_;
  /// Whether the present run is of `restarting_`, and whether that would hear of a restart.
  bool is_restarting_ = false;
  bool can_restart_ = false;
  /// Whether it did so when it was last told to.
  bool has_restarted_ = false;
  TimeBudget budget_;
  Mode mode_;
  Entropy entropy_;
  std::function<bool(const Lines&)> ends_game_;
  DrawLog known_;
  std::string source_;
  DrawLog log_;
  bool has_shim_ = false;
  Transcript transcript_;
  /// For each screen, without the watchers' notes.
  std::vector<std::string> outputs_;
  std::vector<Snapshot> snapshots_;
  Seconds slowest_{0};
  Seconds time_spent_{0};
  /// By the words of a last screen after which it stayed busy, whether that came to an end.
  std::map<std::string, bool> lingerings_;
};

}  // namespace noughts::console
