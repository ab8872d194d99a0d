#pragma once

#include <span>
#include <string>

#include "noughts/bots/console/screen.hpp"

namespace noughts::console {

/// The lines that the last of a run's `outputs` puts before the user, as a terminal draws them.
/// If it draws over earlier output, that is the whole screen. With `follows_enter`, the line on
/// which the user typed is left out.
Lines lines_shown(std::span<const std::string> outputs, bool follows_enter);

}  // namespace noughts::console
