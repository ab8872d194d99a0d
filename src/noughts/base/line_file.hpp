#pragma once

#include <sys/types.h>

#include <string>

#include "noughts/base/descriptor.hpp"
#include "noughts/game/result.hpp"

namespace noughts {

/// A file that grows a line at a time. Each line is one write, so a kill leaves whole lines.
class LineFile {
 public:
  /// Throws a Failure if it cannot be opened.
  explicit LineFile(std::string name);

  /// A line that does not fit is taken back.
  Result<void> append(const std::string& line);

  [[nodiscard]] off_t size() const;
  Result<void> cut_to(off_t size);

 private:
  std::string name_;
  Descriptor file_;
};

}  // namespace noughts
