#pragma once

#include <optional>
#include <vector>

#include "noughts/bots/console/key_forms.hpp"
#include "noughts/bots/console/prober.hpp"
#include "noughts/bots/program/hints.hpp"

namespace noughts::console {

/// Learns how a game is played, at a prompt that may be for a first move. What it learnt of one
/// setup it tries first on the next.
class Calibration {
 public:
  enum class Effort : std::uint8_t { known_only, likely_keys, all_keys };

  struct Outcome {
    /// Nothing if it is a game for two people.
    std::optional<Dialogue> dialogue;
  };

  /// Both must outlive it.
  Calibration(Prober& prober, const Hints& hints) : prober_(prober), hints_(hints) {}

  /// `start` holds only the answers that lead to the prompt. Nothing if no game was found there.
  std::optional<Outcome> learn(const Dialogue& start, Effort effort);

 private:
  enum class Trial : std::uint8_t { sound, faulty, failed };

  std::optional<Outcome> reuse(const Dialogue& known, const Dialogue& start);
  std::optional<Outcome> learn_by_boards(Dialogue dialogue, const KeyForm& form);
  std::optional<Outcome> learn_by_words(Dialogue dialogue, const KeyForm& form);
  std::optional<Outcome> learn_by_steering(Dialogue dialogue);
  std::optional<Outcome> learn_by_other_means(const Dialogue& start, Dialogue& dialogue,
                                              const Transcript& opening,
                                              const std::vector<RankedForm>& forms, Effort effort);
  std::optional<Outcome> complete(Dialogue dialogue, const std::array<Probe, 9>& by_cell);
  std::optional<Outcome> try_announcers(Dialogue dialogue, const std::array<Probe, 9>& by_cell);
  bool is_larger(Dialogue dialogue, const KeyForm& form);
  bool is_for_two(Dialogue& dialogue);
  bool add_silent_pauses(Dialogue& dialogue);
  Trial trial(Dialogue& dialogue, Cell first, int moves);
  Outcome remember(const Dialogue& dialogue, bool has_computer);

  Prober& prober_;
  const Hints& hints_;
  std::vector<Dialogue> known_;
};

}  // namespace noughts::console
