#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/result.hpp"

namespace noughts {

/// The program and the arguments of a command. Quotes and backslashes work as in a shell, but
/// nothing is expanded. Fails unless the program can be run.
Result<std::vector<std::string>> command_words(std::string_view command);

}  // namespace noughts
