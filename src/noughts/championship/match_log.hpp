#pragma once

#include <deque>
#include <string>

#include "noughts/championship/host_dialogue.hpp"
#include "noughts/os/line_file.hpp"

namespace noughts {

/// A server's log: one JSON line for each match that has ended. It never holds the server up.
class MatchLog {
 public:
  /// Throws a Failure if the file cannot be opened. The flag is kept out of it.
  MatchLog(std::string file, std::string flag)
      : file_(std::move(file), FileLock::shared), flag_(std::move(flag)) {}

  /// Logs a match. Lines that cannot be written are kept for the next try. When several tries fail
  /// in a row, only the first returns an error, so that the server warns once.
  Result<void> add(const std::string& peer, const HostDialogue& match);

  /// Gives a slow reader a moment for the kept lines, and fails if any match is left unlogged.
  Result<void> finish();

 private:
  Result<void> write_kept(Deadline until);

  LineFile file_;
  std::string flag_;
  std::deque<std::string> kept_;
  std::size_t dropped_ = 0;
  bool failing_ = false;
};

}  // namespace noughts
