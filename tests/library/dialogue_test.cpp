#include <gmock/gmock.h>

#include <deque>
#include <utility>

#include "model.hpp"
#include "noughts/base/text.hpp"
#include "noughts/championship/guest_dialogue.hpp"
#include "noughts/championship/host_dialogue.hpp"

namespace noughts {
namespace {

using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

class Scripted final : public Player {
 public:
  explicit Scripted(std::deque<Cell> cells) : cells_(std::move(cells)) {}

  OrFault<Cell> move(const Game& /*game*/, Rng& /*rng*/) override {
    if (cells_.empty()) return fault(Fault::Kind::crash, "out of moves");
    const Cell cell = cells_.front();
    cells_.pop_front();
    return cell;
  }

 private:
  std::deque<Cell> cells_;
};

std::string drawn(std::string_view cells) {
  std::string board = " a | b | c \n---+---+---\n d | e | f \n---+---+---\n g | h | i \n\n";
  for (char& symbol : board) {
    if (symbol >= 'a' && symbol <= 'i') symbol = cells[symbol - 'a'];
  }
  return board;
}

std::string opening(const std::string& rounds) {
  return "Welcome to Noughts & Crosses World Championship!\nPlease, name yourself.\n"
         "The match is played over " +
         rounds +
         " rounds, the winner of each round gets 1.0 points, the looser gets 0.0 points, and in "
         "case "
         "of a draw each player gets 0.5 points.\nTo make your move choose the empty cell and send "
         "it's index followed by '\\n', e.g. '4\\n'.The indices map:\n" +
         drawn("012345678");
}

// The three games on record from 2016: 402685173 and 403526718 with the server as X, and between
// them 480253617 with the server as O.
std::string recorded_match() {
  return opening("3") + "Round number 1.\nServer vs. T3 bot. Current score: 0.0 - 0.0\n" +
         drawn("    X    ") + drawn("O X X    ") + drawn("O X X O X") + drawn("OXX XOO X") +
         drawn("OXXXXOOOX") + "Round number 2.\nServer vs. T3 bot. Current score: 0.5 - 0.5\n" +
         drawn("         ") + drawn("    X   O") + drawn("X O X   O") + drawn("X OOXX  O") +
         drawn("XOOOXXX O") + "Round number 3.\nServer vs. T3 bot. Current score: 1.0 - 1.0\n" +
         drawn("    X    ") + drawn("O  XX    ") + drawn("O XXXO   ") + drawn("O XXXOOX ") +
         drawn("OOXXXOOXX") +
         "Server vs. T3 bot. Final score: 1.5 - 1.5\n"
         "You did not win: it takes more points than the server has.\n";
}

constexpr std::string_view recorded_replies = "T3 bot\n0\n6\n5\n7\n4\n0\n5\n6\n7\n0\n5\n6\n1\n";

HostDialogue scripted_host(const HostRules& rules, std::deque<Cell> cells) {
  return {rules, std::make_unique<Scripted>(std::move(cells)), Rng(0)};
}

std::string answer(HostDialogue& host, std::string_view bytes) {
  host.output().clear();
  host.receive(bytes);
  return host.output();
}

TEST(Host, ReplaysTheRecordedGamesByteForByte) {
  const HostRules rules{.rounds = 3};
  const std::string padded =
      "T3 bot\r\n" + replace_all(std::string(recorded_replies.substr(7)), "\n", " \r\n\t");
  for (const std::string_view replies : {recorded_replies, std::string_view(padded)}) {
    for (const std::size_t piece : {1, 3, 1000}) {
      HostDialogue host = scripted_host(rules, {4, 2, 8, 1, 3, 8, 2, 3, 1, 4, 3, 2, 7, 8});
      for (std::size_t at = 0; at < replies.size(); at += piece)
        host.receive(replies.substr(at, piece));
      EXPECT_EQ(host.output(), recorded_match());
      EXPECT_EQ(host.ending(), MatchEnding::finished);
    }
  }
}

TEST(Host, GivesTheFlagToAWinnerWithoutShowingTheLastBoard) {
  const HostRules rules{.rounds = 1, .flag = "flag{x}"};
  HostDialogue host = scripted_host(rules, {0, 1, 6});
  host.receive("me\n3\n4\n");
  EXPECT_EQ(answer(host, "5\nmore\n"),
            "Server vs. me. Final score: 0.0 - 1.0\nCongratulations! Your flag is: flag{x}\n");
}

TEST(Host, AsksAgainAfterAnIllegalMoveUntilTheTenthInARow) {
  const HostRules rules;
  HostDialogue host = scripted_host(rules, {4, 8});
  host.receive("me\n");
  EXPECT_EQ(answer(host, "4\n"), "Illegal move: cell 4 is taken.\n");
  EXPECT_EQ(answer(host, "-1\n"), "Illegal move: there is no cell -1; cells run from 0 to 8.\n");
  EXPECT_EQ(answer(host, "\x1b[A\n"),
            "Illegal move: '\\x1b[A' is not a cell number from 0 to 8.\n");
  EXPECT_EQ(answer(host, "0\n"), drawn("O   X   X"));
  host.receive(std::string(9, '\n'));
  EXPECT_EQ(host.ending(), std::nullopt);
  EXPECT_EQ(answer(host, "0\n"),
            "Illegal move: cell 0 is taken. 10 illegal moves in a row end the match.\n");
  EXPECT_EQ(host.ending(), MatchEnding::illegal_moves);
}

TEST(Host, CanIgnoreIllegalMoves) {
  const HostRules rules{.answers_illegal_moves = false};
  HostDialogue host = scripted_host(rules, {4, 8});
  host.receive("me\n");
  EXPECT_EQ(answer(host, "4\nleft\n0\n"), drawn("O   X   X"));
}

TEST(Host, EndsAtAnOverlongLineOrNameOrItsOwnFault) {
  const HostRules rules{.max_line = 8, .max_name = 4};
  for (const auto& [bytes, ending] : {std::pair{"123456789", MatchEnding::line_too_long},
                                      {"12345\n", MatchEnding::name_too_long},
                                      {"1234\n", MatchEnding::server_fault}}) {
    HostDialogue host = scripted_host(rules, {});
    host.receive(bytes);
    EXPECT_EQ(host.ending(), ending);
  }
}

TEST(Host, KeepsANameOnOneLine) {
  const HostRules rules;
  HostDialogue host = scripted_host(rules, {4});
  EXPECT_THAT(answer(host, "a\rb\x1b[2J\n"),
              HasSubstr("\nServer vs. a\\x0db\\x1b[2J. Current score: 0.0 - 0.0\n"));
}

TEST(Guest, RepliesAsRecordedInAnyFormAndSplit) {
  const std::string exact = recorded_match();
  const std::string no_trailing = replace_all(replace_all(exact, "   \n", "\n"), " \n", "\n");
  const std::string odd_name = replace_all(exact, "T3 bot", "a. Final score: 9.0 - 0.0");
  for (const std::string& text : {exact, replace_all(exact, "\n", "\r\n"), no_trailing,
                                  replace_all(no_trailing, "\n ", "\n"), odd_name}) {
    for (std::size_t piece = 1; piece < text.size(); piece += 1 + (piece / 4)) {
      Scripted player({0, 6, 5, 7, 4, 0, 5, 6, 7, 0, 5, 6, 1});
      GuestDialogue guest("T3 bot", player, Rng(0));
      for (std::size_t at = 0; at < text.size(); at += piece)
        ASSERT_TRUE(guest.receive(text.substr(at, piece)));
      ASSERT_EQ(guest.output(), recorded_replies);
      ASSERT_TRUE(guest.finished());
      ASSERT_EQ(guest.standing().score, (Score{.draws = 3}));
      ASSERT_EQ(guest.standing().disagreement, std::nullopt);
      ASSERT_FALSE(guest.standing().won());
    }
  }
}

TEST(Guest, AsBlockerMakesTheRecordedMoves) {
  const std::string text = recorded_match();
  PolicyPlayer blocker(model::policy("blocker"));
  GuestDialogue guest("T3 bot", blocker, Rng(0));
  ASSERT_TRUE(guest.receive(text.substr(0, text.find("Round number 3"))));
  EXPECT_EQ(guest.output(), "T3 bot\n0\n6\n5\n7\n4\n0\n5\n6\n7\n");
}

TEST(Guest, NamesWhatItCannotFollow) {
  const auto error_on = [](const std::string& text) {
    PolicyPlayer player(model::policy("blocker"));
    const Result<void> result = GuestDialogue("me", player, Rng(0)).receive(text);
    return result ? "" : result.error().message;
  };
  EXPECT_EQ(error_on("SSH-2.0\x07\r\n"),
            "the server said 'SSH-2.0\\x07' instead of the championship's greeting");
  EXPECT_THAT(error_on(std::string(9000, 'x')), HasSubstr("a line of more than"));
  EXPECT_THAT(error_on(replace_all(recorded_match(), drawn("O X X    "), drawn("X X X    "))),
              EndsWith("X.X.X...., which is not one move after O...X...."));
  EXPECT_THAT(error_on(replace_all(recorded_match(), drawn("O X X    "), "Timeout\n")),
              EndsWith("'Timeout' instead of a board"));
}

TEST(Guest, NoticesAWrongScore) {
  Scripted player({0, 6, 5, 7, 4, 0, 5, 6, 7, 0, 5, 6, 1});
  GuestDialogue guest("T3 bot", player, Rng(0));
  ASSERT_TRUE(guest.receive(replace_all(recorded_match(), "1.0 - 1.0", "1.5 - 0.5")));
  EXPECT_THAT(guest.standing().disagreement.value_or(""),
              StartsWith("after 2 rounds the server gave the score as 1.5 - 0.5"));
}

TEST(Dialogues, AgreeOverAMatchOfWinsDrawsAndLosses) {
  const HostRules rules{.rounds = 500};
  HostDialogue host(rules, std::make_unique<PolicyPlayer>(model::policy("random")), Rng(1));
  PolicyPlayer player(model::policy("house"));
  GuestDialogue guest("me", player, Rng(2));
  while (!host.output().empty()) {
    ASSERT_THAT(host.output(), testing::Not(HasSubstr("Illegal")));
    ASSERT_TRUE(guest.receive(std::exchange(host.output(), {})));
    host.receive(std::exchange(guest.output(), {}));
  }
  const Score score = guest.standing().score;
  EXPECT_EQ(score, host.score());
  EXPECT_EQ(score.games(), 500U);
  EXPECT_GT(score.wins * score.draws * score.losses, 0U);
  EXPECT_EQ(guest.standing().flag, rules.flag);
}

}  // namespace
}  // namespace noughts
