#pragma once

#include <string>
#include <vector>

#include "noughts/api/common.hpp"

namespace noughts::cli {

/// The library's words, followed by the flag or command that applies its remedy.
std::string advised(const std::string& words, Error::Remedy remedy);
std::string advised(const Error& error);

/// Adds that to the text itself, so that JSON has it too.
void add_advice(Error& error);
void add_advice(std::vector<api::Guess>& guesses);

}  // namespace noughts::cli
