#pragma once

#include <cstddef>

namespace noughts {

/// Asks the system to back this memory with huge pages. It is only a hint, and does nothing for a
/// few megabytes or less, or on a system that has no such pages.
void prefer_huge_pages(void* start, std::size_t bytes);

}  // namespace noughts
