#include "noughts/os/huge_pages.hpp"

#include <sys/mman.h>

#include <memory>

namespace noughts {

void prefer_huge_pages([[maybe_unused]] void* start, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t huge_page = std::size_t{2} << 20U;
  if (bytes >= 2 * huge_page && std::align(huge_page, huge_page, start, bytes) != nullptr)
    madvise(start, bytes - (bytes % huge_page), MADV_HUGEPAGE);
#endif
}

}  // namespace noughts
