#include "noughts/api/report/feedback.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "noughts/analysis/summary.hpp"
#include "noughts/base/embedded.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/faults.hpp"

namespace noughts {
extern const EmbeddedFiles web_files;
}

namespace noughts::api {
namespace {

std::string element(std::string_view tag, std::string_view text, std::string_view kind = "") {
  return fmt::format("<{0} class=\"{1}\">{2}</{0}>\n", tag, kind, markup_escaped(text));
}

std::string board_after(const Game& game, int plies, bool is_bad) {
  const Geometry& geometry = game.geometry();
  const Position position = game.rewound_to(plies).position();
  const Cell last = plies == 0 ? -1 : game.record().moves()[plies - 1];
  std::string rows;
  for (const Cell cell : EachCell(geometry.all())) {
    if (cell % geometry.width() == 0) rows += "<tr>";
    const std::string mark{letter(contains(position.held_by(Mark::x), cell) ? Mark::x : Mark::o)};
    const std::string emphasis = is_bad ? " bad" : " last";
    rows += contains(position.taken(), cell)
                ? element("td", mark, mark + (cell == last ? emphasis : ""))
                : element("td", std::to_string(cell), "free");
  }
  const std::string caption =
      plies == 0 ? "The start"
                 : fmt::format("{}. {} plays {}{}", plies, letter(other(position.to_move())), last,
                               is_bad ? ": the bad move" : "");
  return fmt::format("<figure><table>{}</table>{}</figure>\n", rows,
                     element("figcaption", caption));
}

std::string side_section(const CheckReport& report, const SideCheck& side) {
  const std::vector lines = side_feedback(report, side);
  std::string section = element("h2", lines.front());
  for (const std::string& line : std::span(lines).subspan(1))
    section += element(has(line, "\n") ? "pre" : "p", line);
  if (side.exhibit && !side.exhibit->picture.empty()) {
    section +=
        fmt::format("<p><img alt=\"How the game ended\" src=\"data:image/png;base64,{}\"></p>\n",
                    markup_escaped(side.exhibit->picture));
  }
  const Game* game = telling_game(side);
  if (game == nullptr || repeats_first_fault(report, side)) return section;
  const int bad =
      side.losing_move && !side.first_fault ? side.losing_move->before.position().plies() + 1 : -1;
  for (int plies = 1; plies <= game->position().plies(); ++plies)
    section += board_after(*game, plies, plies == bad);
  return section;
}

}  // namespace

std::string moves_to_type(const Game& game, Mark side) {
  std::vector<Cell> cells;
  const std::span moves = game.record().moves();
  for (std::size_t ply = side == Mark::x ? 1 : 0; ply < moves.size(); ply += 2)
    cells.push_back(moves[ply]);
  return fmt::format("{}", fmt::join(cells, " "));
}

std::string how_to_beat(const SideCheck& side, const Game& lost) {
  const bool may_differ =
      !side.deterministic && (side.earlier_games.empty() || side.rng_use != RngUse::none);
  return fmt::format("To beat it, play {} and type {}. The whole game is {}.{}",
                     letter(other(side.side)), moves_to_type(lost, side.side),
                     fmt::join(lost.record().moves(), " "),
                     may_differ ? " Its play varies, so that may take several tries." : "");
}

const SideCheck* exhibited_side(const CheckReport& report) {
  const SideCheck* best = nullptr;
  for (const SideCheck& side : report.sides) {
    if (!side.exhibit || side.verdict != report.verdict()) continue;
    if (best == nullptr || (!best->deterministic && side.deterministic)) best = &side;
  }
  return best;
}

std::string what_to_type(const SideCheck& side) {
  const SideCheck::Exhibit exhibit = side.exhibit.value_or(SideCheck::Exhibit{});
  std::string_view luck =
      side.deterministic ? "" : " (its play varies, so that may take several tries)";
  if (exhibit.is_by_chance)
    luck = " (by chance: other runs go otherwise, so that may take many tries)";
  return fmt::format("To {} it, {}{}", side.first_fault ? "break" : "beat", steps_in_words(exhibit),
                     luck);
}

std::string oddity_words(const SideCheck::Oddity& oddity) {
  return fmt::format("{}: in {}, such as when you {}",
                     oddity.kind == SideCheck::Oddity::Kind::ends_early
                         ? "Ends a game too early"
                         : "Plays on when a game is over",
                     counted(oddity.games, "game"), steps_in_words(oddity.exhibit));
}

std::string setup_summary(const SetupCheck& setup) {
  if (setup.reason) return "not-checked: " + setup.reason->message;
  std::vector<std::string> sides;
  sides.reserve(setup.sides.size());
  for (const SideCheck& side : setup.sides) {
    sides.push_back(fmt::format("{} moving {}", name_of(side.verdict),
                                side.side == Mark::x ? "first" : "second"));
  }
  return fmt::format("{}", fmt::join(sides, ", "));
}

std::string place_of_fault(const CheckReport& report) {
  const auto is_faulty = [](const SetupCheck& setup) {
    return std::ranges::count(setup.sides, Verdict::faulty, &SideCheck::verdict) > 0;
  };
  std::vector<std::string> faulty;
  std::optional<Verdict> strongest;
  bool is_strongest_checked = true;
  for (const SetupCheck& setup : report.setups) {
    if (is_faulty(setup)) faulty.push_back(setup_in_words(setup));
    if (!setup.is_strongest) continue;
    is_strongest_checked = is_strongest_checked && !setup.sides.empty();
    for (const SideCheck& side : setup.sides)
      strongest = std::min(strongest.value_or(side.verdict), side.verdict);
  }
  if (faulty.empty() || faulty.size() == report.setups.size()) return "";
  std::string words = fmt::format("in the setup '{}'", faulty.front());
  if (faulty.size() > 1) words += fmt::format(" and {} more", faulty.size() - 1);
  if (is_strongest_checked && strongest > Verdict::faulty) {
    words +=
        fmt::format(", though its strongest level is {}", name_of(strongest.value_or(Verdict{})));
  }
  return words;
}

std::string side_note(const CheckReport& report, const SideCheck& side) {
  if (const std::string place = place_of_fault(report); side.first_fault && !place.empty())
    return "it is faulty " + place;
  if (!side.doubt.empty()) return side.doubt;
  if (report.only_mark != other(side.side)) return "";
  return fmt::format("its own program only ever passes it {}'s mark", letter(other(side.side)));
}

bool repeats_first_fault(const CheckReport& report, const SideCheck& side) {
  const SideCheck& first = report.sides.front();
  return first.side != side.side && !side.exhibit && first.first_fault && side.first_fault &&
         first.first_fault->first.message == side.first_fault->first.message &&
         first.first_fault->second.position().plies() == 0;
}

std::vector<std::string> side_feedback(const CheckReport& report, const SideCheck& side) {
  std::vector lines{
      fmt::format("As {}: {}, {}.", letter(side.side), name_of(side.verdict), side_summary(side))};
  if (const std::string note = side_note(report, side); !note.empty())
    lines.push_back("Note: " + note + ".");
  if (repeats_first_fault(report, side)) {
    lines.emplace_back("The fault is the same as on the other side.");
  } else if (side.first_fault) {
    const auto& [fault, before] = *side.first_fault;
    lines.push_back(fault_headline(fault, before));
    for (const std::string& output : {fault.said, fault.error_output}) {
      if (!trimmed(output).empty()) lines.push_back(std::string(trimmed(output, "\r\n")) + '\n');
    }
  } else if (side.lost_game) {
    if (!side.exhibit) lines.push_back(how_to_beat(side, *side.lost_game));
    if (const std::optional<BadMove>& bad = side.losing_move) {
      lines.push_back(fmt::format("Its first bad move is {}, at move {}, which {}.", bad->cell,
                                  bad->before.position().plies() + 1, bad->reason));
    }
  }
  if (side.exhibit) lines.push_back(what_to_type(side));
  if (side.exhibit && !side.exhibit->screen.empty()) lines.push_back(side.exhibit->screen + '\n');
  for (const SideCheck::Oddity& oddity : side.oddities) lines.push_back(oddity_words(oddity));
  return lines;
}

std::string feedback_page(const CheckReport& report) {
  std::string body =
      element("h1", report.player) +
      element("p", report.verdict_name(), fmt::format("verdict {}", report.verdict_name()));
  if (const std::string place = place_of_fault(report); !place.empty())
    body += element("p", "It is faulty " + place + ".");
  if (report.reason) body += element("p", "It was not checked: " + report.reason->message + ".");
  if (const Error reason = report.reason.value_or(Error{});
      !(reason.said + reason.error_output).empty())
    body += element("pre", reason.said + reason.error_output);
  if (!report.convention.empty()) body += element("p", "Called as " + report.convention + ".");
  for (const std::string& assumption : report.assumptions)
    body += element("p", "Assumed: " + assumption + ".");
  for (const SideCheck& side : report.sides) body += side_section(report, side);
  if (report.setups.size() > 1) {
    body += element("h2", "Its setups");
    for (const SetupCheck& setup : report.setups)
      body += element("p", setup_in_words(setup) + ": " + setup_summary(setup));
  }
  const std::string_view feedback_markup = web_files["feedback.html"];
  const std::size_t place = feedback_markup.find("<!--REPORT-->");
  return fmt::format("{}{}{}", feedback_markup.substr(0, place), body,
                     feedback_markup.substr(feedback_markup.find('\n', place) + 1));
}

std::string markup_escaped(std::string_view text) {
  std::string escaped;
  for (const std::string_view line : split(text, '\n')) escaped += printable(line) + '\n';
  escaped.pop_back();
  // XML forbids the last two, which are no characters.
  for (const auto& [plain, entity] : {std::pair{"&", "&amp;"},
                                      {"<", "&lt;"},
                                      {">", "&gt;"},
                                      {"\"", "&quot;"},
                                      {"\xef\xbf\xbe", "\\ufffe"},
                                      {"\xef\xbf\xbf", "\\uffff"}}) {
    escaped = replace_all(escaped, plain, entity);
  }
  return escaped;
}

}  // namespace noughts::api
