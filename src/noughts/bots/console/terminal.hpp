#pragma once

#include <cstdint>
#include <memory>

#include "noughts/bots/console/dialogue/screen.hpp"
#include "noughts/bots/process/channel.hpp"
#include "noughts/bots/whole/allowance.hpp"

namespace noughts::console {

/// A real program as a Console, by way of a warden. Our own trouble, a stop and the end of the
/// allowance are thrown as a Failure.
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
  Terminal(Launch warden, std::optional<Launch> restarting, const Allowance& allowance);

  /// The next run is a fresh one, in this mode.
  void reset(Mode mode);
  void go_to(const Keys& keys, Patience patience) override;
  [[nodiscard]] const Transcript& transcript() const override { return transcript_; }

  void set_keeping(bool keeps) { mode_.keeps = keeps; }
  /// Gives the next line this entropy in place of the seed's. With `stirs` it reseeds the program.
  void salt_next_line(std::uint64_t salt, bool stirs) { salt_ = {salt, stirs}; }
  /// Returns to where so many lines were typed, if there is a snapshot of that.
  bool go_back(std::size_t lines);

  /// Whether its sleeps are skipped and its date is ours.
  [[nodiscard]] bool has_shim() const;
  /// Of the C library, since the last line.
  [[nodiscard]] bool has_called_rand() const;

 private:
  struct Salt {
    std::uint64_t value = 0;
    bool stirs = false;
  };

  void start();
  std::optional<Screen> restart();
  Channel& channel() { return is_restarting_ && restarting_ ? *restarting_ : channel_; }
  void send(const std::string& line, Patience patience);
  Screen state_of(std::string_view state, int code, Seconds limit);
  Screen await(std::string_view verb, std::uint64_t number, std::string_view rest,
               Patience patience);
  std::string ask(const std::string& request, Seconds limit);

  Channel channel_;
  std::optional<Channel> restarting_;
  /// Whether the present run is of `restarting_`, and whether that would hear of a restart.
  bool is_restarting_ = false;
  bool can_restart_ = false;
  Allowance allowance_;
  Mode mode_;
  Salt salt_;
  Transcript transcript_;
  /// For each screen.
  std::vector<std::string> outputs_;
  std::vector<int> flags_;
  /// For each of the warden's, how many lines had been typed.
  std::vector<std::size_t> snapshots_;
  Seconds slowest_{0};
};

}  // namespace noughts::console
