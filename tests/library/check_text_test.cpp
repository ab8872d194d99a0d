#include "noughts/api/report/check_text.hpp"

#include <gmock/gmock.h>

#include "noughts/api/report/feedback_page.hpp"
#include "noughts/game/message_parts.hpp"

namespace noughts::api {
namespace {

using testing::HasSubstr;
using testing::Not;

CheckReport report_on_blocker() {
  return check({.players = {"blocker"}, .side = Mark::o})->front();
}

// A bot whose file does not load, so that both sides have the same fault.
CheckReport report_on_a_broken_file() {
  const Fault fault =
      at_phase(Fault::Phase::loading, {.message = "raised <Oops>", .error_output = "line 1\n"});
  const auto side = [&](Mark mark) {
    return SideCheck{.side = mark,
                     .verdict = Verdict::faulty,
                     .faults = 1,
                     .first_fault = std::pair(fault, Game())};
  };
  return {.player = "a.py", .sides = {side(Mark::x), side(Mark::o)}, .assumptions = {"it is X"}};
}

TEST(CheckText, EmphasisesTheMarkAndTheVerdict) {
  const CheckReport report = report_on_blocker();
  const Paragraph heading = check_text(report, Audience::terminal).at(1);
  EXPECT_EQ(heading.kind, Paragraph::Kind::heading);
  EXPECT_EQ(heading.text(), "As O: beatable, loses 12 of 719 games.");
  EXPECT_EQ(heading.spans.at(1).emphasis, Span::Emphasis::mark_o);
  EXPECT_EQ(heading.spans.at(3).emphasis, Span::Emphasis::bad);
}

TEST(CheckText, GivesSlipsAndOddsOnlyToATerminal) {
  const CheckReport report = report_on_blocker();
  for (const Audience audience : {Audience::terminal, Audience::feedback_page, Audience::plain}) {
    const std::string text = plain_text(check_text(report, audience));
    EXPECT_THAT(text, HasSubstr("To beat it, play X and type 0 7 6 8."));
    for (const char* detail : {"Loses a game that it could hold", "Against random"})
      EXPECT_EQ(text.find(detail) != std::string::npos, audience == Audience::terminal) << detail;
  }
}

TEST(CheckText, TellsARepeatedFaultOnce) {
  EXPECT_EQ(plain_text(check_text(report_on_a_broken_file(), Audience::plain)),
            "a.py: faulty\nAssumed: it is X.\nAs X: faulty, in 1 position.\n"
            "crash at .........: while loading, raised <Oops>\nline 1\n\n"
            "As O: faulty, in 1 position.\nThe fault is the same as on the other side.");
}

TEST(CheckText, RepeatsTheFaultInATestEvenIfTheOtherSideHasANote) {
  CheckReport report = report_on_a_broken_file();
  report.sides.front().doubt = "it draws on the clock";
  EXPECT_EQ(plain_text(test_text(report, Mark::o)),
            "As O: faulty, in 1 position.\ncrash at .........: while loading, raised <Oops>\n"
            "Assumed: it is X.");
}

TEST(FeedbackPage, EscapesWhatTheBotSaid) {
  const std::string html = feedback_page(report_on_a_broken_file());
  EXPECT_THAT(html, HasSubstr("raised &lt;Oops&gt;</p>\n<pre class=\"\">line 1\n</pre>"));
  EXPECT_THAT(html, Not(HasSubstr("<!--REPORT-->")));
}

TEST(FaultPhase, CanBeTakenOffTheMessageAgain) {
  for (const Fault::Phase phase :
       {Fault::Phase::move, Fault::Phase::loading, Fault::Phase::start}) {
    const Fault fault = at_phase(phase, {.message = "at its start, it said"});
    EXPECT_EQ(message_without_phase(fault), "at its start, it said");
  }
}

}  // namespace
}  // namespace noughts::api
