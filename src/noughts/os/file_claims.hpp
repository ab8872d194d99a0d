#pragma once

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>
#include <string>

#include "noughts/base/failure.hpp"

/// Who else has a file that is about to be written.
namespace noughts {

enum class Claim : std::uint8_t { shared, sole };

/// Holds a regular file until `descriptor` is closed, or refuses if another run has it. A file
/// system that has no locks is trusted.
inline void claim_file(int descriptor, Claim claim, const std::string& name) {
  const int lock = (claim == Claim::sole ? LOCK_EX : LOCK_SH) | LOCK_NB;
  const bool is_held = flock(descriptor, lock) != 0 && errno == EWOULDBLOCK;
  // The run that had it may have replaced it since it was opened.
  struct stat facts{};
  if (is_held || (fstat(descriptor, &facts) == 0 && facts.st_nlink == 0))
    refuse("another run is writing '" + name + "'; wait for it, or name another file");
}

}  // namespace noughts
