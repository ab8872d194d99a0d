#pragma once

#include <optional>
#include <vector>

#include "noughts/bots/console/key_forms.hpp"
#include "noughts/bots/console/key_prober.hpp"
#include "noughts/bots/program/hints.hpp"

namespace noughts::console {

/// Which forms of keys (ways of naming cells, see KeyForm) to try: only those that worked at this
/// same prompt before, also those that are common or that the screen suggests, or all.
enum class KeySearch : std::uint8_t { known_only, likely_keys, all_keys };

/// Learns how to play a game, starting at a prompt that may be for the first move: which keys name
/// the cells, how the board is drawn, and whether a computer replies. It first tries what it learnt
/// of earlier setups, since a program's setups nearly always share all this.
class ConsoleCalibrator {
 public:
  struct LearntGame {
    Dialogue dialogue;
    /// Whether the game is for two people, so that no computer replies.
    bool is_for_two = false;
  };

  /// `prober` and `hints` must outlive the calibrator.
  ConsoleCalibrator(KeyProber& prober, const Hints& hints) : prober_(prober), hints_(hints) {}

  /// `start` holds only the answers that lead to the prompt. Returns nothing if no game is found
  /// there.
  std::optional<LearntGame> learn(const Dialogue& start, KeySearch search);

 private:
  /// How a few moves went: normally, into a fault of the program, or in a way that suggests that
  /// the dialogue is wrong.
  enum class TestGame : std::uint8_t { sound, faulty, failed };

  std::optional<LearntGame> reuse(const Dialogue& known, const Dialogue& start);
  std::optional<LearntGame> learn_by_boards(Dialogue dialogue, const KeyForm& form);
  std::optional<LearntGame> learn_by_words(Dialogue dialogue, const KeyForm& form);
  std::optional<LearntGame> learn_by_cursor(Dialogue dialogue);
  std::optional<LearntGame> learn_by_other_means(const Dialogue& start, Dialogue& dialogue,
                                                 const Transcript& first_screens,
                                                 const std::vector<RankedForm>& forms,
                                                 KeySearch search);
  std::optional<LearntGame> complete(Dialogue dialogue, const std::array<Probe, 9>& by_cell);
  std::optional<LearntGame> try_phrasings(Dialogue dialogue, const std::array<Probe, 9>& by_cell);
  bool is_larger(Dialogue dialogue, const KeyForm& form);
  bool is_for_two(Dialogue& dialogue);
  bool add_silent_pauses(Dialogue& dialogue);
  TestGame test_game(Dialogue& dialogue, Cell first, int moves);
  LearntGame remember(Dialogue dialogue, bool has_computer);

  KeyProber& prober_;
  const Hints& hints_;
  std::vector<Dialogue> known_;
};

}  // namespace noughts::console
