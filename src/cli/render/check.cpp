#include "cli/render/check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <ranges>

#include "cli/render/board.hpp"
#include "cli/render/faults.hpp"
#include "cli/render/table.hpp"
#include "cli/render/words.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/analysis/summary.hpp"
#include "noughts/api/report/feedback.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/print.hpp"

namespace noughts::cli {
namespace {

using api::CheckReport;
using BestOdds = std::map<Mark, Odds>;

std::string_view label_of(Slip slip) {
  if (slip == Slip::loses) return "Loses a game that it could hold";
  return slip == Slip::throws_away_win ? "Throws away a win" : "Wins slowly (harmless)";
}

std::string position_of(const Game& game) { return to_text(game.geometry(), game.position()); }

void print_lost_game(const SideCheck& side, const Game& lost) {
  const Geometry& geometry = lost.geometry();
  if (side.exhibit) {
    fmt::print("  With its cells as 0 to 8, and X first, a lost game is {}.\n",
               fmt::join(lost.record().moves(), " "));
  } else {
    fmt::print("  {}\n", api::how_to_beat(side, lost));
  }
  std::vector<Drawing> drawings{draw_board(geometry, Setup{lost.position()}.marks())};
  if (!side.losing_move) {
    print_drawings(drawings);
    fmt::print(
        "  No move of its own was found to be to blame: this side may be lost from the start.\n");
    return;
  }
  const auto& [before, cell, reason] = *side.losing_move;
  drawings.insert(drawings.begin(),
                  draw_board(geometry, Setup{before.position().after(cell)}.marks(), only(cell)));
  print_drawings(drawings);
  fmt::print("  Its first bad move is {}, at move {} (first board), which\n  {}.\n", cell,
             before.position().plies() + 1, reason);
}

void print_odds(const SideCheck& side, const BestOdds& best) {
  if (!side.odds) return;
  const auto exactly = [](const Fraction& chance) {
    const std::string fraction = short_fraction(chance);
    return percent(chance) + (has(fraction, "/") ? " (" + fraction + ")" : "");
  };
  fmt::print("  Against random it wins {} and loses {}.\n", exactly(side.odds->wins_of(side.side)),
             exactly(side.odds->wins_of(other(side.side))));
  if (best.contains(side.side))
    fmt::print("  The best safe play wins {}.\n", exactly(best.at(side.side).wins_of(side.side)));
}

void print_side(const CheckReport& report, const SideCheck& side) {
  const std::string_view order = side.side == Mark::x ? " (moving first)" : " (moving second)";
  fmt::print("\nAs {}{}: {}, {}.\n", styled(side.side), report.setups.empty() ? "" : order,
             styled_verdict(side.verdict), side_summary(side));
  if (const std::string note = api::side_note(report, side); !note.empty() && !side.first_fault)
    fmt::print("  Note: {}.\n", note);
  if (api::repeats_first_fault(report, side)) {
    fmt::print("  The fault is the same.\n");
  } else if (side.first_fault) {
    const auto& [fault, before] = *side.first_fault;
    fmt::print("  {}\n", printable(fault_words(fault, before)));
    if (before.position().plies() > 0)
      fmt::print("    The moves so far: {}\n", fmt::join(before.record().moves(), " "));
    print_last_words(stdout, fault);
  }
  if (side.exhibit) {
    if (&side != api::exhibited_side(report))
      fmt::print("  {}\n", printable(api::what_to_type(side)));
    print_screen(side.exhibit->screen);
  }
  if (side.lost_game) print_lost_game(side, *side.lost_game);
  for (const SideCheck::Oddity& oddity : side.oddities) {
    fmt::print("  {}\n", printable(api::oddity_words(oddity)));
    if (!side.exhibit) print_screen(oddity.exhibit.screen);
  }
  for (const auto& [slip, slips] : std::views::reverse(side.slips)) {
    fmt::print("  {}: in {}, such as {} at {}\n", label_of(slip),
               counted(slips.positions, "position"), slips.earliest.cell,
               position_of(slips.earliest.before));
  }
  print_odds(side, report.best_odds);
}

void print_setups(const std::vector<SetupCheck>& setups) {
  const auto is_strongest = std::ranges::count_if(setups, &SetupCheck::is_strongest);
  const bool has_levels = is_strongest < std::ssize(setups);
  if (setups.empty() || (setups.size() == 1 && setups.front().answers.empty())) return;
  fmt::print("\n{}{}:\n", counted(setups.size(), "setup"),
             has_levels ? ", with * at its strongest level" : "");
  for (const SetupCheck& setup : setups) {
    const std::string_view star = setup.is_strongest ? "* " : "  ";
    fmt::print("  {}{}: {}\n", has_levels ? star : "", printable(setup_in_words(setup)),
               printable(api::setup_summary(setup)));
  }
  if (setups.size() > 1) fmt::print("To check one alone, give its answers with --answers.\n");
  const auto shown = std::ranges::find_if(setups, &SetupCheck::is_strongest);
  if (shown == setups.end() || shown->answers.empty()) return;
  fmt::print("The dialogue{}:\n", setups.size() > 1 ? " of one" : "");
  for (const auto& [question, typed, label] : shown->answers) {
    fmt::print("  {}  -> {}\n", printable(question),
               styled(Style::bold, printable(keys_in_words({typed}))));
  }
}

void print_sample(const CheckReport& report) {
  Sample total;
  bool varies = false;
  RngUse rng_use = RngUse::none;
  std::uint64_t games_running = 0;
  for (const SideCheck& side : report.sides) {
    const Sample sample = side.sample.value_or(Sample{});
    total = {total.positions + sample.positions, total.answers + sample.answers,
             total.asked_only_once + sample.asked_only_once};
    varies = varies || !side.deterministic;
    rng_use = std::max(rng_use, side.rng_use);
    games_running += side.games_running;
  }
  if (total.answers == 0 || report.verdict() == Verdict::faulty) return;
  fmt::print("\nIt gave {} in {}", counted(total.answers, "answer"),
             counted(total.positions, "position"));
  if (rng_use != RngUse::none) fmt::print(" ({} asked only once)", grouped(total.asked_only_once));
  if (games_running > 0) fmt::print(", and then played {} running", counted(games_running, "game"));
  fmt::print(".\n");
  if (varies || rng_use == RngUse::some) {
    fmt::print("{}, so this is a sample and no proof{}.\n",
               varies ? "Its answers vary" : "It could vary",
               report.setups.empty() ? "; --budget buys a larger one" : "");
  } else if (rng_use == RngUse::none) {
    fmt::print("It was watched, and drew on neither chance nor the clock.\n");
  } else {
    fmt::print(
        "None varied, but watching could not rule chance out. The result assumes the same "
        "answer to the same {}.\n",
        report.move_depends == Player::Depends::on_position ? "position" : "moves");
  }
}

}  // namespace

std::string styled_verdict(std::optional<Verdict> verdict) {
  constexpr std::array styles{Style::red, Style::red, Style::yellow, Style::green};
  if (!verdict) return styled(Style::yellow, CheckReport{}.verdict_name());
  return styled(styles[static_cast<std::size_t>(*verdict)], name_of(*verdict));
}

void print(const CheckReport& report) {
  const std::string place = api::place_of_fault(report);
  fmt::print("{}: {}{}{}\n", printable(report.player), styled_verdict(report.verdict()),
             place.empty() ? "" : " ", printable(place));
  if (const SideCheck* side = api::exhibited_side(report))
    fmt::print("{}\n", printable(api::what_to_type(*side)));
  for (const std::string& assumption : report.assumptions)
    fmt::print("Assumed: {}.\n", printable(assumption));
  if (!report.file.empty() && report.file != report.player)
    fmt::print("Found in {}.\n", printable(report.file));
  if (!report.convention.empty()) fmt::print("Called as {}.\n", printable(report.convention));
  if (!report.assumptions.empty() && !report.convention_spec.empty())
    fmt::print("If that is right, --convention {} pins it.\n", report.convention_spec);
  for (const SideCheck& side : report.sides) print_side(report, side);
  print_setups(report.setups);
  print_sample(report);
}

}  // namespace noughts::cli
