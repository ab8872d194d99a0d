#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/result.hpp"

namespace noughts {

struct NumberArray {
  std::vector<std::size_t> shape;
  /// The last index changes quickest.
  std::vector<double> values;
};

/// Reads an array of floats, integers or booleans from the `bytes` that `numpy.save` wrote. `file`
/// is only for messages.
Result<NumberArray> read_npy(std::string_view bytes, const std::string& file);

}  // namespace noughts
