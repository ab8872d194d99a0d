#include "noughts/bots/gui/click_outcome.hpp"

namespace noughts::gui {
namespace {

// The free cells that show the program's mark. `changed` has the free cells that are no longer
// blank. A faint likeness is enough if only one cell changed, or if the move ends the game, since
// the winning line is often restyled at once.
Cells replies_in(const BoardFeatures& frame, const MarkClassifier& classifier,
                 const Situation& situation, Cells changed) {
  const int mark = 1 - situation.our_mark;
  const Cells sure = classifier.showing(frame, mark, MarkClassifier::sure) & situation.free();
  const Cells faint = classifier.showing(frame, mark, MarkClassifier::faint) & changed;
  const Cells last = (sure != 0 ? sure : faint) & situation.last_replies();
  if (last != 0 && !several(sure)) return only(lowest(last));
  return sure != 0 || several(changed) ? sure : faint;
}

}  // namespace

ClickOutcome read_frames(const std::vector<std::optional<BoardFeatures>>& frames,
                         const MarkClassifier& classifier, const Situation& situation) {
  const auto [ours, theirs, clicked, our_mark] = situation;
  ClickOutcome outcome;
  for (const std::optional<BoardFeatures>& frame : frames) {
    outcome.is_cleared = !frame;
    outcome.has_gaps = false;
    if (!frame) continue;
    const Cells blank = classifier.blank(*frame);
    const Cells marked = ours | theirs | (outcome.is_taken ? only(clicked) : 0);
    if ((marked & blank) != 0) {
      outcome.is_cleared = !several(marked & ~blank);
      outcome.has_gaps = !outcome.is_cleared;
      continue;
    }
    // If several of our marks have become something else, a message such as `You lose` has been
    // painted over the board.
    const Cells repainted = (ours | only(clicked)) & ~blank &
                            ~classifier.showing(*frame, our_mark, MarkClassifier::faint);
    outcome.is_cleared = several(repainted) && !situation.is_over();
    if (outcome.is_cleared) continue;
    // Our winning line may be restyled beyond recognition, so any change shows that our last click
    // was taken.
    outcome.is_taken = outcome.is_taken ||
                       classifier.likeness((*frame)[clicked], our_mark) >= MarkClassifier::faint ||
                       (situation.is_over() && !contains(blank, clicked));
    // After the reply that ends the game, later frames only decorate the board.
    const bool has_ended =
        !several(outcome.replies) && (outcome.replies & situation.last_replies()) != 0;
    if (has_ended) continue;
    const Cells changed = situation.free() & ~blank;
    outcome.replies = replies_in(*frame, classifier, situation, changed);
    outcome.overwritten =
        classifier.showing(*frame, 1 - our_mark, MarkClassifier::sure) & (ours | only(clicked));
    outcome.forged = classifier.showing(*frame, our_mark, MarkClassifier::sure) & situation.free();
    outcome.unrecognised = changed & ~outcome.replies;
  }
  return outcome;
}

}  // namespace noughts::gui
