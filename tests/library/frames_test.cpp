#include <gtest/gtest.h>

#include "noughts/base/base64.hpp"
#include "noughts/bots/gui/boards.hpp"
#include "noughts/bots/gui/click_outcome.hpp"
#include "noughts/bots/gui/menu.hpp"
#include "noughts/game/geometry.hpp"

namespace noughts::gui {
namespace {

// Cells have features of their own, the latest mark is highlighted, and a line loses its colours.
BoardFeatures features_of(Cells ours, Cells theirs, Cell latest) {
  const Geometry board;
  BoardFeatures frame;
  for (Cell cell = 0; cell < 9; ++cell) {
    CellFeatures& features =
        frame[cell] = {"<td", "row " + std::to_string(cell / 3), "id " + std::to_string(cell)};
    if (contains(ours, cell))
      features.insert({"X", "taken", board.has_line(ours) ? "gold" : "blue"});
    if (contains(theirs, cell))
      features.insert({"O", "taken", board.has_line(theirs) ? "gold" : "red"});
    if (cell == latest) features.insert("latest");
    if (board.has_line(ours) || board.has_line(theirs)) features.insert("disabled");
  }
  return frame;
}

MarkClassifier trained_classifier() {
  std::vector<GameSample> games;
  for (const auto [a, b, c, d] : {std::array{0, 4, 8, 2}, {8, 4, 1, 3}, {4, 0, 6, 2}}) {
    const BoardFeatures first = features_of(only(a), only(b), b);
    const BoardFeatures second = features_of(only(a) | only(c), only(b) | only(d), d);
    games.push_back({features_of(0, 0, -1),
                     {first[a], second[a], second[c]},
                     {first[b], second[b], second[d]},
                     {first, second}});
  }
  return MarkClassifier::of(games).value_or(MarkClassifier{});
}

void expect_replies_to_be_read(const MarkClassifier& classifier, const Situation& now) {
  const Cells ours = now.ours | only(now.clicked);
  const BoardFeatures clicked = features_of(ours, now.theirs, now.clicked);
  const ClickOutcome silence = read_frames({clicked}, classifier, now);
  ASSERT_TRUE(silence.is_taken && silence.replies == 0 && silence.overwritten == 0);
  for (const Cell reply : EachCell(now.is_over() ? 0 : now.free())) {
    const BoardFeatures answered = features_of(ours, now.theirs | only(reply), reply);
    const ClickOutcome seen = read_frames({clicked, answered}, classifier, now);
    ASSERT_EQ(std::tuple(seen.replies, seen.is_cleared, seen.has_gaps),
              std::tuple(only(reply), false, false));
    const ClickOutcome wiped = read_frames({answered, features_of(0, 0, -1)}, classifier, now);
    ASSERT_EQ(std::pair(wiped.replies, wiped.is_cleared), std::pair(only(reply), true));
  }
}

TEST(Frames, EveryReplyInEveryPositionIsRead) {
  const MarkClassifier classifier = trained_classifier();
  const Geometry board;
  int positions = 0;
  for (Cells pair = 0; pair < Cells{1} << 18U; ++pair) {
    const Cells ours = pair & board.all();
    const Cells theirs = pair >> 9U;
    if ((ours & theirs) != 0 || count(ours) != count(theirs) || board.has_line(ours) ||
        board.has_line(theirs))
      continue;
    ++positions;
    for (const Cell cell : EachCell(board.all() & ~(ours | theirs)))
      expect_replies_to_be_read(classifier, {ours, theirs, cell, 0});
  }
  EXPECT_EQ(positions, 2423);
}

TEST(Frames, OnlyThreeByThreeThingsAreABoard) {
  for (int shape = 0; shape < 36; ++shape) {
    const int rows = 1 + (shape / 6);
    const int columns = 1 + (shape % 6);
    Scene scene;
    for (int cell = (rows * columns) - 1; cell >= 0; --cell) {
      const int row = cell / columns;
      scene.elements.push_back(
          {std::to_string(cell), "td", {60.0 * (cell % columns), 60.0 * row, 50, 50}});
    }
    std::string found;
    for (const Board& board : boards_in(scene, {})) {
      for (const Board::Spot& spot : board.spots) found += spot.id;
    }
    EXPECT_EQ(found, rows == 3 && columns == 3 ? "012345678" : "") << rows << " by " << columns;
  }
}

TEST(Frames, AControlsPurposeIsToldByItsLabel) {
  for (const auto& [label, purpose] : {std::pair{"Play vs Computer", Purpose::opponent},
                                       {"Hard AI", Purpose::level},
                                       {"Play as O", Purpose::mark},
                                       {"Computer starts", Purpose::order},
                                       {"Start game vs CPU", Purpose::opponent},
                                       {"New game", Purpose::start},
                                       {"2 Players", Purpose::other_game},
                                       {"4x4", Purpose::other_game},
                                       {"Dark mode", Purpose::none},
                                       {"Wolf", Purpose::unknown}}) {
    EXPECT_EQ(choice_of({.label = label}).purpose, purpose) << label;
  }
}

TEST(Base64, HasTheExamplesOfItsStandardAndEveryByte) {
  for (const auto& [bytes, text] :
       {std::pair{"", ""}, {"f", "Zg=="}, {"fo", "Zm8="}, {"foobar", "Zm9vYmFy"}})
    EXPECT_EQ(to_base64(bytes), text);
  std::string bytes;
  for (int byte = 0; byte < 256; ++byte) {
    bytes += static_cast<char>(byte);
    EXPECT_EQ(from_base64(to_base64(bytes)), bytes);
  }
}

}  // namespace
}  // namespace noughts::gui
