#pragma once

#include <span>
#include <vector>

#include "noughts/analysis/rule_check.hpp"
#include "noughts/api/report/check_text.hpp"

/// Words the rules of the game that a whole program keeps or breaks. check_text.hpp gives each part
/// its place in a report.
namespace noughts::api {

bool has_broken_rule(std::span<const RuleCheck> rules);

/// `breaks 1 rule`, `keeps all 5 rules` or `keeps 4 rules; 1 was not checked`.
Span rules_span(std::span<const RuleCheck> rules);

/// A paragraph for each broken rule: what is wrong, and how to see it.
std::vector<Paragraph> broken_rule_sentences(std::span<const RuleCheck> rules);

/// A heading, and each rule with its state and what that rests on. Nothing if there are no rules.
std::vector<Paragraph> rules_section(std::span<const RuleCheck> rules, Audience audience);

/// One rule as a test of JUnit or Gradescope shows it, to be read without the others.
std::vector<Paragraph> rule_test_text(const RuleCheck& rule);

/// For a row of a table or a sheet: a line for each broken rule, and for each reason why some were
/// not checked.
std::vector<Paragraph> rule_remarks(std::span<const RuleCheck> rules);

}  // namespace noughts::api
