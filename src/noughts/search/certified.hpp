#pragma once

#include "noughts/certificate/writer.hpp"
#include "noughts/search/solver.hpp"

namespace noughts {

struct CertifiedSolution {
  /// Its count of nodes leaves out the work of writing the certificate.
  Solution solution;
  /// Whether the certificate is complete. A limit may stop the writing after the value is known.
  bool is_concluded = false;
};

/// As `solve`, and gives `writer` a proof as it grows. The position may be finished.
CertifiedSolution solve_and_certify(const Geometry& geometry, Position position,
                                    const SolveOptions& options, certificate::Writer& writer);

}  // namespace noughts
