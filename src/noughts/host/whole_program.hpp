#pragma once

#include <string_view>

#include "noughts/players/entrant.hpp"

namespace noughts {

/// `console:COMMAND`, or a file or folder that exists.
bool names_a_program(std::string_view name);

/// The program, or where it has no game loop, its move function.
Result<Entrant> make_whole_program(std::string_view name, const BotOptions& options);

}  // namespace noughts
