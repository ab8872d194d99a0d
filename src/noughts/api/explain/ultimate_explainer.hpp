#pragma once

#include <stop_token>
#include <vector>

#include "noughts/api/explain_ultimate.hpp"
#include "noughts/notation/read/games.hpp"

namespace noughts::api {

/// Explains games of ultimate. It has the members of PlainExplainer, so that the `explain` verbs
/// are written once for both. Bad input is thrown as a Failure.
class UltimateExplainer {
 public:
  UltimateExplainer(UltimateRequest request, const Control& control);

  [[nodiscard]] ReadSettings settings() const { return {request_.rules, request_.base}; }

  /// The game in the request's position. It refuses several.
  [[nodiscard]] std::vector<PastedGame> read() const;

  /// There is no player to start.
  static void prepare(const AnyBoard& /*board*/) {}

  /// Explains `pasted`, with the request's moves played after it.
  [[nodiscard]] UltimateReport explain(const PastedGame& pasted) const;

 private:
  UltimateRequest request_;
  std::stop_token stop_;
};

}  // namespace noughts::api
