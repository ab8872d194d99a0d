// Defines system_seed(), which game/rng.hpp declares because that header is installed.

#include <unistd.h>

#include <cerrno>
#include <system_error>

#include "noughts/game/rng.hpp"

namespace noughts {

// std::random_device is avoided because, depending on how the standard library was built, it may
// use a processor instruction or need a free file descriptor.
std::uint64_t system_seed() {
  std::uint64_t seed = 0;
  if (getentropy(&seed, sizeof seed) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot get a seed");
  return seed;
}

}  // namespace noughts
