#include "noughts/game/rng.hpp"

#include <unistd.h>

#include <cerrno>
#include <system_error>

namespace noughts {

// std::random_device may be a processor instruction or need a file descriptor, and not every build
// of it can be told to use this.
std::uint64_t system_seed() {
  std::uint64_t seed = 0;
  if (getentropy(&seed, sizeof seed) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot get a seed");
  return seed;
}

}  // namespace noughts
