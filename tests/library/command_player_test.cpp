#include <gtest/gtest.h>

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "noughts/bots/command_words.hpp"
#include "noughts/bots/protocols/protocol.hpp"

namespace noughts {
namespace {

// Gives one reply to every request, and logs the requests.
class CannedChannel final : public Channel {
 public:
  CannedChannel(OrFault<std::string> reply, std::vector<std::string>& requests)
      : reply_(std::move(reply)), requests_(requests) {}

  OrFault<std::string> ask(std::string_view request, TimeLimit /*limit*/,
                           const Recogniser& /*is_answer*/) override {
    requests_.emplace_back(request);
    return reply_;
  }

 private:
  OrFault<std::string> reply_;
  std::vector<std::string>& requests_;
};

ChannelFactory canned_channels(const OrFault<std::string>& reply,
                               std::vector<std::string>& requests) {
  return [reply, &requests] { return std::make_unique<CannedChannel>(reply, requests); };
}

OrFault<Cell> opening_move_of(const Bot& bot) {
  Rng rng(1);
  MoveRequest request{rng};
  return bot.make_player()->move_for(AnyGame(Geometry()), request);
}

TEST(CommandPlayer, PlaysOverAChannelWithNoProcess) {
  std::vector<std::string> requests;
  EXPECT_EQ(
      opening_move_of(command_bot(line_protocol, {canned_channels("4", requests)}, {})).value(), 4);
  EXPECT_EQ(requests, std::vector<std::string>{"......... X\n"});
}

TEST(CommandPlayer, FaultsAtAnAnswerThatIsNoCell) {
  std::vector<std::string> requests;
  const OrFault<Cell> cell =
      opening_move_of(command_bot(line_protocol, {canned_channels("9", requests)}, {}));
  ASSERT_FALSE(cell);
  EXPECT_EQ(cell.error().kind, Fault::Kind::illegal_move);
}

TEST(CommandPlayer, StopsWatchingACommandThatCrashesAtItsStart) {
  std::vector<std::string> plain;
  std::vector<std::string> watched;
  const Bot bot =
      command_bot(line_protocol,
                  {.plain = canned_channels("4", plain),
                   .watched = canned_channels(fault(Fault::Kind::crash, "exited"), watched)},
                  {});
  EXPECT_EQ(opening_move_of(bot).value(), 4);
  EXPECT_EQ(opening_move_of(bot).value(), 4);
  EXPECT_EQ(watched.size(), 1U);
  EXPECT_EQ(plain.size(), 2U);
}

TEST(CommandWords, KnowAnInterpreterWithOrWithoutItsVersion) {
  EXPECT_EQ(interpreter_family("/usr/bin/python3.11"), "python");
  EXPECT_EQ(interpreter_family("node"), "node");
  EXPECT_EQ(interpreter_family("./python_bot"), "");
}

}  // namespace
}  // namespace noughts
