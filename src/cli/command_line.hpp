#pragma once

#include <string>
#include <vector>

#include "cli/exit_code.hpp"

namespace noughts::cli {

/// Runs the command that `words`, without the program's name, ask for.
ExitCode run_command_line(std::vector<std::string> words);

}  // namespace noughts::cli
