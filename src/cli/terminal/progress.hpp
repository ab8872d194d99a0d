#pragma once

#include <stop_token>
#include <string_view>

#include "noughts/api/common.hpp"

namespace noughts::cli {

/// One line on stderr that is redrawn in place and wiped at the end. It appears only on a
/// terminal, and only once a run has lasted long enough to need it.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  /// A Control for a function of the API, which shows its progress here. This object must outlive
  /// it.
  api::Control control(const std::stop_token& stop) {
    if (!visible_) return {stop};
    return {stop, [this](const api::Progress& progress) { show(progress); }};
  }

  /// Does nothing unless a redraw is due.
  void show(const api::Progress& progress);
  void clear();

 private:
  [[nodiscard]] std::string words_for(const api::Progress& progress) const;

  bool visible_;
  Deadline start_ = Clock::now();
  Deadline next_;
  std::size_t shown_ = 0;
};

}  // namespace noughts::cli
