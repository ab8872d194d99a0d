#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "noughts/api/common.hpp"
#include "noughts/game/setup.hpp"
#include "noughts/search/outcome.hpp"

namespace noughts::api {

struct VerifyRequest {
  /// The path of a certificate.
  std::string file;
};

struct VerifyReport {
  /// Where a proof fails, and why.
  struct Flaw {
    std::string reason;
    /// The byte at which its record starts.
    std::uint64_t offset = 0;
    /// Each counts from 1. Node 0 is the conclusion, and step 0 the record as a whole.
    std::uint64_t node = 0;
    int step = 0;
  };

  Geometry board;
  Marks marks;
  Mark to_move = Mark::x;
  /// For the side to move, if the proof holds. Otherwise there is a flaw.
  std::optional<Value> value = {};
  std::optional<Flaw> flaw = {};
  /// How many nodes were found sound.
  std::uint64_t nodes = 0;
  Seconds time = {};
};

/// Checks a certificate, with no help from the solver. One that cannot be read is an error.
Result<VerifyReport> verify(const VerifyRequest& request, const Control& control = {});

std::string to_json(const VerifyReport& report);

}  // namespace noughts::api
