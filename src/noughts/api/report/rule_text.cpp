#include "noughts/api/report/rule_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "noughts/base/numbers.hpp"
#include "noughts/base/text.hpp"

namespace noughts::api {
namespace {

std::size_t count_rules(std::span<const RuleCheck> rules, RuleCheck::State state) {
  return static_cast<std::size_t>(std::ranges::count(rules, state, &RuleCheck::state));
}

Span::Emphasis emphasis_of(const RuleCheck& rule) {
  if (rule.state == RuleCheck::State::kept) return Span::Emphasis::good;
  return rule.fails() ? Span::Emphasis::bad : Span::Emphasis::doubtful;
}

std::string how_it_is_broken(const RuleCheck& rule) {
  const bool is_by_chance = rule.exhibit && rule.exhibit->is_by_chance;
  return rule.words +
         (is_by_chance ? " It depends on chance, so that may take several tries." : "");
}

// What a rule's state rests on, as a phrase. A broken rule's sentences stand elsewhere.
std::string grounds_of(const RuleCheck& rule) {
  if (rule.state == RuleCheck::State::broken)
    return rule.fails() ? "" : "this does not fail the check";
  if (has(rule.words, rule.house_rule)) return rule.words;
  return fmt::format("{}; it says \"{}\"", rule.words, rule.house_rule);
}

// `wins: kept; all 958 final positions.` A terminal has the three parts in columns.
Paragraph rule_line(const RuleCheck& rule, Audience audience) {
  const std::string name(name_of(rule.rule));
  const Span state{std::string(name_of(rule.state)), emphasis_of(rule)};
  const std::string grounds = grounds_of(rule);
  if (audience != Audience::terminal) {
    return {.spans = {{name + ": "}, state, {grounds.empty() ? "." : "; " + grounds + "."}},
            .depth = 1};
  }
  constexpr std::size_t column = 13;
  const std::string gap(grounds.empty() ? 0 : column - state.text.size(), ' ');
  return {.spans = {{fmt::format("{:{}}", name, column)}, state, {gap + grounds}}, .depth = 1};
}

void add_rule_screen(const RuleCheck& rule, std::vector<Paragraph>& paragraphs) {
  if (rule.exhibit && !rule.exhibit->screen.empty())
    paragraphs.push_back(screen_paragraph(*rule.exhibit));
}

}  // namespace

bool has_broken_rule(std::span<const RuleCheck> rules) {
  return count_rules(rules, RuleCheck::State::broken) > 0;
}

Span rules_span(std::span<const RuleCheck> rules) {
  using enum Span::Emphasis;
  if (has_broken_rule(rules)) {
    return {"breaks " + counted(count_rules(rules, RuleCheck::State::broken), "rule"),
            std::ranges::any_of(rules, &RuleCheck::fails) ? bad : doubtful};
  }
  const std::size_t kept = count_rules(rules, RuleCheck::State::kept);
  const std::size_t unchecked = rules.size() - kept;
  if (kept == 0) return {"no rule could be checked", doubtful};
  if (unchecked == 0) return {"keeps all " + counted(kept, "rule"), good};
  return {fmt::format("keeps {}; {} {} not checked", counted(kept, "rule"), unchecked,
                      unchecked == 1 ? "was" : "were"),
          doubtful};
}

std::vector<Paragraph> broken_rule_sentences(std::span<const RuleCheck> rules) {
  std::vector<Paragraph> sentences;
  for (const RuleCheck& rule : rules) {
    if (rule.state == RuleCheck::State::broken)
      sentences.push_back({.spans = {{how_it_is_broken(rule)}}});
  }
  return sentences;
}

std::vector<Paragraph> rules_section(std::span<const RuleCheck> rules, Audience audience) {
  if (rules.empty()) return {};
  std::vector<Paragraph> section{
      {.kind = Paragraph::Kind::heading, .spans = {{"The rules of the game:"}}}};
  for (const RuleCheck& rule : rules) {
    section.push_back(rule_line(rule, audience));
    add_rule_screen(rule, section);
    if (audience == Audience::feedback_page && rule.exhibit && !rule.exhibit->picture.empty())
      section.push_back({.kind = Paragraph::Kind::picture, .output = rule.exhibit->picture});
  }
  return section;
}

std::vector<Paragraph> rule_test_text(const RuleCheck& rule) {
  std::vector<Paragraph> text = broken_rule_sentences({&rule, 1});
  text.insert(text.begin(), rule_line(rule, Audience::plain));
  add_rule_screen(rule, text);
  return text;
}

std::vector<Paragraph> rule_remarks(std::span<const RuleCheck> rules) {
  std::vector<Paragraph> remarks;
  std::map<std::string, std::vector<std::string_view>> unchecked;
  for (const RuleCheck& rule : rules) {
    if (rule.state == RuleCheck::State::not_checked) {
      unchecked[grounds_of(rule)].push_back(name_of(rule.rule));
    } else if (rule.state == RuleCheck::State::broken) {
      const Span label{fmt::format("breaks {}", name_of(rule.rule)), emphasis_of(rule)};
      remarks.push_back({.spans = {label, {": " + how_it_is_broken(rule)}}});
    }
  }
  for (const auto& [reason, names] : unchecked) {
    remarks.push_back(
        {.spans = {{fmt::format("not checked for {}: {}", fmt::join(names, ", "), reason)}}});
  }
  return remarks;
}

}  // namespace noughts::api
