#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <streambuf>
#include <string>

namespace noughts::certificate {

/// The board and position that a file is about. Some fields may be unset if the file is unreadable.
struct ProofHeader {
  int width = 0;
  int height = 0;
  int line_length = 0;
  std::uint64_t x = 0;
  std::uint64_t o = 0;
  char mover = 'X';
};

struct ProofFlaw {
  /// True if the file breaks the format, and false if it is well formed but its proof fails.
  bool is_unreadable = false;
  std::string reason;
  /// The byte at which the faulty record starts.
  std::uint64_t offset = 0;
  /// Each counts from 1. Node 0 is the conclusion, and step 0 the record as a whole.
  std::uint64_t node = 0;
  int step = 0;
};

struct ProofCheck {
  ProofHeader header;
  /// `W`, `D` or `L` for the side to move, if the proof holds.
  char value = 0;
  std::uint64_t nodes = 0;
  std::optional<ProofFlaw> flaw;
};

/// Trusts nothing in the file, and shares no code with any search. It takes time in proportion to
/// the bytes, and 32 bytes a node. `on_progress` is told the bytes so far, and may throw.
ProofCheck check(std::streambuf& file, const std::function<void(std::uint64_t)>& on_progress = {});

}  // namespace noughts::certificate
