#include "noughts/bots/program/prompts.hpp"

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/bots/program/menu_words.hpp"

namespace noughts {

bool speaks_of_rows(std::string_view line) {
  return mentions(line, menu_words::row_or_column) && !mentions(line, "in_a_row");
}

bool speaks_of_cells(const ScreenLines& lines) {
  const std::string_view prompt = prompt_of(lines);
  const std::vector pieces = pieces_of(prompt);
  const auto names = [&](std::string_view number) {
    return std::ranges::count(pieces, number, &Piece::text) > 0;
  };
  return speaks_of_rows(prompt) || (names("1") && names("9")) || (names("0") && names("8")) ||
         mentions(prompt, menu_words::cell);
}

bool only_pauses(const ScreenLines& lines) {
  const std::string_view prompt = prompt_of(lines);
  // `Press 1 or 2, then Enter` asks for more than a key.
  return mentions(prompt, menu_words::any_key) ||
         (mentions(prompt, menu_words::press) && mentions(prompt, menu_words::enter) &&
          !has(prompt, "1"));
}

bool speaks_of_the_keyboard(std::string_view line) {
  const std::vector pieces = pieces_of(line);
  const bool names_a_key = mentions(line, "key space* esc escape") ||
                           mentions(line, menu_words::enter) ||
                           std::ranges::any_of(pieces, [](const Piece& piece) {
                             return piece.is_single_letter() && !consists_of(piece.text, "aXO");
                           });
  return names_a_key && mentions(line, menu_words::press);
}

std::vector<Offer> obvious_answers(const ScreenLines& lines) {
  const std::string_view prompt = prompt_of(lines);
  std::vector offers = offers_in(lines);
  const bool is_open = offers_in({std::string(prompt)}).size() < 2;
  if (is_open && mentions(prompt, menu_words::name_prompt)) return {{"Ann"}, {"Bob"}};
  if (offers.size() < 2 && only_pauses(lines)) return {{""}};
  if (offers.size() > 2 && mentions(prompt, menu_words::appearance_prompt)) return offers;
  // In a list of sizes, the answer `3` would choose the third size and not three rows.
  const auto is_a_size = [](const Offer& offer) {
    return mentions(offer.label, menu_words::classic_size) ||
           mentions(offer.label, "small classic");
  };
  if (std::ranges::any_of(offers, is_a_size)) return {};
  const bool asks_for_line_length = mentions(prompt, "to_win") &&
                                    mentions(prompt, "many number length in_a_row") &&
                                    !mentions(prompt, "rounds games");
  if (mentions(prompt, menu_words::size_prompt) || asks_for_line_length) return {{"3"}};
  if (offers.size() < 2 && mentions(prompt, menu_words::mark_prompt) && !speaks_of_cells(lines) &&
      !may_hold_a_board(lines)) {
    return {{"X"}, {"O"}};
  }
  if (mentions(prompt, "how_many number_of") && mentions(prompt, "rounds games matches times"))
    return {{"1"}};
  return {};
}

}  // namespace noughts
