#pragma once

#include "noughts/diagnosis/announcements.hpp"
#include "noughts/diagnosis/game_log.hpp"

namespace noughts::diagnosis {

/// What one setup of a program says while a game goes on, and so what is news at the end of one. It
/// also learns the players' names from that: if `Ann, your move` comes whenever the first player is
/// to move and never otherwise, then `Ann wins` speaks of the first player. It is not thread-safe.
class Vocabulary {
 public:
  /// `answers` are those that lead to the setup, which may have given the players names.
  Vocabulary(const GameLog& log, const std::vector<std::string>& answers);

  /// The lines of the turn that are not shown in play, even with other numbers in them.
  [[nodiscard]] std::vector<std::string> news_in(const Turn& turn) const;
  /// What the news of the game's last turn say of its result.
  [[nodiscard]] const std::vector<Claim>& claims_at(const PlayedGame& game) const;
  [[nodiscard]] PlayerNames names_in(const PlayedGame& game) const;

  /// Whether all that a page or a window shows beside its board is just as in some turn of play.
  [[nodiscard]] bool looks_as_in_play(const Turn& turn) const;
  /// Whether a page has changed its appearance, as it never does in play.
  [[nodiscard]] bool has_a_new_appearance(const Turn& turn) const;
  /// What the program shows before the first move.
  [[nodiscard]] const std::set<std::string>& opening_words() const { return opening_words_; }

 private:
  void learn_usual_lines(const std::vector<const PlayedGame*>& in_play);
  void learn_names(const std::vector<const PlayedGame*>& in_play);

  std::set<std::string> opening_words_;
  /// Without their numbers.
  std::set<std::string> usual_lines_;
  std::set<std::vector<std::string>> usual_turns_;
  std::set<double> usual_appearances_;
  std::map<std::string, Mark> prompted_names_;
  bool was_given_ann_ = false;
  bool was_given_bob_ = false;
  /// A cache. Reading is slow, and a thousand games end in the same few ways.
  using Context = std::tuple<std::array<std::string, 2>, std::optional<Mark>, bool>;
  mutable std::map<std::pair<std::vector<std::string>, Context>, std::vector<Claim>> claims_;
};

}  // namespace noughts::diagnosis
