#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "noughts/game/deadline.hpp"

namespace noughts::cli {

/// One line on stderr that is redrawn in place and wiped at the end. It appears only on a
/// terminal, and only once a run has lasted long enough to need it.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// Whether it is time to redraw. Cheap, so ask before composing a line.
  [[nodiscard]] bool due() const { return visible_ && Clock::now() >= next_; }

  /// `text` must be printable.
  void show(std::string_view text);
  /// A bar with the time left, if it is due.
  void show(std::uint64_t done, std::uint64_t total, std::string_view unit);
  void clear();

 private:
  bool visible_;
  Deadline start_ = Clock::now();
  Deadline next_;
  std::size_t shown_ = 0;
};

}  // namespace noughts::cli
