#include "noughts/os/file_lock.hpp"

#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>

#include "noughts/base/failure.hpp"

namespace noughts {

void lock_file(int descriptor, FileLock lock, const std::string& name) {
  const int operation = (lock == FileLock::exclusive ? LOCK_EX : LOCK_SH) | LOCK_NB;
  const bool is_held = flock(descriptor, operation) != 0 && errno == EWOULDBLOCK;
  // A file with no links was replaced by another run between our opening it and locking it.
  struct stat facts{};
  if (is_held || (fstat(descriptor, &facts) == 0 && facts.st_nlink == 0))
    refuse("another run is writing '" + name + "'; wait for it, or name another file");
}

}  // namespace noughts
