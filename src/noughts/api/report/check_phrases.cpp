#include "noughts/api/report/check_phrases.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "noughts/analysis/summary.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/notation/faults.hpp"
#include "noughts/notation/print.hpp"

namespace noughts::api {
namespace {

// The cells that the opponent of `side` plays in `game`.
std::string opponents_moves(const Game& game, Mark side) {
  std::vector<Cell> cells;
  const std::span moves = game.record().moves();
  for (std::size_t ply = side == Mark::x ? 1 : 0; ply < moves.size(); ply += 2)
    cells.push_back(moves[ply]);
  return fmt::format("{}", fmt::join(cells, " "));
}

}  // namespace

std::string side_summary(const SideCheck& side) {
  const std::string games = counted(side.games, "game") + (side.complete ? "" : " so far");
  if (side.verdict == Verdict::faulty) {
    return fmt::format("in {}{}", side.complete ? "" : "at least ",
                       counted(side.faults, "position"));
  }
  if (side.verdict == Verdict::beatable)
    return fmt::format("loses {} of {}", grouped(side.losses), games);
  return fmt::format("no loss in {}{}", side.verdict == Verdict::unbeatable ? "all " : "", games);
}

std::string side_note(const CheckReport& report, const SideCheck& side) {
  if (const std::string place = place_of_fault(report); side.first_fault && !place.empty())
    return "it is faulty " + place;
  if (!side.doubt.empty()) return side.doubt;
  if (report.only_mark != other(side.side)) return "";
  return fmt::format("its own program only ever passes it {}'s mark", letter(other(side.side)));
}

const Game* failing_game(const SideCheck& side) {
  if (side.first_fault) return &side.first_fault->second;
  return side.lost_game ? &*side.lost_game : nullptr;
}

const SideCheck* exhibited_side(const CheckReport& report) {
  const SideCheck* best = nullptr;
  for (const SideCheck& side : report.sides) {
    if (!side.exhibit || side.verdict != report.verdict()) continue;
    if (best == nullptr || (!best->deterministic && side.deterministic)) best = &side;
  }
  return best;
}

std::string moves_in_words(const Game& game) {
  return fmt::format("{}", fmt::join(game.record().moves(), " "));
}

std::string how_to_beat(const SideCheck& side, const Game& lost) {
  const bool may_differ =
      !side.deterministic && (side.earlier_games.empty() || side.rng_use != RngUse::none);
  return fmt::format("To beat it, play {} and type {}. The whole game is {}.{}",
                     letter(other(side.side)), opponents_moves(lost, side.side),
                     moves_in_words(lost),
                     may_differ ? " Its play varies, so that may take several tries." : "");
}

std::string how_to_reproduce(const SideCheck& side) {
  const SideCheck::Exhibit exhibit = side.exhibit.value_or(SideCheck::Exhibit{});
  std::string_view luck =
      side.deterministic ? "" : " (its play varies, so that may take several tries)";
  if (exhibit.is_by_chance)
    luck = " (by chance: other runs go otherwise, so that may take many tries)";
  return fmt::format("To {} it, {}{}", side.first_fault ? "break" : "beat", steps_in_words(exhibit),
                     luck);
}

std::string slips_words(Slip slip, const Slips& slips) {
  std::string_view label = "Wins slowly (harmless)";
  if (slip == Slip::throws_away_win) label = "Throws away a win";
  if (slip == Slip::loses) label = "Loses a game that it could hold";
  const Game& before = slips.earliest.before;
  return fmt::format("{}: in {}, such as {} at {}", label, counted(slips.positions, "position"),
                     slips.earliest.cell, to_text(before.geometry(), before.position()));
}

std::string setup_summary(const SetupCheck& setup) {
  if (setup.reason) return setup_in_words(setup) + ": not-checked: " + setup.reason->message;
  std::vector<std::string> sides;
  sides.reserve(setup.sides.size());
  for (const SideCheck& side : setup.sides) {
    sides.push_back(fmt::format("{} moving {}", name_of(side.verdict),
                                side.side == Mark::x ? "first" : "second"));
  }
  return fmt::format("{}: {}", setup_in_words(setup), fmt::join(sides, ", "));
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

std::string assumption_words(const std::string& assumption) {
  return "Assumed: " + assumption + ".";
}

std::string side_in_brief(const SideCheck& side) {
  if (side.first_fault) return std::string(name_of(side.first_fault->first.kind));
  if (!side.lost_game) return side_summary(side);
  const bool is_typed = side.exhibit && !side.exhibit->clicks;
  return "loses to " + (is_typed ? keys_in_words(side.exhibit->keys)
                                 : opponents_moves(*side.lost_game, side.side));
}

std::string reason_in_brief(const CheckReport& report) {
  if (report.reason) return report.reason->message;
  for (const SideCheck& side : report.sides) {
    const Game* game = failing_game(side);
    if (game == nullptr || side.verdict != report.verdict()) continue;
    const std::string reason =
        side.first_fault ? fault_headline(side.first_fault->first, *game)
                         : fmt::format("as {} it {}", letter(side.side), side_summary(side));
    return side.exhibit ? reason + "; " + steps_in_words(*side.exhibit) : reason;
  }
  return "";
}

}  // namespace noughts::api
