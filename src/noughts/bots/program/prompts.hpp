#pragma once

#include <string_view>
#include <vector>

#include "noughts/bots/program/offers.hpp"

/// Recognises what a program asks for, from the lines of a console or the text of a dialog. The
/// words are in menu_words.hpp.
namespace noughts {

/// Whether the line names rows, columns or coordinates. `Three in a row` does not.
bool speaks_of_rows(std::string_view line);

/// Whether the prompt seems to ask for a move: it names cells, rows or columns, or the ends of a
/// numbering of cells, as `(1-9)` does.
bool speaks_of_cells(const ScreenLines& lines);

/// Whether the prompt says that it waits for any key, or for Enter.
bool only_pauses(const ScreenLines& lines);

/// Whether a line of a page or a window tells its user to press a key.
bool speaks_of_the_keyboard(std::string_view line);

/// Answers to a question that cannot change how the computer plays, such as one for a name, a
/// colour or a number of rounds, and `3` for the size of the board. Only the first answer that the
/// program accepts needs to be followed. The result is empty for any other question.
std::vector<Offer> obvious_answers(const ScreenLines& lines);

}  // namespace noughts
