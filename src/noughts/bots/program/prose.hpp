#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

/// Telling words from drawings, in any language.
namespace noughts {

using Lines = std::vector<std::string>;

/// Whether one UTF-8 character is a letter of some alphabet, or an ideograph.
bool is_letter(std::string_view character);

/// A run of letters, a run of digits, or one other character. Spaces are left out.
struct Piece {
  enum class Kind : std::uint8_t { word, number, sign };

  Kind kind;
  std::string_view text;
  /// Its offset in the line.
  std::size_t at = 0;

  [[nodiscard]] std::size_t end() const { return at + text.size(); }
  [[nodiscard]] bool is_single_letter() const;
  [[nodiscard]] bool is_one_of(std::string_view signs) const;
};

std::vector<Piece> pieces_of(std::string_view line);

/// Whether it holds a word that is not just marks.
bool is_prose(std::string_view line);

/// Whether some of these could be a drawing of a board.
bool may_hold_a_board(const Lines& lines);

/// What stays the same when a line comes again with other numbers and marks.
std::string shape_of(std::string_view line);

/// The line that asks: the last, or the one before it if only that has words.
std::string_view prompt_of(const Lines& lines);

/// A colon and the line that names an uncaught error, if there is one.
std::string error_named_in(const Lines& lines);

/// The last of them, for a person to read.
std::string text_of(const Lines& lines);

/// Whether `text` has one of the `words`, which are in lower case with spaces between. A word that
/// ends in `*` may go on, and `_` stands for a space.
bool mentions(std::string_view text, std::string_view words);

/// Whether it tells the user that they have lost, and nothing to the contrary.
inline bool calls_it_a_loss(std::string_view text) {
  return mentions(text, "you_lose you_lost") && !mentions(text, "win* won beat* victor* congrat*");
}

}  // namespace noughts
