#pragma once

#include <cstdint>
#include <string>
#include <string_view>

/// Numbers for people.
namespace noughts {

/// `1,234,567`.
std::string grouped(std::uint64_t number);

/// `1 game`, `2 games`.
std::string counted(std::uint64_t number, std::string_view noun);

/// `95.83%`. Never rounds a mere chance to 0% or 100%.
std::string percent(double share);

}  // namespace noughts
