#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <string_view>

namespace noughts::fuzz {

/// Each target defines this.
void try_input(std::string_view bytes);

inline void insist(bool holds) {
  if (!holds) std::abort();
}

}  // namespace noughts::fuzz
