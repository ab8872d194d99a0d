#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

/// Tells the lines of a drawing apart: prose, dividers, labels, and the rows themselves.
namespace noughts::grid {

using TextRows = std::vector<std::string>;

/// Whether the line is mostly words, as a title or a prompt is.
bool is_prose(std::string_view line);

/// Whether the line has only characters that borders are drawn with. It may still be a row of free
/// cells, as `---` is.
bool is_line_art(std::string_view line);

/// The lines that are the board's rows, top first. A line such as `-|-|-` may be a divider or a
/// row, so several choices of dividers are tried. If none gives `height` rows, it returns every
/// line that is not blank or surely a divider. A row of free cells may come back as an empty line.
TextRows find_rows(const TextRows& lines, std::size_t width, std::size_t height);

/// Redraws a grid whose bars and dividers lie only between groups of cells, such as ultimate's
/// small boards, with just spaces between its cells. Nothing if a line has fewer than `width` cells
/// written out.
std::optional<TextRows> without_boxes(const TextRows& lines, std::size_t width);

/// Removes column labels such as `a b c` from the top and bottom, and returns their line.
std::optional<std::string> take_column_labels(TextRows& lines, std::size_t width);

/// The labels in a line that `take_column_labels` returned.
TextRows column_labels(std::string_view line, std::size_t width);

/// Blanks out labels such as 1, 2, 3 at the start of the rows, or at their end, and returns them.
TextRows take_row_labels(TextRows& rows, bool at_start);

}  // namespace noughts::grid
