#pragma once

#include <sys/resource.h>

#include <algorithm>
#include <cstddef>
#include <filesystem>

namespace noughts {

/// How many more files this process may open.
inline std::size_t descriptors_left() {
  rlimit limit{};
  getrlimit(RLIMIT_NOFILE, &limit);
  std::error_code ignored;
  const std::size_t open =
      std::distance(std::filesystem::directory_iterator("/proc/self/fd", ignored), {});
  return limit.rlim_cur - std::min<std::size_t>(open, limit.rlim_cur);
}

}  // namespace noughts
