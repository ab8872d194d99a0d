#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace noughts::cli {

using TextRow = std::vector<std::string>;

/// Prints rows in columns, the first row as headings. `alignment` has an `l` or `r` for each
/// column, and its last letter serves any further ones. Cells may be styled.
void print_table(const std::vector<TextRow>& rows, std::string_view alignment = "lr");

}  // namespace noughts::cli
