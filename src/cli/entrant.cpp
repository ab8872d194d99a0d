#include "cli/entrant.hpp"

#include "cli/failure.hpp"
#include "noughts/strategy/catalogue.hpp"

namespace noughts::cli {

Entrant find_entrant(const std::string& name, const Geometry& geometry) {
  const SharedPolicy policy = require(make_policy(name, geometry));
  return {.name = name, .policy = policy, .make_player = [policy] {
            return std::make_unique<PolicyPlayer>(policy);
          }};
}

}  // namespace noughts::cli
