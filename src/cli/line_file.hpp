#pragma once

#include <sys/types.h>

#include <string>

#include "noughts/bots/descriptor.hpp"
#include "noughts/game/result.hpp"

namespace noughts::cli {

/// A file that grows a line at a time. Each line is one write, so a kill leaves whole lines.
class LineFile {
 public:
  /// Ends the command with exit code 3 if it cannot be opened.
  explicit LineFile(std::string name);

  /// A line that does not fit is taken back.
  Result<void> append(const std::string& line);

  [[nodiscard]] off_t size() const;
  Result<void> cut_to(off_t size);

 private:
  [[nodiscard]] tl::unexpected<Error> cannot_write(int error) const;

  std::string name_;
  Descriptor file_;
};

}  // namespace noughts::cli
