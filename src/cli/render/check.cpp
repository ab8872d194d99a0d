#include "cli/render/check.hpp"

#include <fmt/format.h>

#include <array>

#include "cli/render/advice.hpp"
#include "cli/render/board.hpp"
#include "cli/render/faults.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/base/printable.hpp"

namespace noughts::cli {
namespace {

// Draws the board after the losing move, if one is known, beside the board at the end.
void print_lost_game(const SideCheck& side) {
  if (!side.lost_game) return;
  const Geometry& geometry = side.lost_game->geometry();
  std::vector<Drawing> drawings;
  if (side.losing_move) {
    const auto& [before, cell, reason] = *side.losing_move;
    drawings.push_back(
        draw_board(geometry, Setup{before.position().after(cell)}.marks(), only(cell)));
  }
  drawings.push_back(draw_board(geometry, Setup{side.lost_game->position()}.marks()));
  print_drawings(drawings);
}

}  // namespace

void print(const api::CheckReport& report) { print(check_text(report, api::Audience::terminal)); }

void print(const std::vector<api::Paragraph>& paragraphs) {
  using enum api::Paragraph::Kind;
  for (const api::Paragraph& paragraph : paragraphs) {
    if (paragraph.kind == boards) {
      print_lost_game(*paragraph.side);
    } else if (paragraph.kind == output || paragraph.kind == screen) {
      print_tail(stdout, paragraph.text(), paragraph.output,
                 paragraph.kind == screen ? lines_of_a_screen : lines_of_output);
    } else {
      std::string line(2 * static_cast<std::size_t>(paragraph.depth), ' ');
      for (const api::Span& span : paragraph.spans) line += styled(span);
      fmt::print("{}{}\n", paragraph.kind == heading ? "\n" : "", advised(line, paragraph.remedy));
    }
  }
}

std::string styled(const api::Span& span) {
  if (span.emphasis == api::Span::Emphasis::none) return printable(span.text);
  const std::array by_emphasis{Style::bold, style_of(Mark::x), style_of(Mark::o),
                               Style::red,  Style::yellow,     Style::green};
  return styled(by_emphasis[static_cast<std::size_t>(span.emphasis) - 1], printable(span.text));
}

}  // namespace noughts::cli
