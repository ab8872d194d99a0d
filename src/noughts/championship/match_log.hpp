#pragma once

#include <string>

#include "noughts/base/line_file.hpp"
#include "noughts/championship/host_dialogue.hpp"

namespace noughts {

/// A server's log: one JSON line for each match that has ended.
class MatchLog {
 public:
  /// Throws a Failure if the file cannot be opened. The flag is kept out of it.
  MatchLog(std::string file, std::string flag) : file_(std::move(file)), flag_(std::move(flag)) {}

  /// Of a run of failures to write, it returns only the first.
  Result<void> add(const std::string& peer, const HostDialogue& match);

 private:
  LineFile file_;
  std::string flag_;
  bool failing_ = false;
};

}  // namespace noughts
