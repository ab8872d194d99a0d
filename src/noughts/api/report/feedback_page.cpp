#include "noughts/api/report/feedback_page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/api/report/check_phrases.hpp"
#include "noughts/api/report/check_text.hpp"
#include "noughts/api/report/markup.hpp"
#include "noughts/api/report/rule_text.hpp"
#include "noughts/base/embedded.hpp"

namespace noughts::api {
namespace {

std::string element(std::string_view tag, std::string_view text, std::string_view classes = "") {
  return fmt::format("<{0} class=\"{1}\">{2}</{0}>\n", tag, classes, markup_escaped(text));
}

// The board after the first `plies` moves, of which there must be at least one.
std::string board_figure(const Game& game, int plies, bool is_bad_move) {
  const Geometry& geometry = game.geometry();
  const Position position = game.rewound_to(plies).position();
  const Cell last = game.record().moves()[plies - 1];
  const std::string emphasis = is_bad_move ? " bad" : " last";
  std::string rows;
  for (const Cell cell : EachCell(geometry.all())) {
    if (cell % geometry.width() == 0) rows += "<tr>";
    const std::string mark{letter(contains(position.held_by(Mark::x), cell) ? Mark::x : Mark::o)};
    rows += contains(position.taken(), cell)
                ? element("td", mark, mark + (cell == last ? emphasis : ""))
                : element("td", std::to_string(cell), "free");
  }
  const std::string caption =
      fmt::format("{}. {} plays {}{}", plies, letter(other(position.to_move())), last,
                  is_bad_move ? ": the bad move" : "");
  return fmt::format("<figure><table>{}</table>{}</figure>\n", rows,
                     element("figcaption", caption));
}

std::string screenshot_html(const std::string& picture) {
  if (picture.empty()) return "";
  return fmt::format("<p><img alt=\"How the game ended\" src=\"data:image/png;base64,{}\"></p>\n",
                     markup_escaped(picture));
}

// The program's screenshot, if it has one, and then the failing game move by move.
std::string side_figures(const SideCheck& side) {
  std::string html = side.exhibit ? screenshot_html(side.exhibit->picture) : "";
  const Game* game = failing_game(side);
  const int bad =
      side.losing_move && !side.first_fault ? side.losing_move->before.position().plies() + 1 : -1;
  for (int plies = 1; game != nullptr && plies <= game->position().plies(); ++plies)
    html += board_figure(*game, plies, plies == bad);
  return html;
}

std::string paragraph_html(const Paragraph& paragraph) {
  if (paragraph.kind == Paragraph::Kind::boards) return side_figures(*paragraph.side);
  if (paragraph.kind == Paragraph::Kind::picture) return screenshot_html(paragraph.output);
  if (!paragraph.output.empty()) return element("pre", paragraph.output);
  const std::string text = paragraph.text();
  if (paragraph.kind == Paragraph::Kind::heading) return element("h2", text);
  // A side's sentence may quote an exception of several lines.
  return element(paragraph.depth > 0 && has(text, "\n") ? "pre" : "p", text);
}

// One for the computer's play and one for the rules, as far as the program has each.
std::string badges_html(const CheckReport& report) {
  std::string html;
  if (!report.is_rules_only)
    html = element("p", report.verdict_name(), fmt::format("verdict {}", report.verdict_name()));
  if (report.rules.empty()) return html;
  const auto [words, emphasis] = rules_span(report.rules);
  std::string_view look = emphasis == Span::Emphasis::good ? "kept" : "doubtful";
  if (emphasis == Span::Emphasis::bad) look = "broken";
  return html + element("p", words, fmt::format("verdict {}", look));
}

}  // namespace

std::string feedback_page(const CheckReport& report) {
  std::string body = element("h1", report.player) + badges_html(report);
  for (const Paragraph& paragraph : check_text(report, Audience::feedback_page))
    body += paragraph_html(paragraph);
  // What to type into a whole program is in its own numbers, so this is only said of a side's
  // games.
  if (std::ranges::any_of(report.sides, failing_game))
    body += element("p", "On these boards, cells count from 0, row by row, and X moves first.");
  return replace_all(web_files["feedback.html"], "<!--REPORT-->\n", body);
}

}  // namespace noughts::api
