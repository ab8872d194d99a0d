#pragma once

#include <string>

#include "noughts/api/check.hpp"

namespace noughts::api {

/// A check as an HTML page for the bot's author. It has no script, and needs no other file.
std::string feedback_page(const CheckReport& report);

}  // namespace noughts::api
