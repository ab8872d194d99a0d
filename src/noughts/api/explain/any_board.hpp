#pragma once

#include <variant>

#include "noughts/api/explain.hpp"
#include "noughts/api/explain_ultimate.hpp"

/// `explain` turns pasted text into games with the readers of notation/, and has an explainer make
/// a report of each. PlainExplainer solves a W,H,K board: for `X...O...X` it reports that O draws
/// by playing an edge. UltimateExplainer proves what it can, and estimates the rest.
///
/// The two games have different requests and reports. This header gives ultimate the same verbs as
/// api/explain.hpp gives the other boards, so that a front end can visit an AnyExplainRequest with
/// one generic function.
namespace noughts::api {

using AnyExplainRequest = std::variant<ExplainRequest, UltimateRequest>;

Result<void> explain_all(const UltimateRequest& request,
                         const std::function<void(Result<UltimateReport>, std::size_t)>& on_answer,
                         const Control& control = {});

Result<void> explain_batch(
    const UltimateRequest& request, const std::function<std::string_view()>& next_bytes,
    const std::function<void(Result<UltimateReport>, std::uint64_t)>& on_answer,
    const std::function<void(std::string_view, std::uint64_t)>& on_skipped,
    const Control& control = {});

}  // namespace noughts::api
