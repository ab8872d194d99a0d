#include "noughts/search/proof/reduce.hpp"

#include "noughts/search/proof/hot.hpp"

namespace noughts::proof {
namespace {

std::uint32_t weight_of(Cells needs) { return full_weight >> std::min(count(needs), 16); }

std::uint32_t potential_of(const Contest& contest) {
  std::uint32_t potential = 0;
  for (const Cells line : contest.attack) potential += weight_of(line & contest.free);
  return potential;
}

void add_lines(const Lines& lines, Cells free, std::array<std::uint32_t, max_cells>& weights,
               std::array<Cells, max_cells>& companions) {
  for (const Cells line : lines) {
    const Cells needs = line & free;
    const std::uint32_t weight = weight_of(needs);
    for (const Cell cell : EachCell(needs)) {
      weights[cell] += weight;
      companions[cell] &= needs;
    }
  }
}

void survey_cells(const Contest& contest, Survey& survey) {
  for (const Cell cell : EachCell(contest.free)) {
    survey.attack[cell] = 0;
    survey.defence[cell] = 0;
    survey.companions[cell] = contest.free;
  }
  add_lines(contest.attack, contest.free, survey.attack, survey.companions);
  add_lines(contest.defence, contest.free, survey.defence, survey.companions);
}

Verdict make_forced_moves(Contest& contest, const Pruning& pruning) {
  for (;;) {
    if (contest.attack.empty()) return Verdict::defender_holds;
    if (winning_cells(contest.mover(), contest.free) != 0) {
      return contest.attacker_moves ? Verdict::attacker_wins : Verdict::defender_holds;
    }
    const Cells threats = winning_cells(contest.waiter(), contest.free);
    if (threats == 0 || !pruning.forced_replies) return Verdict::open;
    if (several(threats)) {
      return contest.attacker_moves ? Verdict::defender_holds : Verdict::attacker_wins;
    }
    contest.play(lowest(threats));
  }
}

// Cells that have a twin: another cell in exactly the same lines.
Cells twin_cells(const Contest& contest, const Survey& survey) {
  Cells twins = 0;
  for (const Cell cell : EachCell(contest.free)) {
    for (const Cell companion : EachCell(survey.companions[cell] & ~only(cell))) {
      twins |= survey.companions[companion] & only(cell);
    }
  }
  return twins;
}

// Returns whether there were any. A move on a twin can delay a win, so a timed contest keeps them.
bool pair_off_twins(Contest& contest, const Survey& survey) {
  const Cells twins = contest.is_timed() ? 0 : twin_cells(contest, survey);
  if (twins == 0) return false;
  contest.attack.drop_through(twins);
  contest.defence.drop_through(twins);
  return true;
}

}  // namespace

NOUGHTS_COUNTS_BITS Verdict reduce(Contest& contest, const Pruning& pruning, Survey& survey) {
  do {
    const Verdict verdict = make_forced_moves(contest, pruning);
    if (verdict != Verdict::open) return verdict;
    if (pruning.domination) {
      contest.attack.drop_dominated(contest.free);
      contest.defence.drop_dominated(contest.free);
    }
    contest.free &= contest.attack.cells() | contest.defence.cells();
    survey.potential = potential_of(contest);
    const std::uint32_t safe_below = contest.attacker_moves ? full_weight / 2 : full_weight;
    if (pruning.potential && survey.potential < safe_below) return Verdict::defender_holds;
    survey_cells(contest, survey);
  } while (pruning.partial_pairing && pair_off_twins(contest, survey));
  return Verdict::open;
}

Survey survey_of(const Contest& contest) {
  Survey survey;
  survey.potential = potential_of(contest);
  survey_cells(contest, survey);
  return survey;
}

}  // namespace noughts::proof
