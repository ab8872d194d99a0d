#pragma once

#include <string>
#include <vector>

#include "noughts/api/common.hpp"

namespace noughts::cli {

/// The library's message, followed by the option or command that applies its remedy. The library
/// itself names no options, since Python and C++ callers have other ones.
std::string advised(const std::string& words, Error::Remedy remedy);
std::string advised(const Error& error);

/// Adds that advice to the text itself, so that the JSON has it too, and clears the remedy.
void add_advice(Error& error);
void add_advice(std::vector<api::Guess>& guesses);

}  // namespace noughts::cli
