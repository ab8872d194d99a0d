#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "noughts/analysis/check.hpp"
#include "noughts/analysis/summary.hpp"
#include "noughts/bots/draws.hpp"
#include "noughts/bots/program/time_budget.hpp"

/// Programs that are played through their own interface, on 3x3. Here a cell is numbered as the
/// program draws it, and "we" are its user.
namespace noughts {

/// What a program did at its start, or after a move of ours.
struct Turn {
  enum class Kind : std::uint8_t {
    normal,
    /// It stopped the game, after any reply, though the rules do not.
    ended_early,
    /// It had done so already, and so did not take our move.
    had_ended,
    faulty,
    /// What it did could not be made out.
    unread
  };

  Kind kind = Kind::normal;
  std::optional<Cell> reply = {};
  /// The reply is inferred: it stopped without showing the move that wins or fills the board.
  bool is_inferred = false;
  /// The game is over by the rules, but not for the program.
  bool plays_on = false;
  /// What it drew on in this turn. It is enough to tell of each source once in a run. Seeding a
  /// generator and sleeping are no draws, and those after the game's last board may be left out.
  Draws draws = {};
  /// The time that the program was charged for this turn, if the driver measures that.
  std::optional<Seconds> took = {};
  /// If it is faulty. If it is unread, the message says why.
  Fault fault = {};
  /// Its words, without their numbers.
  std::vector<std::string> remarks = {};

  static Turn with(Kind kind, std::string why = {}, Fault::Kind fault_kind = {}) {
    return {.kind = kind, .fault = {fault_kind, std::move(why)}};
  }
  static Turn illegal(std::string what) {
    return with(Kind::faulty, std::move(what), Fault::Kind::illegal_move);
  }
};

inline Error why_unread(const Turn& turn, const SideCheck::Exhibit& exhibit) {
  return {.message = turn.fault.message + ", when you " + steps_in_words(exhibit),
          .remedy = exhibit.clicks ? Error::Remedy::cells : Error::Remedy::dialogue,
          .said = exhibit.screen};
}

/// Fresh chance for one move. A generator whose seed is fixed is neither reseeded nor steered.
struct Entropy {
  /// 0 leaves it to the seed of the run.
  std::uint64_t salt = 0;
  /// Also reseed the program's own generator, which a game that was taken back would repeat.
  bool reseeds = false;
  /// Often make the first draw at each place in the program an extreme of its range, which brings
  /// out what it does only once in hundreds of turns.
  bool steers = false;
};

/// A seat opposite one setup of a program. Our own trouble is thrown as a Failure.
class Driver {
 public:
  virtual ~Driver() = default;

  /// Starts a fresh run, with as much of its chance as can be pinned by `seed`. The reply is its
  /// opening, if it moves first. With `keeps` it may save time by keeping things of earlier runs
  /// and moves, and only then may moves be taken back.
  virtual Turn begin(std::uint64_t seed, bool keeps) = 0;
  /// Requires a free cell, and a last turn that was normal and left the game unfinished.
  virtual Turn play(Cell cell, Entropy entropy) = 0;
  /// Steers the next `begin` alone, as Entropy steer a move.
  virtual void steer_next_start() {}
  /// Returns to where we had made so many moves, if it can do that without a new run.
  virtual bool take_back(std::size_t moves) = 0;

  /// How a user gets to here, and what they then see.
  [[nodiscard]] virtual SideCheck::Exhibit exhibit() const = 0;
  /// How that looks, as a PNG file in base 64, if it can tell. Only `begin` may follow.
  virtual std::string picture() { return ""; }
};

using DriverMaker = std::function<std::unique_ptr<Driver>(const TimeBudget&)>;
using DriversBySide = std::map<Mark, DriverMaker>;

}  // namespace noughts
