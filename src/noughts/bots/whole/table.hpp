#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "noughts/analysis/check.hpp"
#include "noughts/analysis/summary.hpp"
#include "noughts/bots/whole/allowance.hpp"

/// Programs that are played through their own interface, on 3x3. Here a cell is numbered as the
/// program draws it, and "we" are its user.
namespace noughts {

/// What a program did at its start, or after a move of ours.
struct Turn {
  enum class Course : std::uint8_t {
    normal,
    /// It stopped the game, after any reply, though the rules do not.
    ended_early,
    /// It had done so already, and so did not take our move.
    had_ended,
    faulty,
    /// What it did could not be made out.
    unread
  };

  Course course = Course::normal;
  std::optional<Cell> reply = {};
  /// The reply is inferred: it stopped without showing the move that wins or fills the board.
  bool is_inferred = false;
  /// The game is over by the rules, but not for the program.
  bool plays_on = false;
  /// Whether it may have drawn a random number.
  bool has_drawn = true;
  /// The source of chance that it drew on in this turn, such as `rand` or `the clock`. Empty if
  /// there was none. Seeding a generator and sleeping are no draws.
  std::string drew_on = {};
  /// Whether all that it drew came from a seed that is the same in every run.
  bool has_fixed_seed = false;
  /// The time that the program was charged for this turn, if the table measures that.
  std::optional<Seconds> took = {};
  /// If it is faulty. If it is unread, the message says why.
  Fault fault = {};
  /// Its words, without their numbers.
  std::vector<std::string> remarks = {};

  static Turn with(Course course, std::string why = {}, Fault::Kind kind = {}) {
    return {.course = course, .fault = {kind, std::move(why)}};
  }
};

inline Error why_unread(const Turn& turn, const SideCheck::Exhibit& exhibit) {
  return {.message = turn.fault.message + ", when you " + steps_in_words(exhibit),
          .remedy = exhibit.clicks ? Error::Remedy::cells : Error::Remedy::dialogue,
          .said = exhibit.screen};
}

/// Fresh chance for one move.
struct Dice {
  /// 0 leaves it to the seed of the run.
  std::uint64_t salt = 0;
  /// Also reseed the program's own generator, which a game that was taken back would repeat. A
  /// table leaves alone a generator whose seed is fixed.
  bool stirs = false;
};

/// Puts a few of the numbers that a program draws in one turn near an end of their range, which
/// brings out what it does only once in hundreds of turns. All other draws stay random, so a loop
/// that draws until it is content still ends.
struct Bias {
  /// How many draws are biased, after how many that are left alone.
  std::uint8_t draws = 0;
  std::uint8_t after = 0;
  bool is_high = false;
};

/// A seat opposite one setup of a program. Our own trouble is thrown as a Failure.
class Table {
 public:
  virtual ~Table() = default;

  /// Starts a fresh run, with as much of its chance as can be pinned by `seed`. The reply is its
  /// opening, if it moves first. With `keeps` it may save time by keeping things of earlier runs
  /// and moves, and only then may moves be taken back.
  virtual Turn begin(std::uint64_t seed, bool keeps) = 0;
  /// Requires a free cell, and a last turn that was normal and left the game unfinished.
  virtual Turn play(Cell cell, Dice dice) = 0;
  /// Applies to the next `begin` or `play` alone, and never to a generator whose seed is fixed.
  virtual void bias_next_turn(Bias /*bias*/) {}
  /// Returns to where we had made so many moves, if it can do that without a new run.
  virtual bool take_back(std::size_t moves) = 0;

  /// How a user gets to here, and what they then see.
  [[nodiscard]] virtual SideCheck::Exhibit exhibit() const = 0;
  /// How that looks, as a PNG file in base 64, if it can tell. Only `begin` may follow.
  virtual std::string picture() { return ""; }
  /// The mark that it draws for us in this game, if that is known.
  [[nodiscard]] virtual std::string our_mark() const = 0;
  /// Whether its chance is new in each run, even where it comes from the time of day.
  [[nodiscard]] virtual bool controls_the_clock() const { return true; }
  /// Why a draw in this run might go unseen, as a clause. Empty if every draw is watched.
  [[nodiscard]] virtual std::string why_unwatched() const { return ""; }
};

using TableMaker = std::function<std::unique_ptr<Table>(const Allowance&)>;

/// What a program's text says of its use of chance.
enum class Chance : std::uint8_t {
  none,
  /// It seeds its generator in the same way in every run, or not at all.
  fixed,
  /// It uses only generators that Dice can stir.
  stirred,
  /// Or it is unknown. Only a fresh run is sure to have fresh chance.
  by_run
};

}  // namespace noughts
