#pragma once

#include "noughts/bots/console/session.hpp"

namespace noughts::console {

/// A letter, an empty line and numbers just out of range, each in the form of a move of `dialogue`.
/// It leaves out those to which the program's `lines` so far may give a meaning, as in `0 to quit`.
std::vector<BadInput> bad_inputs_for(const Dialogue& dialogue, const ScreenLines& lines,
                                     bool takes_single_keys);

}  // namespace noughts::console
