#include "noughts/search/ultimate/playout.hpp"

#include "noughts/search/hot.hpp"

namespace noughts::ultimate {
namespace {

// The members of each set, in order.
constexpr auto spots_of = [] {
  std::array<std::array<std::uint8_t, 9>, all_nine + 1> table{};
  for (Cells set = 0; set <= all_nine; ++set) {
    std::size_t size = 0;
    for (const int spot : EachCell(set)) table[set][size++] = spot;
  }
  return table;
}();

// Byte N of a word of running totals counts the moves in small boards 0 to N. This is what a move
// in each board adds to it.
constexpr auto counted_from = [] {
  std::array<std::uint64_t, 9> table{};
  for (std::size_t board = 0; board < 8; ++board) table[board] = 0x0101010101010101U << (8 * board);
  return table;
}();

// A linear congruential generator with Knuth's constants, which needs one register where Rng needs
// four. It is seeded anew for each game, and only its top bits are used. It rounds, which is unfair
// by less than one part in 10^17.
class QuickRng {
 public:
  explicit QuickRng(Rng& rng) : state_(rng.next()) {}

  unsigned below(unsigned bound) {
    state_ = (state_ * 6364136223846793005U) + 1442695040888963407U;
    return static_cast<unsigned>((__uint128_t{state_} * bound) >> 64U);
  }

 private:
  std::uint64_t state_;
};

struct SmallBoard {
  std::array<Nine, 2> marks;
  Nine free;
  // The number of legal moves here, which is 0 once the board is won.
  std::uint8_t moves;
  // The spot of the next move in this board. It is chosen ahead, so that no move waits for the
  // generator.
  std::uint8_t next;
};

template <bool Records>
Status play_to_the_end(const Ultimate& rules, const Position& position, Rng& rng,
                       GameRecord* record) {
  QuickRng quick_rng(rng);
  std::array<SmallBoard, 10> smalls;
  smalls[Position::anywhere].moves = 0;
  std::uint64_t totals = 0;
  unsigned moves = 0;
  for (int board = 0; board < 9; ++board) {
    SmallBoard& small = smalls[board];
    small.marks = {position.marks()[0][board], position.marks()[1][board]};
    small.free = contains(position.open_boards(), board) ? position.free(board) : 0;
    small.moves = count(small.free);
    small.next = spots_of[small.free][quick_rng.below(small.moves)];
    totals += small.moves * counted_from[board];
    moves += small.moves;
  }
  auto side = static_cast<unsigned>(position.to_move());
  unsigned own_boards = position.boards_of(position.to_move());
  unsigned other_boards = position.boards_of(other(position.to_move()));
  for (unsigned board = position.target();; side ^= 1U) {
    if (smalls[board].moves == 0) {
      if (moves == 0) break;
      // A byte keeps its top bit if its total is beyond the move that is drawn.
      constexpr std::uint64_t top_bits = 0x8080808080808080U;
      const std::uint64_t drawn = (quick_rng.below(moves) + 1) * counted_from[0];
      board = 8 - count(((totals | top_bits) - drawn) & top_bits);
    }
    SmallBoard& small = smalls[board];
    const unsigned spot = small.next;
    const unsigned others = small.moves - 1;
    small.next = spots_of[small.free ^= 1U << spot][quick_rng.below(others)];
    if constexpr (Records) record->add(cell_at({static_cast<int>(board), static_cast<int>(spot)}));
    // Without a branch, which would be mispredicted for every board that is won.
    const unsigned won = line_table[small.marks[side] |= 1U << spot] >> 9U;
    const unsigned closed = others & (0 - won);
    small.moves = others - closed;
    totals -= (1 + closed) * counted_from[board];
    moves -= 1 + closed;
    own_boards |= won << board;
    if (has_line(own_boards)) return won_by(static_cast<Mark>(side));
    std::swap(own_boards, other_boards);
    board = spot;
  }
  return side == 0 ? rules.result_without_line(own_boards, other_boards)
                   : rules.result_without_line(other_boards, own_boards);
}

}  // namespace

NOUGHTS_HOT Status play_out(const Ultimate& rules, const Position& position, Rng& rng,
                            GameRecord* record) {
  const Status status = record == nullptr ? play_to_the_end<false>(rules, position, rng, record)
                                          : play_to_the_end<true>(rules, position, rng, record);
  if (record != nullptr) record->set_status(status);
  return status;
}

}  // namespace noughts::ultimate
