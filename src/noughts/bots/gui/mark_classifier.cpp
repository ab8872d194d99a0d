#include "noughts/bots/gui/mark_classifier.hpp"

#include <algorithm>
#include <iterator>
#include <map>

namespace noughts::gui {
namespace {

double share_of(const CellFeatures& traits, const CellFeatures& look) {
  const auto shown = std::ranges::count_if(traits, [&](auto& each) { return look.contains(each); });
  return traits.empty() ? 0 : static_cast<double>(shown) / static_cast<double>(traits.size());
}

CellFeatures usual_in(const std::vector<CellFeatures>& looks, double least_share) {
  std::map<std::string, double> counts;
  for (const CellFeatures& look : looks) {
    for (const std::string& trait : look) ++counts[trait];
  }
  CellFeatures usual;
  for (const auto& [trait, number] : counts) {
    if (number >= least_share * static_cast<double>(looks.size())) usual.insert(trait);
  }
  return usual;
}

}  // namespace

CellFeatures without(const CellFeatures& look, const CellFeatures& known) {
  CellFeatures rest;
  std::ranges::set_difference(look, known, std::inserter(rest, rest.end()));
  return rest;
}

std::optional<MarkClassifier> MarkClassifier::of(const std::vector<Glimpse>& games) {
  MarkClassifier legend;
  std::vector<CellFeatures> free;
  std::array<std::vector<CellFeatures>, 2> samples;
  std::array<std::vector<CellFeatures>, 2> by_game;
  const CellFeatures only_ours = without(games[0].ours[0], games[0].theirs[0]);
  const CellFeatures only_theirs = without(games[0].theirs[0], games[0].ours[0]);
  const auto leaning = [&](const CellFeatures& look) {
    return share_of(only_ours, look) - share_of(only_theirs, look);
  };
  for (const Glimpse& game : games) {
    const int ours = leaning(game.ours[0]) >= leaning(game.theirs[0]) ? 0 : 1;
    std::ranges::copy(game.ours, std::back_inserter(samples[ours]));
    std::ranges::copy(game.theirs, std::back_inserter(samples[1 - ours]));
    by_game[ours].push_back(usual_in(game.ours, 0.7));
    by_game[1 - ours].push_back(usual_in(game.theirs, 0.7));
    std::ranges::copy(game.start, std::back_inserter(free));
    for (std::size_t cell = 0; cell < 9; ++cell) {
      CellFeatures& familiar = legend.familiar_[cell];
      familiar.insert(game.start[cell].begin(), game.start[cell].end());
      for (const Looks& board : game.boards)
        familiar.insert(board[cell].begin(), board[cell].end());
    }
  }
  // Not the traits of a place, such as a row's, nor an opening move's.
  const CellFeatures plain = usual_in(free, 0.2);
  // Nor those of some games only, such as a colour that goes with the player and not with the
  // shape.
  for (const int mark : {0, 1}) legend.marks_[mark] = without(usual_in(by_game[mark], 1), plain);
  for (const int mark : {0, 1}) {
    legend.telling_[mark] = without(legend.marks_[mark], usual_in(samples[1 - mark], 0.3));
    for (CellFeatures& familiar : legend.familiar_) familiar.insert(plain.begin(), plain.end());
  }
  for (const int mark : {0, 1}) {
    const auto is_plainly_it = [&](const CellFeatures& look) {
      return legend.likeness(look, mark) >= sure;
    };
    if (std::ranges::count_if(samples[mark], is_plainly_it) * 10 < std::ssize(samples[mark]) * 8)
      return std::nullopt;
  }
  return legend;
}

double MarkClassifier::likeness(const CellFeatures& look, int mark) const {
  // A mark may be just a part of the other.
  const CellFeatures& own = telling_[mark].empty() ? marks_[mark] : telling_[mark];
  return share_of(own, look) - share_of(telling_[1 - mark], look);
}

Cells MarkClassifier::showing(const Looks& looks, int mark, double least) const {
  Cells cells = 0;
  for (Cell cell = 0; cell < 9; ++cell)
    cells |= likeness(looks[cell], mark) >= least ? only(cell) : 0;
  return cells;
}

Cells MarkClassifier::blank(const Looks& looks) const {
  Cells cells = 0;
  for (Cell cell = 0; cell < 9; ++cell)
    cells |= std::ranges::includes(familiar_[cell], looks[cell]) ? only(cell) : 0;
  return cells & ~showing(looks, 0, faint) & ~showing(looks, 1, faint);
}

std::string MarkClassifier::name_of(int mark) const {
  const CellFeatures& traits = marks_[mark];
  // Pixels vary a little, so only whether the middle has ink is told.
  const auto is_ink = [](const std::string& trait) { return trait.starts_with("ink "); };
  if (std::ranges::any_of(traits, is_ink))
    return traits.contains("ink 65") || traits.contains("ink 78") ? "a cross" : "a ring";
  return telling_[mark].empty() ? "the plainer one" : *telling_[mark].begin();
}

std::array<int, 9> news_between(const Looks& before, const Looks& after) {
  std::vector<CellFeatures> gains;
  gains.reserve(9);
  for (std::size_t cell = 0; cell < 9; ++cell) gains.push_back(without(after[cell], before[cell]));
  const CellFeatures everywhere = usual_in(gains, 0.5);
  std::array<int, 9> news{};
  for (std::size_t cell = 0; cell < 9; ++cell)
    news[cell] = static_cast<int>(without(gains[cell], everywhere).size());
  return news;
}

}  // namespace noughts::gui
