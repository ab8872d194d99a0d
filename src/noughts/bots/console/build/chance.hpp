#pragma once

#include "noughts/bots/console/build/project.hpp"
#include "noughts/bots/whole/table.hpp"

namespace noughts::console {

/// Requires sources, the entry first.
Chance chance_in(const ProjectFiles& sources);

/// By the names of the functions that it calls.
Chance chance_in_executable(const std::filesystem::path& file);

}  // namespace noughts::console
