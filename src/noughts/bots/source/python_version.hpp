#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace noughts {

/// Tells whether a Python program seems to be written for another version than the one that ran it.
class PythonVersion {
 public:
  explicit PythonVersion(std::string_view source);

  /// If the version of Python explains why the program failed with `error`, the words that say so
  /// to the user.
  [[nodiscard]] std::optional<std::string> excuse_for(std::string_view error) const;

 private:
  std::optional<std::string> python2_feature_;
};

}  // namespace noughts
