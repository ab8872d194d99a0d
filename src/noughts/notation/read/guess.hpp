#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <vector>

namespace noughts {

/// A choice that a reader made where the text allowed another. Users see its text as a note.
struct ReaderGuess {
  /// The guesses that other code acts on have a kind of their own.
  enum class Kind : std::uint8_t {
    other,
    /// Cells were counted from 0, though counting from 1 would fit too.
    base_zero,
    /// Spaces were read as free cells.
    spaces_are_free,
    /// The first item of a list was skipped, as in a program that leaves index 0 unused.
    placeholder,
    /// Marks are numbers: 1 was read as X, and 0 is not a mark.
    one_is_x,
    /// Marks are numbers: 1 was read as X, and 0 as O.
    one_is_x_and_zero_is_o,
    /// Words beside the board were ignored.
    ignored_words
  };

  std::string text;
  Kind kind = Kind::other;

  bool operator==(const ReaderGuess&) const = default;
};

using ReaderGuesses = std::vector<ReaderGuess>;

inline bool has_guess(const ReaderGuesses& guesses, ReaderGuess::Kind kind) {
  return std::ranges::count(guesses, kind, &ReaderGuess::kind) > 0;
}

/// Appends each of `more` that `guesses` does not have yet.
inline void add_guesses(ReaderGuesses& guesses, const ReaderGuesses& more) {
  for (const ReaderGuess& guess : more) {
    if (std::ranges::count(guesses, guess) == 0) guesses.push_back(guess);
  }
}

inline std::vector<std::string> texts_of(const ReaderGuesses& guesses) {
  std::vector<std::string> texts(guesses.size());
  std::ranges::transform(guesses, texts.begin(), &ReaderGuess::text);
  return texts;
}

}  // namespace noughts
