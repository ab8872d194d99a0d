#include "noughts/bots/gui/gui_driver.hpp"

#include <algorithm>

#include "noughts/bots/gui/menu.hpp"
#include "noughts/bots/program/judge_turn.hpp"
#include "noughts/bots/program/prose.hpp"
#include "noughts/game/geometry.hpp"
#include "noughts/game/rng.hpp"

namespace noughts::gui {
namespace {

using enum Turn::Kind;

// In real time, for what the clock does not govern.
constexpr Seconds no_patience{0};
constexpr Seconds patience_before_blame{0.3};
// In its own time, in milliseconds. A change that comes sooner after a click is the click's doing.
constexpr double at_once = 250;

// After its closing dialog, a program may think long over the opening of a new game. Once it has
// done that so often, it is stopped at the dialog.
constexpr int enough_slow_endings = 2;
constexpr Seconds slow_ending{1};

}  // namespace

Turn GuiDriver::begin(std::uint64_t seed, bool keeps) {
  keeps_ = false;
  seed_ = seed;
  draws_ = {};
  is_start_steered_ = std::exchange(steers_next_start_, false);
  stage_.open(seed, lesson_.steps, is_to_be_seen_, is_start_steered_);
  stage_.watch(lesson_.board);
  Turn turn = read_opening();
  if (const std::optional<Steps>& interval = lesson_.interval) {
    if (!play_any_game(turn)) return Turn::with(unread, "the game before did not come to its end");
    for (const Control& step : *interval) stage_.take(step);
    turn = read_opening();
  }
  keeps_ = keeps;
  // Most of a start's cost is the browser's or the display's. If only the program's share counted,
  // a walk that is to take seconds would go on for minutes.
  constexpr Seconds cost_of_a_start{0.1};
  turn.took = time_taken() + cost_of_a_start;
  return turn;
}

bool GuiDriver::is_over() const {
  const Geometry board;
  return board.has_line(ours_) || board.has_line(theirs_) || count(ours_ | theirs_) == 9;
}

std::vector<Cell> GuiDriver::sample_replies(int games) {
  const Geometry board;
  std::vector<Cell> replies;
  tries_playing_on_ = false;
  for (int game = 0; game < games; ++game) {
    Rng rng(game);
    Turn turn = begin(rng.next(), false);
    for (Cell cell = game % 9; turn.kind == normal && !is_over(); cell = rng.next() % 9) {
      replies.push_back(turn.reply.value_or(-1));
      const Cells free = board.all() & ~(ours_ | theirs_);
      // Blocking its lines makes the games longer.
      const Cells blocks = board.winning_cells(theirs_, free);
      while (!contains(blocks != 0 ? blocks : free, cell)) cell = (cell + 1) % 9;
      turn = play(cell, {});
    }
    replies.push_back(turn.reply.value_or(-1));
    if (turn.kind == faulty) break;
  }
  return replies;
}

bool GuiDriver::play_any_game(Turn turn) {
  is_in_first_game_ = true;
  while (turn.kind == normal && !is_over()) turn = play(lowest(~(ours_ | theirs_)), {});
  is_in_first_game_ = false;
  return turn.kind == normal;
}

std::optional<Calibration> GuiDriver::second_game(std::uint64_t seed) {
  const auto is_turned_round = [&](const Turn& turn) {
    return turn.kind == normal && turn.reply.has_value() != lesson_.moved_first;
  };
  const Turn first = begin(seed, false);
  if (is_turned_round(first) || !play_any_game(first)) return std::nullopt;
  Steps interval(1);
  stage_.take(interval.back());
  if (read_opening().kind != normal) {
    std::vector controls = stage_.survey("").controls;
    std::erase_if(controls, [](const Control& control) { return control.is_hidden; });
    const std::vector starts = menu_of(controls, {}).starts;
    if (starts.empty()) return std::nullopt;
    stage_.take(interval.emplace_back(starts.front().control));
  }
  if (!is_turned_round(read_opening())) return std::nullopt;
  Calibration second = lesson_;
  second.moved_first = !lesson_.moved_first;
  second.interval = interval;
  return second;
}

Turn GuiDriver::read_opening() {
  kept_.clear();
  entropy_.clear();
  clicks_.clear();
  ours_ = theirs_ = 0;
  our_mark_.reset();
  if (const std::optional<Fault>& fault = stage_.reel().fault) return finish(blame(*fault));
  const std::optional<Looks>& looks = stage_.looks();
  if (!looks || stage_.reel().lacks_a_control)
    return finish(Turn::with(unread, "its board did not come up as it had before"));
  Turn turn;
  for (const int mark : {0, 1}) {
    const Cells cells = lesson_.legend.showing(*looks, mark, MarkClassifier::sure);
    if (cells != lesson_.legend.showing(*looks, mark, MarkClassifier::faint))
      return finish(Turn::with(unread, "its board could not be made out at the start of a game"));
    if (cells == 0) continue;
    if (several(cells) || turn.reply)
      return finish(Turn::with(unread, "its game began with several marks on the board"));
    our_mark_ = 1 - mark;
    turn.reply = lowest(cells);
  }
  return finish(turn);
}

Turn GuiDriver::play(Cell cell, Entropy entropy) {
  const bool has_a_choice = count(ours_ | theirs_) < 8;
  if (keeps_ && has_a_choice && kept_.size() == clicks_.size() && stage_.keep())
    kept_.push_back(theirs_);
  entropy_.push_back(entropy);
  clicks_.push_back(cell);
  const bool ends_the_game = situation().is_over();
  Turn turn = finish(take_turn(entropy));
  if (!is_in_first_game_) turn.took = time_taken();
  if (ends_the_game && turn.took > slow_ending) ++slow_endings_;
  ours_ |= only(cell);
  const Geometry board;
  const bool is_won = board.has_line(ours_) || board.has_line(theirs_);
  if (turn.kind == normal && is_won && !turn.is_inferred && !turn.plays_on && tries_playing_on_ &&
      !is_in_first_game_) {
    stage_.expect_haste();
    turn.plays_on = takes_another_click();
    tries_playing_on_ = !stage_.reel().fault;
    stage_.take_draws();
  }
  return turn;
}

bool GuiDriver::take_back(std::size_t moves) {
  if (moves >= kept_.size() || !stage_.go_back(moves)) return false;
  kept_.resize(moves + 1);
  clicks_.resize(moves);
  entropy_.resize(moves);
  theirs_ = kept_.back();
  ours_ = 0;
  for (const Cell cell : clicks_) ours_ |= only(cell);
  return true;
}

Situation GuiDriver::situation() const {
  const Cell cell = clicks_.back();
  int mark = our_mark_.value_or(0);
  if (const std::optional<Looks>& looks = stage_.looks(); !our_mark_ && looks) {
    mark = lesson_.legend.likeness((*looks)[cell], 1) > lesson_.legend.likeness((*looks)[cell], 0)
               ? 1
               : 0;
  }
  return {ours_ & ~only(cell), theirs_, cell, mark};
}

Reading GuiDriver::reading() const {
  return read_frames(stage_.reel().frames, lesson_.legend, situation());
}

bool GuiDriver::is_complete(const Reading& reading) const {
  const bool may_have_won = (reading.strange & situation().last_replies()) != 0;
  return reading.is_wiped || (reading.overwritten != 0 && reading.is_taken) ||
         (reading.is_taken && (reading.replies != 0 || situation().is_over() || may_have_won));
}

std::string GuiDriver::new_words() const {
  std::string text;
  for (const std::string& words : stage_.reel().passing_words) {
    const std::string shape = without_numbers(words);
    if (is_prose(shape) && !lesson_.usual_words.contains(shape)) text += words + '\n';
  }
  return text;
}

void GuiDriver::follow_click(Seconds patience) {
  // It may flash marks while it thinks.
  for (int round = 0; round < 3; ++round) {
    stage_.wait([&] { return is_complete(reading()); }, patience);
    const Reading first = reading();
    if (first.is_wiped && !first.is_taken) return;
    stage_.calm();
    if (!is_complete(first) || is_complete(reading())) return;
  }
}

Turn GuiDriver::take_turn(Entropy entropy) {
  const auto is_ignored = [&] {
    const Reading seen = reading();
    return !seen.is_taken && !seen.is_wiped && !seen.has_gaps && seen.overwritten == 0;
  };
  stage_.click(clicks_.back(), entropy,
               situation().is_over() && slow_endings_ >= enough_slow_endings);
  follow_click(no_patience);
  // It may have been locked for a while.
  if (is_ignored() && stage_.reel().errors.empty()) {
    stage_.click(clicks_.back(), entropy);
    follow_click(no_patience);
  }
  if (!is_complete(reading()) && !speaks_of_an_end() && !is_ignored())
    follow_click(patience_before_blame);
  if (const std::optional<Fault>& fault = stage_.reel().fault) return blame(*fault);
  if (is_ignored()) return explain_refusal();
  // Colours may go with the players and shapes with the order, in a way that was not seen.
  const CellFeatures look = stage_.looks().value_or(Looks{})[clicks_.back()];
  const auto [least, most] =
      std::minmax({lesson_.legend.likeness(look, 0), lesson_.legend.likeness(look, 1)});
  if (clicks_.size() == 1 && !reading().is_wiped &&
      (most < MarkClassifier::sure || least >= MarkClassifier::faint))
    return Turn::with(unread, "its marks look otherwise in some games");
  our_mark_ = situation().our_mark;
  return judge(reading());
}

Turn GuiDriver::explain_refusal() {
  if (const Texts& errors = stage_.reel().errors; !errors.empty())
    return blame({Fault::Kind::crash, "threw " + errors.front()});
  if (reading().forged != 0 || reading().replies != 0 || clicks_.size() == 1 ||
      takes_another_click())
    return Turn::with(unread, "it took no click on a free cell");
  return Turn::with(had_ended);
}

Turn GuiDriver::judge(const Reading& seen) {
  const Situation now = situation();
  if (seen.is_wiped && !seen.is_taken && stage_.reel().waited > at_once)
    return Turn::with(had_ended);
  const bool has_won = (seen.replies & now.last_replies()) != 0;
  // Our click shows its mark, and yet it has moved elsewhere.
  if (!seen.is_taken && contains(seen.overwritten, now.clicked) &&
      (seen.replies | seen.forged | seen.strange) != 0)
    return Turn::with(unread, "its marks look otherwise in some games");
  const bool has_ended = seen.is_taken && (now.is_over() || has_won);
  if (seen.has_gaps && !has_ended)
    return Turn::with(unread, "some of its marks vanished in the middle of a game");
  const Occupancy game{now.ours | only(now.clicked), now.theirs};
  const Turn judged = judge_turn(game, now.clicked, {seen.replies, seen.overwritten, seen.forged},
                                 Medium::graphics);
  if (judged.kind != normal || game.is_over()) return unless_misere(judged, game, new_words());
  if (!judged.reply) return explain_silence(seen);
  return {.kind = seen.is_wiped && !has_won ? ended_early : normal, .reply = judged.reply};
}

Turn GuiDriver::explain_silence(const Reading& seen) {
  const EventLog& reel = stage_.reel();
  const Cells last = situation().last_replies();
  if (!reel.errors.empty() && !seen.is_wiped && (seen.strange & last) == 0)
    return blame({Fault::Kind::crash, "threw " + reel.errors.front()});
  if (!seen.is_wiped && seen.strange == 0 && !speaks_of_an_end()) {
    // Its move may be on its way from a server that it cannot reach.
    if (const std::optional excuse = stage_.agent().excuse({})) throw Failure(*excuse);
    return Turn::illegal("made no move");
  }
  if (last != 0) {
    const Cells shown = seen.strange & last;
    return {.reply = lowest(shown != 0 ? shown : last), .is_inferred = true};
  }
  if (seen.strange != 0 && !seen.is_wiped && !speaks_of_an_end())
    return Turn::with(unread, "its reply could not be made out");
  return {.kind = ended_early, .remarks = {speaks_of_an_end() ? Texts{} : Texts{""}}};
}

Turn GuiDriver::blame(Fault fault) const {
  if (fault.kind == Fault::Kind::crash) {
    if (const std::optional excuse = stage_.agent().excuse({fault.message})) throw Failure(*excuse);
  }
  return {.kind = faulty, .fault = std::move(fault)};
}

bool GuiDriver::takes_another_click() {
  const Situation last = situation();
  if (last.free() == 0 || !stage_.looks()) return false;
  const Situation next{last.ours | (ours_ & only(last.clicked)), theirs_, lowest(last.free()),
                       last.our_mark};
  stage_.click(next.clicked);
  const Looks looks = stage_.looks().value_or(Looks{});
  const MarkClassifier& legend = lesson_.legend;
  const Cells marked = legend.showing(looks, 0, MarkClassifier::sure) |
                       legend.showing(looks, 1, MarkClassifier::sure);
  return !stage_.reel().frames.empty() && contains(marked, next.clicked) &&
         (legend.blank(looks) & (next.ours | next.theirs)) == 0;
}

bool GuiDriver::comes_after_the_game(const Draw& draw, const Turn& turn) const {
  if (clicks_.empty() || is_in_first_game_) return false;
  const Situation now = situation();
  if (now.is_over()) return true;
  if (!turn.reply || !contains(now.last_replies(), *turn.reply)) return false;
  return !several(now.free()) ||
         read_frames({draw.looks}, lesson_.legend, now).replies == only(*turn.reply);
}

Turn GuiDriver::finish(Turn turn) {
  const EventLog& reel = stage_.reel();
  last_words_ = new_words();
  for (const std::string& words : reel.passing_words) {
    if (words.size() > 2) turn.remarks.push_back(without_numbers(words));
  }
  for (const Draw& draw : stage_.take_draws()) {
    if (!comes_after_the_game(draw, turn)) draws_.add(draw.source);
  }
  turn.draws = draws_;
  if (turn.reply) theirs_ |= only(*turn.reply);
  return turn;
}

Seconds GuiDriver::time_taken() {
  const Seconds before = std::exchange(processor_time_, stage_.agent().processor_time());
  return processor_time_ - before;
}

SideCheck::Exhibit GuiDriver::exhibit() const {
  return {.keys = labels_of(lesson_), .screen = last_words_, .clicks = clicks_};
}

std::string GuiDriver::picture() {
  // The game again, and a lost one only to the moment of its loss, as it may clear the board then.
  const std::vector clicks = clicks_;
  const std::vector entropy = entropy_;
  const Cells theirs = theirs_;
  is_to_be_seen_ = true;
  steers_next_start_ = is_start_steered_;
  Turn turn = begin(seed_, false);
  is_to_be_seen_ = false;
  for (const Cell cell : clicks) {
    if (turn.kind != normal || contains(theirs_, cell)) return "";
    if (!Geometry().has_line(ours_ | only(cell))) {
      turn = play(cell, entropy[clicks_.size()]);
      continue;
    }
    clicks_.push_back(cell);
    stage_.click(cell, {}, true);
    stage_.wait([&] { return is_complete(reading()); }, no_patience);
  }
  return (theirs_ & ~theirs) == 0 ? stage_.agent().screenshot() : "";
}

Texts labels_of(const Calibration& lesson) {
  Texts labels = labels_of(lesson.steps);
  if (!lesson.interval) return labels;
  labels.emplace_back("(play a whole game)");
  std::ranges::copy(labels_of(*lesson.interval), std::back_inserter(labels));
  return labels;
}

Texts labels_of(const Steps& steps) {
  Texts labels;
  for (const Control& step : steps) {
    if (!step.label.empty()) labels.push_back(step.label);
  }
  return labels;
}

}  // namespace noughts::gui
