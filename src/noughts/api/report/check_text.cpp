#include "noughts/api/report/check_text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "noughts/analysis/summary.hpp"
#include "noughts/api/report/check_phrases.hpp"
#include "noughts/api/report/rule_text.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/faults.hpp"

namespace noughts::api {
namespace {

// `95.83% (23/24)`.
std::string exact_percent(const Fraction& chance) {
  const std::string fraction = short_fraction(chance);
  return percent(chance) + (has(fraction, "/") ? " (" + fraction + ")" : "");
}

Paragraph fault_paragraph(const std::pair<Fault, Game>& fault) {
  return {.spans = {{fault_headline(fault.first, fault.second)}},
          .depth = 1,
          .remedy = remedy_for(fault.first)};
}

class CheckWriter {
 public:
  CheckWriter(const CheckReport& report, Audience audience)
      : report_(report), audience_(audience) {}

  std::vector<Paragraph> whole_report() && {
    add_verdict();
    add_how_it_was_run();
    for (const SideCheck& side : report_.sides) add_side(side);
    append(rules_section(report_.rules, audience_));
    if (audience_ != Audience::plain) add_setups();
    if (is_terminal()) add_sample();
    return std::move(paragraphs_);
  }

  std::vector<Paragraph> one_test(Mark mark) && {
    const auto side = std::ranges::find(report_.sides, mark, &SideCheck::side);
    if (side == report_.sides.end()) {
      say("Not checked: " + report_.reason.value_or(Error{}).message + ".");
    } else {
      shows_both_sides_ = false;
      add_side(*side);
    }
    add_assumptions();
    return std::move(paragraphs_);
  }

 private:
  using Kind = Paragraph::Kind;

  [[nodiscard]] bool is_terminal() const { return audience_ == Audience::terminal; }

  void add(Kind kind, std::vector<Span> spans, int depth = 0) {
    paragraphs_.push_back({.kind = kind, .spans = std::move(spans), .depth = depth});
  }

  void append(const std::vector<Paragraph>& more) {
    paragraphs_.insert(paragraphs_.end(), more.begin(), more.end());
  }

  void say(std::string sentence, int depth = 0) {
    add(Kind::sentence, {{std::move(sentence)}}, depth);
  }

  void quote(const std::string& label, const std::string& output) {
    add(Kind::output, {{label}}, 2);
    paragraphs_.back().output = output;
  }

  void add_boards(const SideCheck& side) {
    paragraphs_.push_back({.kind = Kind::boards, .side = &side});
  }

  // The first line answers for the computer's play, and for the rules if any is broken.
  void add_first_line(const std::string& place) {
    std::vector<Span> spans{{report_.player + ": "}};
    if (report_.is_rules_only) {
      spans.push_back(rules_span(report_.rules));
    } else {
      spans.push_back(verdict_span(report_));
      if (!place.empty()) spans.push_back({" " + place});
      if (has_broken_rule(report_.rules)) {
        const char* link = report_.verdict() > Verdict::beatable ? ", but " : ", and ";
        spans.insert(spans.end(),
                     {{place.empty() ? link : "; it also "}, rules_span(report_.rules)});
      }
    }
    add(Kind::sentence, std::move(spans));
  }

  void add_verdict() {
    const std::string place = place_of_fault(report_);
    if (audience_ == Audience::feedback_page) {
      if (!place.empty()) say("It is faulty " + place + ".");
    } else {
      add_first_line(is_terminal() ? place : "");
    }
    const SideCheck* side = exhibited_side(report_);
    if (is_terminal() && side != nullptr) say(how_to_reproduce(*side));
    append(broken_rule_sentences(report_.rules));
    if (report_.is_rules_only) say("It is a game for two, with no computer player.");
    if (!is_terminal() && report_.reason) add_reason(*report_.reason);
  }

  void add_reason(const Error& reason) {
    const bool is_plain = audience_ == Audience::plain;
    if (report_.rules.empty()) {
      say(is_plain ? reason.message : "It was not checked: " + reason.message + ".");
    } else {
      say("No computer player was checked: " + reason.message + ".");
    }
    std::string output = reason.said + reason.error_output;
    if (is_plain && output.ends_with('\n')) output.pop_back();
    if (!output.empty()) quote("", output);
  }

  void add_assumptions() {
    for (const std::string& assumption : report_.assumptions) say(assumption_words(assumption));
  }

  // A terminal has the assumptions straight under the verdict, since they may overturn it.
  void add_how_it_was_run() {
    if (is_terminal()) add_assumptions();
    if (is_terminal() && !report_.file.empty() && report_.file != report_.player)
      say("Found in " + report_.file + ".");
    if (!report_.convention.empty()) say("Called as " + report_.convention + ".");
    if (!is_terminal()) add_assumptions();
    if (is_terminal() && !report_.assumptions.empty() && !report_.convention_spec.empty())
      say("If that is right, --convention " + report_.convention_spec + " pins it.");
  }

  void add_side(const SideCheck& side) {
    const bool is_x = side.side == Mark::x;
    // A whole program may draw another mark than ours, so say what X and O stand for.
    const std::string order = is_x ? " (moving first): " : " (moving second): ";
    add(Kind::heading,
        {{"As "},
         {{letter(side.side)}, is_x ? Span::Emphasis::mark_x : Span::Emphasis::mark_o},
         {is_terminal() && !report_.setups.empty() ? order : ": "},
         verdict_span(side.verdict),
         {", " + side_summary(side) + "."}});
    const std::string note = side_note(report_, side);
    if (!note.empty() && !(is_terminal() && side.first_fault)) say("Note: " + note + ".", 1);
    if (side.first_fault) add_fault(side, *side.first_fault);
    is_terminal() ? add_all_findings(side) : add_main_findings(side);
  }

  // Whether `side` has the very fault of the first side, as when the bot's file does not load.
  [[nodiscard]] bool repeats_first_fault(const SideCheck& side) const {
    const SideCheck& first = report_.sides.front();
    return first.side != side.side && !side.exhibit && first.first_fault && side.first_fault &&
           first.first_fault->first.message == side.first_fault->first.message &&
           first.first_fault->second.position().plies() == 0;
  }

  void add_fault(const SideCheck& side, const std::pair<Fault, Game>& found) {
    const bool is_repeat = repeats_first_fault(side);
    if (is_repeat && shows_both_sides_) {
      say(fmt::format("The fault is the same{}.", is_terminal() ? "" : " as on the other side"), 1);
      return;
    }
    paragraphs_.push_back(
        fault_paragraph(is_repeat ? report_.sides.front().first_fault.value_or(found) : found));
    if (is_repeat) return;
    const auto& [fault, before] = found;
    if (is_terminal() && before.position().plies() > 0)
      say("The moves so far: " + moves_in_words(before), 2);
    for (const auto& [label, output] :
         {std::pair{stdout_label, fault.said}, {stderr_label, fault.error_output}}) {
      if (!trimmed(output).empty()) quote(label, std::string(trimmed(output, "\r\n")) + '\n');
    }
  }

  void add_screen(const SideCheck::Exhibit& exhibit) {
    if (!exhibit.screen.empty()) paragraphs_.push_back(screen_paragraph(exhibit));
  }

  // In a terminal the move is on the first of two boards above, and the sentence needs two lines.
  void add_losing_move(const BadMove& move) {
    const std::string start = fmt::format("Its first bad move is {}, at move {}", move.cell,
                                          move.before.position().plies() + 1);
    if (is_terminal()) say(start + " (first board), which", 1);
    say((is_terminal() ? "" : start + ", which ") + move.reason + ".", 1);
  }

  // For a bot's author: the fault or else the loss, and how to see it.
  void add_main_findings(const SideCheck& side) {
    if (side.lost_game && !side.first_fault) {
      if (!side.exhibit) say(how_to_beat(side, *side.lost_game), 1);
      if (side.losing_move) add_losing_move(*side.losing_move);
    }
    if (side.exhibit) {
      say(how_to_reproduce(side), 1);
      add_screen(*side.exhibit);
    }
    if (!repeats_first_fault(side)) add_boards(side);
  }

  // For a terminal: a loss even beside a fault, and the slips and the odds as well.
  void add_all_findings(const SideCheck& side) {
    if (side.exhibit) {
      if (&side != exhibited_side(report_)) say(how_to_reproduce(side), 1);
      add_screen(*side.exhibit);
    }
    if (side.lost_game) add_lost_game(side, *side.lost_game);
    for (const Slip slip : {Slip::loses, Slip::throws_away_win, Slip::slower_win}) {
      if (side.slips.contains(slip)) say(slips_words(slip, side.slips.at(slip)), 1);
    }
    if (side.odds) add_odds(side.side, *side.odds);
  }

  void add_lost_game(const SideCheck& side, const Game& lost) {
    say(side.exhibit
            ? "With its cells as 0 to 8, and X first, a lost game is " + moves_in_words(lost) + "."
            : how_to_beat(side, lost),
        1);
    add_boards(side);
    if (side.losing_move) {
      add_losing_move(*side.losing_move);
    } else {
      say("No move of its own was found to be to blame: this side may be lost from the start.", 1);
    }
  }

  void add_odds(Mark side, const Odds& odds) {
    say(fmt::format("Against random it wins {} and loses {}.", exact_percent(odds.wins_of(side)),
                    exact_percent(odds.wins_of(other(side)))),
        1);
    if (const auto best = report_.best_odds.find(side); best != report_.best_odds.end())
      say("The best safe play wins " + exact_percent(best->second.wins_of(side)) + ".", 1);
  }

  void add_setups() {
    const std::vector<SetupCheck>& setups = report_.setups;
    if (setups.empty()) return;
    if (setups.size() == 1 && (!is_terminal() || setups.front().answers.empty())) return;
    const bool has_stars = is_terminal() && !std::ranges::all_of(setups, &SetupCheck::is_strongest);
    const std::string count =
        counted(setups.size(), "setup") + (has_stars ? ", with * at its strongest level:" : ":");
    add(Kind::heading, {{is_terminal() ? count : "Its setups"}});
    for (const SetupCheck& setup : setups) {
      const std::string star = setup.is_strongest ? "* " : "  ";
      say((has_stars ? star : "") + setup_summary(setup), 1);
    }
    if (is_terminal()) add_dialogue(setups);
  }

  void add_dialogue(const std::vector<SetupCheck>& setups) {
    if (setups.size() > 1) say("To check one alone, give its answers with --answers.");
    const auto shown = std::ranges::find_if(setups, &SetupCheck::is_strongest);
    if (shown == setups.end() || shown->answers.empty()) return;
    say(setups.size() > 1 ? "The dialogue of one:" : "The dialogue:");
    for (const auto& [question, typed, label] : shown->answers) {
      add(Kind::sentence, {{question + "  -> "}, {keys_in_words({typed}), Span::Emphasis::strong}},
          1);
    }
  }

  // How much was asked, and so how far the verdict can be trusted.
  void add_sample() {
    Sample total;
    bool varies = false;
    RngUse rng_use = RngUse::none;
    std::uint64_t games_running = 0;
    for (const SideCheck& side : report_.sides) {
      const Sample sample = side.sample.value_or(Sample{});
      total = {total.positions + sample.positions, total.answers + sample.answers,
               total.asked_only_once + sample.asked_only_once};
      varies = varies || !side.deterministic;
      rng_use = std::max(rng_use, side.rng_use);
      games_running += side.games_running;
    }
    if (total.answers == 0 || report_.verdict() == Verdict::faulty) return;
    std::string words = fmt::format("It gave {} in {}", counted(total.answers, "answer"),
                                    counted(total.positions, "position"));
    if (rng_use != RngUse::none)
      words += " (" + grouped(total.asked_only_once) + " asked only once)";
    if (games_running > 0)
      words += ", and then played " + counted(games_running, "game") + " running";
    add(Kind::heading, {{words + "."}});
    say(certainty_words(varies, rng_use));
  }

  [[nodiscard]] std::string certainty_words(bool varies, RngUse rng_use) const {
    if (varies || rng_use == RngUse::some) {
      return fmt::format("{}, so this is a sample and no proof{}.",
                         varies ? "Its answers vary" : "It could vary",
                         report_.setups.empty() ? "; --budget buys a larger one" : "");
    }
    if (rng_use == RngUse::none) return "It was watched, and drew on neither chance nor the clock.";
    return fmt::format(
        "None varied, but watching could not rule chance out. The result assumes the same answer "
        "to the same {}.",
        report_.move_depends == Player::Depends::on_position ? "position" : "moves");
  }

  const CheckReport& report_;
  Audience audience_;
  bool shows_both_sides_ = true;
  std::vector<Paragraph> paragraphs_;
};

}  // namespace

std::string Paragraph::text() const {
  std::string joined;
  for (const Span& span : spans) joined += span.text;
  return joined;
}

std::vector<Paragraph> check_text(const CheckReport& report, Audience audience) {
  return CheckWriter(report, audience).whole_report();
}

std::vector<Paragraph> test_text(const CheckReport& report, Mark side) {
  return CheckWriter(report, Audience::plain).one_test(side);
}

std::vector<Paragraph> row_remarks(const CheckReport& report) {
  std::vector<Paragraph> remarks;
  const auto say = [&](const std::string& words) { remarks.push_back({.spans = {{words}}}); };
  if (report.reason) say(report.reason->message);
  for (const std::string& assumption : report.assumptions) say("assumed: " + assumption);
  bool has_shown_fault = false;
  for (const SideCheck& side : report.sides) {
    if (const std::string note = side_note(report, side); !note.empty()) say(note);
    if (!side.first_fault) continue;
    if (!std::exchange(has_shown_fault, true))
      remarks.push_back(fault_paragraph(*side.first_fault));
    if (side.exhibit) say(how_to_reproduce(side));
  }
  for (Paragraph& remark : rule_remarks(report.rules)) remarks.push_back(std::move(remark));
  for (Paragraph& remark : remarks) remark.depth = 2;
  return remarks;
}

Span verdict_span(Verdict verdict) {
  using enum Span::Emphasis;
  constexpr std::array by_verdict{bad, bad, doubtful, good};
  return {std::string(name_of(verdict)), by_verdict[static_cast<std::size_t>(verdict)]};
}

Span verdict_span(const CheckReport& report) {
  if (const std::optional verdict = report.verdict()) return verdict_span(*verdict);
  return {std::string(report.verdict_name()),
          report.is_rules_only ? Span::Emphasis::none : Span::Emphasis::doubtful};
}

Paragraph screen_paragraph(const SideCheck::Exhibit& exhibit) {
  return {.kind = Paragraph::Kind::screen,
          .spans = {{"Its last screen:"}},
          .depth = 2,
          .output = exhibit.screen + '\n'};
}

std::string plain_text(const std::vector<Paragraph>& paragraphs) {
  std::string text;
  for (const Paragraph& paragraph : paragraphs) {
    if (paragraph.kind == Paragraph::Kind::boards) continue;
    if (!text.empty()) text += '\n';
    text += paragraph.output.empty() ? paragraph.text() : paragraph.output;
  }
  return text;
}

}  // namespace noughts::api
