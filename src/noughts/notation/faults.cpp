#include "noughts/notation/faults.hpp"

#include <fmt/format.h>

#include "noughts/notation/print.hpp"

namespace noughts {

std::string fault_headline(const Fault& fault, const Game& before) {
  return fmt::format("{} at {}: {}", name_of(fault.kind),
                     to_text(before.geometry(), before.position()), fault.message);
}

Error error_of(std::string_view player, const Fault& fault, const Game& before) {
  return {.message = fmt::format("{}: {}", player, fault_headline(fault, before)),
          .cause = Error::Cause::player,
          .remedy = remedy_for(fault),
          .said = fault.said,
          .error_output = fault.error_output};
}

}  // namespace noughts
