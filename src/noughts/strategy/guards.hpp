#pragma once

#include <functional>

#include "noughts/strategy/policy.hpp"

/// Checks and hooks for the code that asks a policy for moves. A policy may be a user's own, so its
/// choices cannot be trusted.
namespace noughts {

/// The policy's choice, less any move of weight 0. Throws a Failure if that leaves no move, or one
/// that is not legal.
Choice checked_choice(const Policy& policy, Position position);

/// The same policy, but `on_ask` is called before each choice. By throwing, it can end any walk.
SharedPolicy watched(SharedPolicy policy, std::function<void()> on_ask);

}  // namespace noughts
