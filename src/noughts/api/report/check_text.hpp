#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "noughts/api/check.hpp"

/// api/report turns reports into text: JSON for programs, and sentences for people. It opens no
/// file, which is the job of api/output.
///
/// A check is worded once, here, as a list of paragraphs that are made of styled spans. A front end
/// decides only how each kind of paragraph and span looks. For example, the heading
///
///     As O: beatable, loses 12 of 719 games.
///
/// has the emphasis `mark_o` on `O`, and `bad` on `beatable`. A terminal colours those, the
/// feedback page makes the paragraph an <h2>, and a JUnit report takes its plain text.
namespace noughts::api {

/// The labels of what a bot printed on each stream.
inline constexpr const char* stdout_label = "It said:";
inline constexpr const char* stderr_label = "Its stderr ends:";

struct Span {
  enum class Emphasis : std::uint8_t { none, strong, mark_x, mark_o, bad, doubtful, good };

  /// It may hold a bot's raw output, so a front end must escape it.
  std::string text;
  Emphasis emphasis = Emphasis::none;
};

struct Paragraph {
  enum class Kind : std::uint8_t {
    sentence,
    /// Opens a section.
    heading,
    /// `output` is what the bot printed, or a whole program's screen. The spans are its label.
    output,
    screen,
    /// A place for pictures of the failing game of `side`. It has no spans.
    boards,
    /// `output` is a screenshot, as a PNG file in base 64. Only the feedback page gets one.
    picture
  };

  Kind kind = Kind::sentence;
  std::vector<Span> spans = {};
  /// 0 for the report's own sentences, 1 for those in a section, and 2 for their details.
  int depth = 0;
  /// What would help, for a front end to add in the terms of its own options.
  Error::Remedy remedy = Error::Remedy::none;
  std::string output = {};
  /// Points into the report.
  const SideCheck* side = nullptr;

  /// The spans, joined.
  [[nodiscard]] std::string text() const;
};

/// Who reads the report, which decides how much it says.
enum class Audience : std::uint8_t {
  /// The person who ran the check gets everything: slips, odds, the size of the sample and options
  /// to try. The reason for `not-checked` is left out, because it goes to stderr.
  terminal,
  /// A bot's author gets each verdict and its cause. The page shows the player's name and verdict
  /// itself, and how many rules it breaks.
  feedback_page,
  /// The same as plain text, which opens with the name and the verdict and lists no setups.
  plain
};

std::vector<Paragraph> check_text(const CheckReport& report, Audience audience);

/// One side as a test of JUnit or Gradescope shows it, to be read without the other side.
std::vector<Paragraph> test_text(const CheckReport& report, Mark side);

/// What goes under the player's row in a table of several players.
std::vector<Paragraph> row_remarks(const CheckReport& report);

Span verdict_span(Verdict verdict);

/// The report's `verdict_name`.
Span verdict_span(const CheckReport& report);

/// A whole program's last screen, with its label.
Paragraph screen_paragraph(const SideCheck::Exhibit& exhibit);

/// The paragraphs a line each, without styles, labels or boards.
std::string plain_text(const std::vector<Paragraph>& paragraphs);

}  // namespace noughts::api
