#include <gmock/gmock.h>

#include <map>
#include <sstream>

#include "model.hpp"
#include "noughts/base/text.hpp"
#include "noughts/certificate/checker.hpp"
#include "noughts/game/symmetry.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/search/certified.hpp"

namespace noughts::certificate {
namespace {

using model::board;

ProofCheck checked(const std::string& bytes) {
  std::stringbuf file(bytes);
  return check(file);
}

char letter_of(Value value) { return "LDW"[static_cast<int>(value) + 1]; }

std::pair<std::string, char> proof_of(const Geometry& geometry, Position position,
                                      const SolveOptions& options = {.memory = 1U << 22U}) {
  std::string bytes;
  Writer writer(geometry, {position}, [&](std::string_view more) { bytes += more; });
  const auto [solution, is_concluded] = solve_and_certify(geometry, position, options, writer);
  return {bytes, is_concluded ? letter_of(solution.value.value_or(Value::draw)) : '?'};
}

testing::AssertionResult is_certified(const Geometry& geometry, Position position,
                                      const SolveOptions& options = {.memory = 1U << 22U}) {
  const auto [bytes, value] = proof_of(geometry, position, options);
  const ProofCheck finding = checked(bytes);
  if (!finding.flaw && finding.value == value) return testing::AssertionSuccess();
  return testing::AssertionFailure() << to_text(geometry, position) << " on " << to_text(geometry)
                                     << ": " << finding.flaw.value_or(ProofFlaw{}).reason;
}

TEST(Certificate, EveryPositionOfSmallBoardsHasOne) {
  for (const Geometry& geometry :
       {Geometry(), board(1, 8, 3), board(2, 4, 2), board(2, 1, 1), board(4, 2, 3)}) {
    for (const Position position : model::all_positions(geometry))
      ASSERT_TRUE(is_certified(geometry, position, {.memory = 4096}));
  }
}

TEST(Certificate, MiddleGamesOfLargeBoardsHaveOne) {
  Rng rng(1);
  for (const auto& [geometry, least_plies] : {std::pair{board(4, 4, 3), 1},
                                              {board(5, 5, 4), 1},
                                              {board(6, 5, 4), 4},
                                              {board(7, 7, 5), 8},
                                              {board(8, 8, 5), 24},
                                              {board(12, 5, 5), 20}}) {
    for (int sample = 0; sample < 40; ++sample) {
      ASSERT_TRUE(is_certified(geometry,
                               model::random_position(geometry, least_plies + (sample % 6), rng)));
    }
  }
}

TEST(Certificate, TablesThatOverflowStillGiveOne) {
  for (const Geometry& geometry : {board(5, 5, 4), board(6, 5, 4), board(7, 7, 5)})
    EXPECT_TRUE(is_certified(geometry, {}, {.memory = 16'000}));
}

TEST(Certificate, ThreadsGiveOne) {
  for (const unsigned threads : {2, 5})
    EXPECT_TRUE(is_certified(board(9, 6, 5), {}, {.memory = 1U << 24U, .threads = threads}));
}

TEST(Certificate, NoneIsConcludedWhereverItIsStopped) {
  int late_stops = 0;
  const std::uint64_t to_solve = solve(board(5, 5, 4), {}, {.memory = 1U << 22U}).nodes;
  for (std::uint64_t limit = 0; limit < 2 * to_solve; limit += 211) {
    const auto [bytes, value] =
        proof_of(board(5, 5, 4), {}, {.memory = 1U << 22U, .max_nodes = limit});
    const ProofCheck finding = checked(bytes);
    EXPECT_EQ(finding.flaw ? finding.flaw->reason : "", value == '?' ? "it is cut short" : "");
    late_stops += value == '?' && limit > to_solve ? 1 : 0;
  }
  EXPECT_GT(late_stops, 0);
}

TEST(Certificate, SymmetriesCompose) {
  const std::vector all = Symmetry::all_of(board(4, 4, 3));
  for (std::uint8_t first = 0; first < 8; ++first) {
    EXPECT_EQ(Symmetry::compose(first, Symmetry::inverse(first)), 0);
    for (std::uint8_t second = 0; second < 8; ++second) {
      EXPECT_EQ(all[Symmetry::compose(first, second)].map_cell(1),
                all[second].map_cell(all[first].map_cell(1)));
    }
  }
}

void change_a_few_bytes(std::string& proof, Rng& rng) {
  for (std::uint64_t changes = rng.below(3); changes > 0; --changes) {
    char& byte = proof[36 + rng.below(proof.size() - 36)];
    byte = has("BHWDL", {&byte, 1}) ? "BHWDL"[rng.below(5)]
                                    : static_cast<char>(byte ^ (1 << rng.below(4)));
  }
}

// A forger tries a true proof on every position nearby, with every value, and with bytes changed.
TEST(Forgery, WhateverIsAcceptedIsTrue) {
  Rng rng(2);
  int accepted = 0;
  int rejected = 0;
  for (const Geometry& geometry : {Geometry(), board(4, 3, 3)}) {
    model::PlainMinimax plain(geometry);
    for (int sample = 0; sample < 150; ++sample) {
      const std::string proof =
          proof_of(geometry, model::random_position(geometry, sample % 6, rng)).first;
      for (int attempt = 0; attempt < 300; ++attempt) {
        std::string forged = proof;
        const Position position = model::random_position(geometry, sample % 6, rng);
        if (attempt % 2 == 0) {
          Writer(geometry, {position},
                 [&](std::string_view head) { forged.replace(0, head.size(), head); });
        }
        change_a_few_bytes(forged, rng);
        const auto [header, value, nodes, flaw] = checked(forged);
        ++(flaw ? rejected : accepted);
        const Position claimed =
            header.mover == 'X' ? Position{header.x, header.o} : Position{header.o, header.x};
        ASSERT_TRUE(flaw || value == letter_of(plain.outcome(claimed).value))
            << to_text(geometry, claimed);
      }
    }
  }
  EXPECT_GT(std::min(accepted, rejected), 1000);
}

// The game of a node, played out: the rival is to move unless `own_turn`.
bool claim_holds(const Geometry& geometry, const ClaimNode& node, bool own_turn = false) {
  if (model::has_line(geometry, node.rival)) return false;
  if (node.claim != Claim::block && model::has_line(geometry, node.own)) return true;
  if (node.free == 0) return node.claim != Claim::win;
  for (const Cell cell : EachCell(node.free)) {
    ClaimNode next = node;
    next.free ^= only(cell);
    (own_turn ? next.own : next.rival) |= only(cell);
    if (claim_holds(geometry, next, !own_turn) == own_turn) return own_turn;
  }
  return !own_turn;
}

class NodeForger {
 public:
  explicit NodeForger(const Geometry& geometry) : geometry_(geometry) {}

  // Returns the node if the checker takes it.
  std::optional<ClaimNode> attempt() {
    const std::size_t child = rng_.below(sound_.size());
    // Mostly a little larger than an earlier one, so that it may have that for its child.
    ClaimNode node = sound_[child];
    if (child == 0 || rng_.below(4) == 0)
      node = {.claim = static_cast<Claim>("BHW"[rng_.below(3)])};
    for (std::uint64_t changes = 2 + rng_.below(8); changes > 0; --changes) {
      const Cells cell = only(any_cell(geometry_.all()));
      for (Cells* cells : {&node.free, &node.rival, &node.own}) *cells &= ~cell;
      *std::array{&node.free, &node.free, &node.rival, &node.own}[rng_.below(4)] |= cell;
    }
    if (node.claim == Claim::block) node.own = 0;
    if (node.free == 0 || count(node.free) > 7) return std::nullopt;
    // A step is kept unless the checker objects to it.
    std::vector<Step> steps;
    for (int tries = 0; tries < 25; ++tries) {
      steps.push_back(any_step(node, child));
      const ProofCheck finding = checked(bytes_with(node, steps, child));
      if (finding.nodes > ancestry_[child].size()) return keep(node, steps, child);
      if (finding.flaw.value_or(ProofFlaw{}).step != 0) steps.pop_back();
    }
    return std::nullopt;
  }

 private:
  using Record = std::pair<ClaimNode, std::vector<Step>>;

  Cell any_cell(Cells cells) { return draw_move(any_of(cells), rng_).cell; }

  Step any_step(const ClaimNode& node, std::size_t child) {
    if (rng_.below(4) == 0)
      return {.is_run = true, .run = std::vector(rng_.below(2), any_cell(node.free))};
    Step step{.reply = rng_.below(5) == 0 ? pass : any_cell(node.free)};
    for (std::uint64_t pairs = rng_.below(3); pairs > 0 && several(node.free); --pairs) {
      const Cells first = only(any_cell(node.free));
      step.pairs.push_back(first | only(any_cell(node.free & ~first)));
    }
    if (rng_.below(2) == 0) {
      step.child = {static_cast<std::uint32_t>(ancestry_[child].size()),
                    static_cast<std::uint8_t>(rng_.below(2) * rng_.below(4))};
    }
    return step;
  }

  [[nodiscard]] std::string bytes_with(const ClaimNode& node, const std::vector<Step>& steps,
                                       std::size_t child) const {
    std::string bytes;
    Writer writer(geometry_, {}, [&](std::string_view more) { bytes += more; });
    for (const auto& [earlier, its_steps] : ancestry_[child]) writer.add(earlier, its_steps);
    writer.add(node, steps);
    return bytes;
  }

  ClaimNode keep(const ClaimNode& node, const std::vector<Step>& steps, std::size_t child) {
    std::vector records = ancestry_[child];
    records.emplace_back(node, steps);
    if (records.size() < 4) {
      sound_.push_back(node);
      ancestry_.push_back(std::move(records));
    }
    return node;
  }

  Geometry geometry_;
  Rng rng_{3};
  std::vector<ClaimNode> sound_{1};
  /// For each: the records of a file that ends with it.
  std::vector<std::vector<Record>> ancestry_{1};
};

TEST(Forgery, EveryNodeThatRandomStepsGetPastTheCheckerIsTrue) {
  for (const Geometry& geometry : {Geometry(), board(4, 3, 3), board(4, 2, 2)}) {
    NodeForger forger(geometry);
    std::map<Claim, int> accepted;
    for (int attempt = 0; attempt < 4000; ++attempt) {
      const std::optional node = forger.attempt();
      if (!node) continue;
      ++accepted[node->claim];
      ASSERT_TRUE(claim_holds(geometry, *node))
          << static_cast<char>(node->claim) << ' ' << node->free << ' ' << node->rival << ' '
          << node->own;
    }
    EXPECT_EQ(accepted.size(), 3);
  }
}

struct Forged {
  std::string_view position;
  char value;
  std::vector<std::pair<ClaimNode, std::vector<Step>>> nodes;
  std::vector<Step> steps;
  std::string_view reason;
};

TEST(Forgery, EachRuleStopsItsOwnKind) {
  const Step run{.is_run = true};
  const ClaimNode corner{.claim = Claim::block, .free = 0b110, .rival = 0b001};
  const Step top{.pairs = {0b110}};
  const std::vector<Forged> forgeries{
      {".........", 'D', {}, {{}}, "left open"},
      {".........", 'D', {}, {{.reply = 4}}, "out of turn"},
      {".........", 'D', {}, {{.pairs = {0b011, 0b110}}}, "used twice"},
      {".........", 'D', {}, {{.child = {1}}}, "no earlier node"},
      {".........", 'W', {}, {{.reply = 4}}, "claims something else"},
      {".........", 'W', {}, {{.is_run = true, .run = {4, 0}}}, "does not win"},
      {"X........", 'D', {}, {{}}, "number of steps"},
      {"XX.OO....", 'L', {}, {run}, "does not win"},
      {"X..OO...X", 'W', {}, {{.is_run = true, .run = {2}}}, "does not win"},
      {"XXXOO....", 'W', {}, {}, "another result"},
      {"XXX...OOO", 'L', {}, {}, "no game leads"},
      {".........", 'D', {{{.free = 0b100, .rival = 0b011}, {{.reply = 2}}}}, {}, "wins at once"},
      {".........", 'D', {{corner, {top}}}, {}, "no move"},
      {".........", 'D', {{{.claim = Claim::win}, {}}}, {}, "no move"},
      {".........", 'D', {{{.free = 0b111, .rival = 0b001}, {}}}, {}, "used twice"},
      {".........", 'D', {{{.free = 0b001'001'111}, {{.reply = 0}}}}, {}, "not answered"},
      {".........",
       'D',
       {{{.claim = Claim::hold, .free = 0b11}, {{}}}, {{.free = 0b111}, {{.child = {1}}}}},
       {},
       "claims something else"},
      {".........",
       'W',
       {{{.claim = Claim::win, .free = 0b001'000'100, .own = 0b1'011}, {run}}},
       {{.reply = 0, .child = {1}}},
       "never made"},
  };
  for (const auto& [position, value, nodes, steps, reason] : forgeries) {
    std::string bytes;
    Writer writer(Geometry(), {model::position(position)},
                  [&](std::string_view more) { bytes += more; });
    for (const auto& [node, its_steps] : nodes) writer.add(node, its_steps);
    writer.conclude(value, steps);
    const ProofFlaw flaw = checked(bytes).flaw.value_or(ProofFlaw{});
    EXPECT_THAT(flaw.reason, testing::HasSubstr(reason));
    EXPECT_FALSE(flaw.is_unreadable) << reason;
  }
}

}  // namespace
}  // namespace noughts::certificate
