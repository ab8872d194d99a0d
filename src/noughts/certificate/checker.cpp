// To be read beside docs/reference/certificates.md, whose words it uses.
#include "noughts/certificate/checker.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <deque>
#include <exception>
#include <vector>

#include "noughts/certificate/format.hpp"

namespace noughts::certificate {
namespace {

using Mask = std::uint64_t;
using Sets = std::vector<Mask>;

constexpr bool within(Mask part, Mask whole) { return (part & ~whole) == 0; }
constexpr Mask first_of(Mask cells) { return cells & -cells; }

struct Rejection : std::exception {
  Rejection(bool unreadable, const char* why) : is_unreadable(unreadable), reason(why) {}
  bool is_unreadable;
  const char* reason;
};

void expect(bool keeps_to_format, const char* otherwise) {
  if (!keeps_to_format) throw Rejection(true, otherwise);
}

void need(bool is_true, const char* otherwise) {
  if (!is_true) throw Rejection(false, otherwise);
}

struct ClaimedGame {
  Claim claim = Claim::block;
  Mask free = 0;
  Mask rival = 0;
  Mask own = 0;
};

bool holds_one_of(Mask set, const Sets& parts) {
  return std::ranges::any_of(parts, [&](Mask part) { return within(part, set); });
}

// A set that holds another is never complete before it.
Sets minimal(Sets sets) {
  std::ranges::sort(sets);  // a set then comes after all those within it
  Sets kept;
  for (const Mask set : sets) {
    if (!holds_one_of(set, kept)) kept.push_back(set);
  }
  return kept;
}

// The cells that would complete a set for a side that has the cells `held`, and whose opponent has
// the cells `blocked`.
Mask winning_cells(const Sets& sets, Mask held, Mask blocked) {
  Mask cells = 0;
  for (const Mask set : sets) {
    if ((set & blocked) == 0 && std::has_single_bit(set & ~held)) cells |= set & ~held;
  }
  return cells;
}

class ProofChecker {
 public:
  explicit ProofChecker(std::streambuf& file) : file_(file) {}

  ProofCheck run(const std::function<void(std::uint64_t)>& on_progress) {
    try {
      read_header();
      for (int tag = 0; (tag = begin_record()) != conclusion_tag;) {
        check_node(tag);
        if (on_progress) on_progress(offset_);
      }
      result_.value = check_conclusion();
    } catch (const Rejection& rejection) {
      place_.is_unreadable = rejection.is_unreadable;
      place_.reason = rejection.reason;
      result_.flaw = place_;
    }
    result_.nodes = nodes_.size() - 1;
    return result_;
  }

 private:
  // Reading.

  int byte() {
    const int value = file_.sbumpc();
    expect(value != std::streambuf::traits_type::eof(), "it is cut short");
    ++offset_;
    return value;
  }

  std::uint64_t number(int size) {
    std::uint64_t value = 0;
    for (int place = 0; place < size; ++place)
      value |= static_cast<std::uint64_t>(byte()) << (8 * place);
    return value;
  }

  [[nodiscard]] Mask cell(int index) const {
    expect(index < std::popcount(board_), "a cell is off the board");
    return Mask{1} << index;
  }

  Mask cells() {
    const Mask mask = number(8);
    expect(within(mask, board_), "a cell is off the board");
    return mask;
  }

  int begin_record() {
    place_ = {.reason = {}, .offset = offset_, .node = nodes_.size()};
    return byte();
  }

  void read_header() {
    for (const char symbol : signature) expect(file_.sbumpc() == symbol, "it is not a certificate");
    offset_ = signature.size();
    expect(byte() == version && byte() == '\n',
           "it is of a version that this release does not know");
    auto& [width, height, length, x, o, mover] = result_.header;
    width = byte();
    height = byte();
    length = byte();
    expect(width * height >= 1 && width * height <= 64, "a board has 1 to 64 cells");
    expect(length >= 1 && length <= std::max(width, height), "no line fits on its board");
    board_ = ~Mask{0} >> (64 - (width * height));
    x = cells();
    o = cells();
    mover = static_cast<char>(byte());
    expect(mover == 'X' || mover == 'O', "the side to move is not X or O");
    for (int start = 0; start < width * height; ++start) {
      for (const auto [down, across] : {std::array{0, 1}, {1, 0}, {1, 1}, {1, -1}}) {
        const int last_row = (start / width) + (down * (length - 1));
        const int last_column = (start % width) + (across * (length - 1));
        if (last_row >= height || last_column < 0 || last_column >= width) continue;
        Mask& line = lines_.emplace_back();
        for (int step = 0; step < length; ++step)
          line |= cell(start + (step * ((down * width) + across)));
      }
    }
  }

  // The board.

  [[nodiscard]] Mask image(Mask mask, int symmetry) const {
    if (symmetry == 0) return mask;
    const int width = result_.header.width;
    const int height = result_.header.height;
    expect(symmetry < (width == height ? 8 : 4), "the board has no such symmetry");
    Mask mapped = 0;
    for (; mask != 0; mask &= mask - 1) {
      int row = std::countr_zero(mask) / width;
      int column = std::countr_zero(mask) % width;
      if ((symmetry & 2) != 0) row = height - 1 - row;
      if ((symmetry & 1) != 0) column = width - 1 - column;
      mapped |= cell((symmetry & 4) != 0 ? (column * width) + row : (row * width) + column);
    }
    return mapped;
  }

  [[nodiscard]] Sets sets_of(Mask marks, Mask free) const {
    Sets sets;
    sets.reserve(lines_.size());
    for (const Mask line : lines_) {
      if (within(line, marks | free)) sets.push_back(line & free);
    }
    return sets;
  }

  // The logic.

  void take_up(const ClaimedGame& game) {
    game_ = game;
    rival_sets_ = minimal(sets_of(game.rival, game.free));
    own_sets_ = game.claim == Claim::block ? Sets() : minimal(sets_of(game.own, game.free));
  }

  void check_node(int tag) {
    const auto claim = static_cast<Claim>(tag);
    expect(claim == Claim::block || claim == Claim::hold || claim == Claim::win,
           "a record is of no known kind");
    expect(nodes_.size() <= most_nodes, "it has too many nodes");
    const ClaimedGame game{.claim = claim,
                           .free = cells(),
                           .rival = cells(),
                           .own = claim == Claim::block ? 0 : cells()};
    need((game.free & game.rival) == 0 && (game.own & (game.free | game.rival)) == 0,
         "a cell is used twice");
    take_up(game);
    for (const Mask set : rival_sets_) need(std::popcount(set) > 1, "the rival wins at once");
    for (const Mask set : own_sets_) need(set != 0, "the game is over");

    Mask answered = 0;
    for (int steps = byte(); steps > 0; --steps) {
      ++place_.step;
      if (!is_run()) {
        answered |= check_reply(true);
        continue;
      }
      const Sets moves = read_run();
      for (Mask open = game.free & ~answered; open != 0; open &= open - 1) {
        if (run_wins(moves, first_of(open))) answered |= first_of(open);
      }
    }
    place_.step = 0;
    need(answered != 0, "no move of the rival's is answered");
    for (Mask open = game.free & ~answered; open != 0; open &= open - 1)
      need(is_outdone(first_of(open), answered), "a move of the rival's is not answered");
    nodes_.push_back(game);
  }

  // Whether one of `others` lies in every set that `move` does, and so is at least as good a move.
  [[nodiscard]] bool is_outdone(Mask move, Mask others) const {
    for (const Sets* sets : {&rival_sets_, &own_sets_}) {
      for (const Mask set : *sets) others &= (set & move) != 0 ? set : board_;
    }
    return others != 0;
  }

  bool is_run() {
    const int tag = byte();
    expect(tag == run_tag || tag == reply_tag, "a step is of no known kind");
    return tag == run_tag;
  }

  Sets read_run() {
    Sets moves(byte());
    for (Mask& move : moves) move = cell(byte());
    return moves;
  }

  // Whether the owner, who is to move, wins by playing `moves` after the rival has taken `lost`.
  [[nodiscard]] bool run_wins(const Sets& moves, Mask lost) const {
    Mask taken = 0;
    for (const Mask move : moves) {
      if (winning_cells(own_sets_, taken, lost) != 0) return true;
      if (!within(move, game_.free & ~taken & ~lost)) return false;
      taken |= move;
      const Mask threats = winning_cells(own_sets_, taken, lost);
      if (threats == 0 || winning_cells(rival_sets_, lost, taken) != 0) return false;
      lost |= first_of(threats);
    }
    return winning_cells(own_sets_, taken, lost) != 0;
  }

  // Reads and checks one reply. Returns the rival's moves that it answers.
  Mask check_reply(bool may_move) {
    const int index = byte();
    const Mask reply = index == pass ? 0 : cell(index);
    need(may_move || reply == 0, "it moves out of turn");
    Mask zone = 0;
    const auto reserve = [&](Mask wanted) {
      need(within(wanted, game_.free & ~zone), "a cell is not free, or is used twice");
      zone |= wanted;
      return wanted;
    };
    reserve(reply);
    Sets pairs(byte());
    for (Mask& pair : pairs) {
      pair = reserve(cell(byte()));
      pair |= reserve(cell(byte()));
    }
    const std::uint64_t earlier = number(4);
    const int symmetry = byte();
    expect(symmetry < 8, "the board has no such symmetry");
    need(earlier < nodes_.size(), "its child is no earlier node");
    const ClaimedGame& child = nodes_[earlier];
    need(game_.claim == Claim::hold || child.claim == game_.claim,
         "its child claims something else");
    need(within(image(child.own, symmetry), game_.own | reply),
         "its child has marks that were never made");
    const Mask child_free = reserve(image(child.free, symmetry));
    const Sets child_sets = sets_of(image(child.rival, symmetry), child_free);
    for (const Mask set : rival_sets_) {
      need((set & reply) != 0 || holds_one_of(set, pairs) || holds_one_of(set, child_sets),
           "a line of the rival's is left open");
    }
    return with_loose_pairs(game_.free & ~zone, pairs, reply);
  }

  // A pair is loose if it could move on to a spare cell, and then its own cells are spare too.
  [[nodiscard]] Mask with_loose_pairs(Mask spare, const Sets& pairs, Mask reply) const {
    Sets rooms(pairs.size(), board_);
    for (const Mask set : rival_sets_) {
      if ((set & reply) != 0) continue;
      for (std::size_t pair = 0; pair < pairs.size(); ++pair)
        rooms[pair] &= within(pairs[pair], set) ? set : board_;
    }
    for (Mask before = 0; spare != before;) {
      before = spare;
      for (std::size_t pair = 0; pair < pairs.size(); ++pair)
        spare |= (rooms[pair] & spare) != 0 ? pairs[pair] : 0;
    }
    return spare;
  }

  void check_root(const ClaimedGame& game, bool owner_moves) {
    ++place_.step;
    take_up(game);
    if (is_run()) {
      need(run_wins(read_run(), 0) && owner_moves, "its run does not win");
    } else {
      check_reply(owner_moves);
    }
  }

  char check_conclusion() {
    place_.node = 0;
    const char value = static_cast<char>(byte());
    expect(value == 'W' || value == 'D' || value == 'L', "the value is not W, D or L");
    const int steps = byte();
    const ProofHeader& header = result_.header;
    const Mask mover = header.mover == 'X' ? header.x : header.o;
    const Mask waiter = header.mover == 'X' ? header.o : header.x;
    const Mask free = board_ & ~mover & ~waiter;
    const int lead = std::popcount(waiter) - std::popcount(mover);
    need((mover & waiter) == 0 && (lead == 0 || lead == 1) && !holds_one_of(mover, lines_),
         "no game leads to its position");

    const bool is_lost = holds_one_of(waiter, lines_);
    if (is_lost || free == 0) {
      need(steps == 0 && value == (is_lost ? 'L' : 'D'), "the game is over, with another result");
    } else {
      // On the empty board the second player cannot win, or the first could steal its strategy.
      const bool needs_both = value == 'D' && free != board_;
      need(steps == (needs_both ? 2 : 1), "it has the wrong number of steps");
      const Claim claim = value == 'D' ? Claim::hold : Claim::win;
      if (value != 'W')
        check_root({.claim = claim, .free = free, .rival = mover, .own = waiter}, false);
      if (value == 'W' || needs_both)
        check_root({.claim = claim, .free = free, .rival = waiter, .own = mover}, true);
    }
    expect(file_.sgetc() == std::streambuf::traits_type::eof(), "it goes on after its conclusion");
    return value;
  }

  std::streambuf& file_;
  std::uint64_t offset_ = 0;
  ProofFlaw place_;
  ProofCheck result_;
  Mask board_ = 0;
  Sets lines_;
  std::deque<ClaimedGame> nodes_{ClaimedGame{}};
  // These describe the record that is being checked.
  ClaimedGame game_;
  Sets rival_sets_;
  Sets own_sets_;
};

}  // namespace

ProofCheck check(std::streambuf& file, const std::function<void(std::uint64_t)>& on_progress) {
  return ProofChecker(file).run(on_progress);
}

}  // namespace noughts::certificate
