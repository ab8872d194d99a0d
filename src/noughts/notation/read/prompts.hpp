#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read/board_reading.hpp"

namespace noughts {

/// The board that a prompt for a language model asks about, where the prompt shows others too.
struct AskedBoard {
  /// Null if the prompt shows nothing but examples with their answers.
  const FoundBoard* found = nullptr;
  /// Whose turn the prompt says that it is on this board, whatever it says of the others.
  std::optional<Mark> to_move = {};
  /// The note that says which board was taken.
  std::string guess = {};
};

/// Chooses the last of `found_boards` that is neither an example nor a legend, a grid of the cells'
/// numbers. Nothing if there is no choice to make, so that the boards should be read as any other
/// text's are.
std::optional<AskedBoard> find_asked_board(std::string_view prompt,
                                           const std::vector<FoundBoard>& found_boards);

}  // namespace noughts
