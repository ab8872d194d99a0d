#pragma once

#include "noughts/bots/console/build/project.hpp"

namespace noughts::console {

enum class Chance : std::uint8_t { none, fixed, stirred, by_run };

/// Requires sources, the entry first.
Chance chance_in(const ProjectFiles& sources);

/// By the names of the functions that it calls.
Chance chance_in_executable(const std::filesystem::path& file);

}  // namespace noughts::console
