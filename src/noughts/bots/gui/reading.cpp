#include "noughts/bots/gui/reading.hpp"

#include "noughts/game/geometry.hpp"

namespace noughts::gui {
namespace {

const Geometry& classic_board() {
  static const Geometry board;
  return board;
}

// The end of a game may restyle any cell, so then a hint of the right move is enough.
Cells replies_in(const Looks& looks, const MarkClassifier& legend, const Situation& situation,
                 Cells changed) {
  const int mark = 1 - situation.our_mark;
  const Cells sure = legend.showing(looks, mark, MarkClassifier::sure) & situation.free();
  const Cells faint = legend.showing(looks, mark, MarkClassifier::faint) & changed;
  const Cells last = (sure != 0 ? sure : faint) & situation.last_replies();
  if (last != 0 && !several(sure)) return only(lowest(last));
  return sure != 0 || several(changed) ? sure : faint;
}

}  // namespace

Cells Situation::free() const { return classic_board().all() & ~(ours | theirs | only(clicked)); }

bool Situation::is_won() const { return classic_board().has_line(ours | only(clicked)); }

Cells Situation::last_replies() const {
  return several(free()) ? classic_board().winning_cells(theirs, free()) : free();
}

Reading read_frames(const std::vector<std::optional<Looks>>& frames, const MarkClassifier& legend,
                    const Situation& situation) {
  const auto [ours, theirs, clicked, our_mark] = situation;
  Reading reading;
  for (const std::optional<Looks>& frame : frames) {
    reading.is_wiped = !frame;
    reading.has_gaps = false;
    if (!frame) continue;
    const Cells blank = legend.blank(*frame);
    const Cells marked = ours | theirs | (reading.is_taken ? only(clicked) : 0);
    if ((marked & blank) != 0) {
      reading.is_wiped = !several(marked & ~blank);
      reading.has_gaps = !reading.is_wiped;
      continue;
    }
    // The end of a game may be painted all over the board.
    const Cells repainted =
        (ours | only(clicked)) & ~blank & ~legend.showing(*frame, our_mark, MarkClassifier::faint);
    reading.is_wiped = several(repainted) && !situation.is_over();
    if (reading.is_wiped) continue;
    // A winning line may be restyled beyond knowing.
    reading.is_taken = reading.is_taken ||
                       legend.likeness((*frame)[clicked], our_mark) >= MarkClassifier::faint ||
                       (situation.is_over() && !contains(blank, clicked));
    const bool has_ended =
        !several(reading.replies) && (reading.replies & situation.last_replies()) != 0;
    if (has_ended) continue;
    const Cells changed = situation.free() & ~blank;
    reading.replies = replies_in(*frame, legend, situation, changed);
    reading.overwritten =
        legend.showing(*frame, 1 - our_mark, MarkClassifier::sure) & (ours | only(clicked));
    reading.forged = legend.showing(*frame, our_mark, MarkClassifier::sure) & situation.free();
    reading.strange = changed & ~reading.replies;
  }
  return reading;
}

}  // namespace noughts::gui
