#include "noughts/bots/gui/mark_classifier.hpp"

#include <algorithm>
#include <iterator>
#include <map>

#include "noughts/bots/program/prose.hpp"

namespace noughts::gui {
namespace {

// The fraction of the `wanted` features that a cell has.
double share_of(const CellFeatures& wanted, const CellFeatures& features) {
  const auto shown =
      std::ranges::count_if(wanted, [&](auto& each) { return features.contains(each); });
  return wanted.empty() ? 0 : static_cast<double>(shown) / static_cast<double>(wanted.size());
}

// The features that at least `least_share` of the samples have.
CellFeatures common_in(const std::vector<CellFeatures>& samples, double least_share) {
  std::map<std::string, double> counts;
  for (const CellFeatures& features : samples) {
    for (const std::string& feature : features) ++counts[feature];
  }
  CellFeatures common;
  for (const auto& [feature, number] : counts) {
    if (number >= least_share * static_cast<double>(samples.size())) common.insert(feature);
  }
  return common;
}

}  // namespace

CellFeatures without(const CellFeatures& features, const CellFeatures& known) {
  CellFeatures rest;
  std::ranges::set_difference(features, known, std::inserter(rest, rest.end()));
  return rest;
}

std::optional<MarkClassifier> MarkClassifier::of(const std::vector<GameSample>& games) {
  MarkClassifier classifier;
  std::vector<CellFeatures> free;
  std::array<std::vector<CellFeatures>, 2> samples;
  std::array<std::vector<CellFeatures>, 2> by_game;
  // Mark 0 is the one that we had in the first game. In other games we may have had mark 1.
  const CellFeatures only_ours = without(games[0].ours[0], games[0].theirs[0]);
  const CellFeatures only_theirs = without(games[0].theirs[0], games[0].ours[0]);
  const auto lean_to_ours = [&](const CellFeatures& features) {
    return share_of(only_ours, features) - share_of(only_theirs, features);
  };
  for (const GameSample& game : games) {
    const int ours = lean_to_ours(game.ours[0]) >= lean_to_ours(game.theirs[0]) ? 0 : 1;
    std::ranges::copy(game.ours, std::back_inserter(samples[ours]));
    std::ranges::copy(game.theirs, std::back_inserter(samples[1 - ours]));
    by_game[ours].push_back(common_in(game.ours, 0.7));
    by_game[1 - ours].push_back(common_in(game.theirs, 0.7));
    std::ranges::copy(game.start, std::back_inserter(free));
    for (std::size_t cell = 0; cell < 9; ++cell) {
      CellFeatures& seen = classifier.seen_[cell];
      seen.insert(game.start[cell].begin(), game.start[cell].end());
      for (const BoardFeatures& board : game.boards)
        seen.insert(board[cell].begin(), board[cell].end());
    }
  }
  // Features that are common in free cells, such as the class of a row, belong to no mark. The
  // threshold is above one in nine, so that the mark of an opening move is not among them.
  const CellFeatures plain = common_in(free, 0.2);
  // A mark's features must appear in every game. That leaves out a colour which goes with the
  // player and not with the shape.
  for (const int mark : {0, 1})
    classifier.marks_[mark] = without(common_in(by_game[mark], 1), plain);
  for (const int mark : {0, 1}) {
    classifier.distinctive_[mark] =
        without(classifier.marks_[mark], common_in(samples[1 - mark], 0.3));
  }
  for (CellFeatures& seen : classifier.seen_) seen.insert(plain.begin(), plain.end());
  for (const int mark : {0, 1}) {
    // The classifier must recognise at least eight in ten of its own samples.
    const auto is_plainly_it = [&](const CellFeatures& features) {
      return classifier.likeness(features, mark) >= sure;
    };
    if (std::ranges::count_if(samples[mark], is_plainly_it) * 10 < std::ssize(samples[mark]) * 8)
      return std::nullopt;
  }
  return classifier;
}

double MarkClassifier::likeness(const CellFeatures& features, int mark) const {
  // A mark has no distinctive feature if it is only a part of the other, as when both are `.taken`
  // and one is also `.cpu`.
  const CellFeatures& own = distinctive_[mark].empty() ? marks_[mark] : distinctive_[mark];
  return share_of(own, features) - share_of(distinctive_[1 - mark], features);
}

Cells MarkClassifier::showing(const BoardFeatures& frame, int mark, double least) const {
  Cells cells = 0;
  for (Cell cell = 0; cell < 9; ++cell)
    cells |= likeness(frame[cell], mark) >= least ? only(cell) : 0;
  return cells;
}

Cells MarkClassifier::blank(const BoardFeatures& frame) const {
  Cells cells = 0;
  for (Cell cell = 0; cell < 9; ++cell)
    cells |= std::ranges::includes(seen_[cell], frame[cell]) ? only(cell) : 0;
  return cells & ~showing(frame, 0, faint) & ~showing(frame, 1, faint);
}

std::string MarkClassifier::name_of(int mark) const {
  const CellFeatures& own = marks_[mark];
  // Pixels vary a little between setups, so a drawn mark is named only by whether its centre has
  // ink. The agent's picture of a cell is 12 by 12, so pixels 65 and 78 are (5, 5) and (6, 6).
  const auto is_ink = [](const std::string& feature) { return feature.starts_with("ink "); };
  if (std::ranges::any_of(own, is_ink))
    return own.contains("ink 65") || own.contains("ink 78") ? "a cross" : "a ring";
  return distinctive_[mark].empty() ? "the plainer one" : *distinctive_[mark].begin();
}

std::string MarkClassifier::symbol_of(int mark) const {
  std::string names;
  for (const std::string& feature : distinctive_[mark]) {
    if (feature.size() > 2 && feature.starts_with('"') && feature.ends_with('"'))
      return feature.substr(1, feature.size() - 2);
    if (feature.starts_with('.') || feature.starts_with("src=") || feature.starts_with("::"))
      names += ' ' + spaced_words(feature.substr(feature.rfind('/') + 1));
  }
  const bool is_x = mentions(names, "x cross xmark times");
  if (is_x == mentions(names, "o circle nought zero")) return "";
  return is_x ? "X" : "O";
}

std::array<int, 9> count_new_features(const BoardFeatures& before, const BoardFeatures& after) {
  std::vector<CellFeatures> gains;
  gains.reserve(9);
  for (std::size_t cell = 0; cell < 9; ++cell) gains.push_back(without(after[cell], before[cell]));
  const CellFeatures everywhere = common_in(gains, 0.5);
  std::array<int, 9> counts{};
  for (std::size_t cell = 0; cell < 9; ++cell)
    counts[cell] = static_cast<int>(without(gains[cell], everywhere).size());
  return counts;
}

}  // namespace noughts::gui
