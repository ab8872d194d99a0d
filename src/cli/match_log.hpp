#pragma once

#include <optional>
#include <string>

#include "cli/line_file.hpp"
#include "noughts/championship/host_dialogue.hpp"

namespace noughts::cli {

/// A server's `--log`: one JSON line for each match that has ended.
class MatchLog {
 public:
  /// With `quiet`, a failure to write is not reported: stderr may be the client's socket.
  MatchLog(std::string file, std::string flag, bool quiet)
      : file_(std::move(file)), flag_(std::move(flag)), quiet_(quiet) {}

  /// A failure is reported once, until a line goes through again, and never stops play.
  void add(const std::string& peer, const HostDialogue& match);

 private:
  LineFile file_;
  std::string flag_;
  bool quiet_;
  bool failing_ = false;
};

}  // namespace noughts::cli
