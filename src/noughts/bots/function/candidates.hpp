#pragma once

#include <optional>
#include <vector>

#include "noughts/bots/function/function_info.hpp"

namespace noughts {

/// The calls that the evidence allows, those that it favours first.
std::vector<Call> possible_calls(const Source& source, const FunctionInfo& info);

/// What a constructor with these parameters is given. Nothing if it needs more than marks.
std::optional<std::vector<Argument>> constructor_arguments(const FunctionInfo& info);

/// What `observation` gives a function: the board, and then the action mask or `info` for each
/// further parameter.
std::vector<Argument> observation_arguments(const FunctionInfo& info);

/// The most usual first.
std::vector<Decoder> possible_decoders();

}  // namespace noughts
