#include "noughts/bots/gui/calibration.hpp"

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/game/rng.hpp"

namespace noughts::gui {
namespace {

constexpr std::size_t enough_games = 4;
// Fewer may be one mark that spills over.
constexpr int many_marks = 3;
constexpr Seconds patience_for_a_reply{0.03};

// For each game, the cells to click, of which it may have taken some.
constexpr std::array<std::array<Cell, 5>, 7> openings{{{0, 8, 5, 7, 2},
                                                       {8, 1, 3, 6, 2},
                                                       {4, 6, 2, 1, 5},
                                                       {2, 7, 3, 0, 4},
                                                       {6, 5, 1, 8, 4},
                                                       {1, 3, 8, 7, 4},
                                                       {5, 0, 7, 6, 4}}};

std::optional<Cell> odd_one_of(const Looks& looks) {
  const auto* most = std::ranges::max_element(looks, {}, &CellFeatures::size);
  const auto is_near = [&](const CellFeatures& look) { return look.size() + 2 > most->size(); };
  if (std::ranges::count_if(looks, is_near) > 1) return std::nullopt;
  return static_cast<Cell>(most - looks.begin());
}

// How much of what a cell has gained could be a mark: text, shapes, images or ink, and not just
// a class or a colour.
int marking_gained(const CellFeatures& before, const CellFeatures& after) {
  const auto is_new_marking = [&](const std::string& trait) {
    return !before.contains(trait) &&
           std::ranges::any_of(std::array{"\"", "<", "::", "url(", "src=", "image ", "ink "},
                               [&](const char* start) { return trait.starts_with(start); });
  };
  return static_cast<int>(std::ranges::count_if(after, is_new_marking));
}

// The other cells that seem to have been marked, if ours was.
Cells marked_beside(Cell ours, const Looks& before, const Looks& after) {
  const int own = marking_gained(before[ours], after[ours]);
  Cells cells = 0;
  for (Cell cell = 0; cell < 9 && own > 0; ++cell)
    cells |= 2 * marking_gained(before[cell], after[cell]) >= own ? only(cell) : 0;
  return cells & ~only(ours);
}

class Calibrator {
 public:
  Calibrator(GuiSession& stage, Steps steps, Board board)
      : stage_(stage), steps_(std::move(steps)), board_(std::move(board)) {}

  Trial learn(std::uint64_t seed) {
    using enum Trial::Kind;
    Rng rng(seed);
    std::size_t misses = 0;
    for (const auto& cells : openings) {
      const Trial::Kind kind = begin_game(rng.next(), cells);
      if (kind != game) trial_.kind = std::max(trial_.kind, kind);
      misses += kind == game ? 0 : 1;
      // A computer with a bug may miss a move or two.
      if (kind == broken || is_late_ || games_.size() == enough_games ||
          (games_.empty() && (kind == dead || misses == 3)))
        break;
    }
    if (is_late_) return {.kind = dead};
    if (trial_.kind == broken || games_.size() < 2) return trial_;
    const std::optional legend = MarkClassifier::of(games_);
    trial_.kind = legend ? game : unread;
    if (!legend) return trial_;
    // A first click that only takes a menu or a curtain away.
    std::size_t lost_clicks = 0;
    for (std::size_t number = 0; number < games_.size(); ++number) {
      const std::optional cell = refusals_[number];
      lost_clicks += cell && contains(legend->blank(games_[number].start), *cell) ? 1 : 0;
    }
    if (lost_clicks > 1) return {.kind = dead};
    const int ours = legend->likeness(games_[0].ours[0], 0) > 0 ? 0 : 1;
    trial_.lesson = {
        .steps = steps_,
        .board = board_,
        .legend = *legend,
        .usual_words = words_,
        .moved_first = legend->showing(games_[0].start, 1 - ours, MarkClassifier::sure) != 0,
        .our_mark = legend->name_of(ours)};
    return trial_;
  }

  /// Whether the board changed by itself, as with a late opening.
  [[nodiscard]] bool is_late() const { return is_late_; }

 private:
  struct Exchange {
    bool is_taken = false;
    std::optional<Cell> reply = {};
    Looks after = {};
  };

  [[nodiscard]] Exchange seen(const Looks& before, Cell cell, Cells used) const {
    Exchange exchange{.after = stage_.looks().value_or(before)};
    std::array news = news_between(before, exchange.after);
    exchange.is_taken = news[cell] > 0;
    const int own = news[cell];
    for (const Cell old : EachCell(used | only(cell))) news[old] = 0;
    // A mark may spill into the next cell, or take a highlight from the last move.
    const auto* most = std::ranges::max_element(news);
    if (*most * 5 > own) exchange.reply = static_cast<Cell>(most - news.begin());
    return exchange;
  }

  Exchange exchange(const Looks& before, Cell cell, Cells used) {
    stage_.click(cell);
    stage_.calm();
    const auto is_done = [&] {
      const Exchange now = seen(before, cell, used);
      return !now.is_taken || now.reply;
    };
    if (!is_done()) {
      stage_.wait(is_done, patience_for_a_reply);
      stage_.calm();
    }
    std::ranges::copy(stage_.reel().errors, std::back_inserter(trial_.errors));
    return seen(before, cell, used);
  }

  Trial::Kind note_fault(Trial::Kind kind, const Fault& fault, const std::vector<Cell>& moves) {
    if (kind <= trial_.kind) return kind;
    trial_.fault = fault;
    trial_.may_be_for_two = false;
    trial_.game = Game();
    if (opening_ && std::ranges::count(moves, *opening_) == 0) trial_.game.play_legal(*opening_);
    for (const Cell cell : moves) trial_.game.play_legal(cell);
    return kind;
  }

  void note_errors(Trial::Kind kind, const std::vector<Cell>& moves) {
    const Texts& errors = stage_.reel().errors;
    // On a dead board, the first error is the likeliest cause.
    const bool has_an_earlier = kind == Trial::Kind::dead && !trial_.fault.message.empty();
    if (!errors.empty() && !has_an_earlier)
      note_fault(kind, {Fault::Kind::crash, "threw " + errors.front()}, moves);
  }

  // In any frame since our click, if it has since called the game over and cleared the board.
  [[nodiscard]] bool seems_filled(const Looks& start, Cell ours) const {
    const auto is_filled = [&](const std::optional<Looks>& frame) {
      return frame && count(marked_beside(ours, start, *frame)) >= many_marks;
    };
    const EventLog& reel = stage_.reel();
    const bool was_cleared = stage_.looks() == start && !reel.dialogs.empty();
    return was_cleared ? std::ranges::any_of(reel.frames, is_filled) : is_filled(stage_.looks());
  }

  // A curtain, a hint or a notice that it is thinking may change many cells too. But those go away
  // in time, or the cells still take a click.
  bool is_truly_filled(const Looks& start, Cell ours) {
    stage_.take({});
    const Looks filled = stage_.looks().value_or(start);
    if (!seems_filled(start, ours)) return false;
    bool takes_a_click = false;
    for (const Cell cell : EachCell(marked_beside(ours, start, filled))) {
      takes_a_click =
          takes_a_click || marking_gained(filled[cell], exchange(filled, cell, 0).after[cell]) > 0;
    }
    return !takes_a_click;
  }

  bool takes_the_other_mark(const Looks& start, const Looks& after, Cell first, Cell next) {
    const Exchange second = exchange(after, next, only(first));
    return second.is_taken &&
           without(second.after[next], after[next]) != without(after[first], start[first]);
  }

  Trial::Kind begin_game(std::uint64_t seed, const std::array<Cell, 5>& cells) {
    using enum Trial::Kind;
    opening_.reset();
    stage_.open(seed, steps_);
    stage_.watch(board_);
    if (const std::optional<Fault>& fault = stage_.reel().fault)
      return note_fault(broken, *fault, {});
    const std::optional start = stage_.looks();
    if (!start) return dead;
    // Two computers may be playing, or one that has yet to open.
    stage_.calm();
    is_late_ = stage_.looks() != start;
    if (is_late_) return dead;
    opening_ = odd_one_of(*start);
    std::ranges::copy(stage_.reel().errors, std::back_inserter(trial_.errors));
    note_errors(dead, {});
    return make_first_move(seed, cells, *start);
  }

  Trial::Kind make_first_move(std::uint64_t seed, const std::array<Cell, 5>& cells,
                              const Looks& start) {
    using enum Trial::Kind;
    Cells used = 0;
    for (const Cell cell : std::span(cells).first(2)) {
      const Exchange first = exchange(start, cell, 0);
      const EventLog& reel = stage_.reel();
      used |= only(cell);
      if (reel.fault) return note_fault(broken, *reel.fault, {cell});
      if (may_fill_ && seems_filled(start, cell)) {
        may_fill_ = is_truly_filled(start, cell);
        if (!may_fill_) return begin_game(seed, cells);
        return note_fault(failed, {Fault::Kind::illegal_move, "made more than one move"}, {cell});
      }
      if (!first.is_taken) note_errors(dead, {cell});
      if (!first.is_taken && stage_.looks() != start) break;
      if (!first.is_taken) continue;
      if (!first.reply && reel.errors.empty()) return two_players;
      if (!first.reply) {
        note_errors(failed, {cell});
        trial_.may_be_for_two = takes_the_other_mark(start, first.after, cell, cells.back());
        return failed;
      }
      for (const std::string& words : reel.passing_words) words_.insert(without_numbers(words));
      games_.push_back({start, {first.after[cell]}, {first.after[*first.reply]}, {first.after}});
      refusals_.push_back(cell == cells[0] ? std::nullopt : std::optional(cells[0]));
      return go_on(cell, *first.reply, used, cells);
    }
    stage_.wait([&] { return stage_.looks() != start; }, Seconds(0));
    is_late_ = stage_.looks() != start;
    return dead;
  }

  // A second turn shows which traits are only those of the latest move.
  Trial::Kind go_on(Cell ours, Cell theirs, Cells used, const std::array<Cell, 5>& cells) {
    Glimpse& game = games_.back();
    used |= only(theirs);
    for (const Cell cell : cells) {
      if (contains(used, cell)) continue;
      const Exchange second = exchange(game.boards[0], cell, used);
      if (const std::optional<Fault>& fault = stage_.reel().fault)
        return note_fault(Trial::Kind::broken, *fault, {ours, theirs, cell});
      if (second.after[ours] == game.start[ours]) break;
      if (!second.is_taken) continue;
      // If it opened, it may have won by now, and restyled its marks.
      const Cells pair = only(theirs) | only(second.reply.value_or(theirs));
      const Cells third =
          Geometry().winning_cells(pair, Geometry().all() & ~(pair | only(ours) | only(cell)));
      if (third != 0 && second.after[lowest(third)] != game.boards[0][lowest(third)]) break;
      game.ours.insert(game.ours.end(), {second.after[ours], second.after[cell]});
      game.theirs.push_back(second.after[theirs]);
      if (second.reply) game.theirs.push_back(second.after[*second.reply]);
      game.boards.push_back(second.after);
      break;
    }
    return Trial::Kind::game;
  }

  GuiSession& stage_;
  Steps steps_;
  Board board_;
  Trial trial_;
  std::vector<Glimpse> games_;
  std::set<std::string> words_;
  /// A guess, for want of a legend.
  std::optional<Cell> opening_;
  /// In each game, a cell that took no click.
  std::vector<std::optional<Cell>> refusals_;
  bool is_late_ = false;
  /// Until a board that seemed filled has turned out not to be.
  bool may_fill_ = true;
};

}  // namespace

Trial try_boards(GuiSession& stage, const Steps& steps, const std::vector<Board>& boards,
                 std::uint64_t seed) {
  Trial best;
  for (const Board& board : boards) {
    Calibrator pupil(stage, steps, board);
    Trial trial = pupil.learn(seed);
    if (pupil.is_late()) {
      Steps patient = steps;
      patient.emplace_back();
      trial = Calibrator(stage, patient, board).learn(seed);
    }
    const auto telling = [](const Trial& each) {
      return std::pair(each.kind, !each.fault.message.empty());
    };
    if (telling(trial) > telling(best)) best = std::move(trial);
    if (best.kind >= Trial::Kind::broken) break;
  }
  return best;
}

std::string without_numbers(std::string words) {
  std::erase_if(words, is_digit);
  return words;
}

}  // namespace noughts::gui
