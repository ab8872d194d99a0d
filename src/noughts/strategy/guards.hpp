#pragma once

#include <functional>

#include "noughts/strategy/policy.hpp"

/// What stands between a policy, which may be anyone's, and the code that walks it.
namespace noughts {

/// The policy's choice, less any move of weight 0. Throws a Failure if that leaves no move, or one
/// that is not legal.
Choice checked_choice(const Policy& policy, Position position);

/// The same policy, but `on_ask` is called before each choice. By throwing, it can end any walk.
SharedPolicy watched(SharedPolicy policy, std::function<void()> on_ask);

}  // namespace noughts
