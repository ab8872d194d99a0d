#include "noughts/os/descriptor.hpp"

#include <sys/resource.h>

#include <algorithm>
#include <filesystem>

namespace noughts {

std::size_t descriptors_left() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  std::error_code ignored;
  const std::size_t open =
      std::distance(std::filesystem::directory_iterator("/proc/self/fd", ignored), {});
  return limit.rlim_cur - std::min<std::size_t>(open, limit.rlim_cur);
}

}  // namespace noughts
