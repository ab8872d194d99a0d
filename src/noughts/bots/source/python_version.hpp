#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace noughts {

/// Tells whether a Python program seems to be written for another version than the one that ran it.
class PythonVersion {
 public:
  explicit PythonVersion(std::string_view source);

  /// The words that tell the user that the version of Python is why the program failed with
  /// `error`, or nothing. If the source is in Python 2, every error is excused.
  [[nodiscard]] std::optional<std::string> excuse_for(std::string_view error) const;

 private:
  std::optional<std::string> python2_feature_;
};

}  // namespace noughts
