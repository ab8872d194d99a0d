#include "noughts/base/numbers.hpp"

#include <fmt/format.h>

namespace noughts {

std::string grouped(std::uint64_t number) {
  return number < 1000 ? std::to_string(number)
                       : fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string counted(std::uint64_t number, std::string_view noun) {
  const std::string_view plural = noun.ends_with('s') ? "es" : "s";
  return fmt::format("{} {}{}", grouped(number), noun, number == 1 ? "" : plural);
}

std::string percent(double share) {
  if (share > 0 && share < 0.00005) return "<0.01%";
  if (share < 1 && share >= 0.99995) return ">99.99%";
  return fmt::format("{:.2f}%", 100 * share);
}

}  // namespace noughts
