#include "noughts/game/rng.hpp"

#include <random>

namespace noughts {

std::uint64_t system_seed() {
  // Named because the default may be a processor instruction. It needs no file descriptor.
  std::random_device system("getentropy");
  return std::uniform_int_distribution<std::uint64_t>()(system);
}

}  // namespace noughts
