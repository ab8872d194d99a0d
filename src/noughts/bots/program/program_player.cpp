#include "noughts/bots/program/program_player.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/analysis/summary.hpp"
#include "noughts/bots/program/broken_driver.hpp"
#include "noughts/bots/program/levels.hpp"
#include "noughts/bots/program/setup_order.hpp"

namespace noughts {
namespace {

// A program that picks its side at random is restarted until it picks the one that is wanted.
constexpr int most_starts = 40;

// The side that the program plays, given its turn at the start. A fault there counts for X.
Mark side_after(const Turn& opening) {
  return opening.reply || opening.kind == Turn::Kind::faulty ? Mark::x : Mark::o;
}

class WholeProgramPlayer final : public Player {
 public:
  explicit WholeProgramPlayer(std::shared_ptr<PlayableProgram> program)
      : program_(std::move(program)) {}

  [[nodiscard]] Depends move_depends() const override { return Depends::on_game; }
  bool get_ready() override { return false; }
  void on_new_game(Mark /*own*/) override { played_.reset(); }

  OrFault<Cell> move(const Game& game, Rng& rng) override {
    const Result<OrFault<Cell>> cell = attempt([&] { return reply_to(game, rng); });
    if (!cell && cell.error().cause == Error::Cause::interruption)
      return fault(Fault::Kind::timeout, "was interrupted");
    return require(cell);
  }

 private:
  OrFault<Cell> reply_to(const Game& game, Rng& rng) {
    const Mark side = game.position().to_move();
    if (!program_->drivers().contains(side))
      refuse(fmt::format("the program never moves {}", side == Mark::x ? "first" : "second"));
    std::unique_ptr<Driver>& driver = drivers_[side];
    if (!driver) driver = program_->drivers().at(side)(program_->budget());
    const std::span moves = game.record().moves();
    std::size_t ply = played_.value_or(0);
    if (!played_) {
      last_ = start(*driver, side, rng);
      ply = side == Mark::x ? 1 : 0;
    }
    played_.reset();
    for (; ply < moves.size() && last_.kind == Turn::Kind::normal; ply += 2) {
      if (ply > 0 && last_.reply != moves[ply - 1])
        refuse("a whole program can only carry on a game in which it chose its own moves");
      last_ = driver->play(moves[ply], {});
    }
    if (last_.reply && last_.kind != Turn::Kind::faulty && ply > moves.size()) {
      played_ = ply;
      return *last_.reply;
    }
    return tl::unexpected(fault_of(last_, driver->exhibit()));
  }

  static Turn start(Driver& driver, Mark side, Rng& rng) {
    for (int starts = 0; starts < most_starts; ++starts) {
      Turn opening = driver.begin(rng.next(), true);
      if (opening.kind == Turn::Kind::faulty ||
          (opening.kind == Turn::Kind::normal && side_after(opening) == side)) {
        return opening;
      }
    }
    refuse(fmt::format("the program would not play {} in {} runs", letter(side), most_starts));
  }

  static Fault fault_of(const Turn& turn, const SideCheck::Exhibit& exhibit) {
    if (turn.kind == Turn::Kind::unread) throw Failure(why_unread(turn, exhibit));
    Fault found = turn.kind == Turn::Kind::faulty
                      ? turn.fault
                      : Fault{Fault::Kind::illegal_move, "ended the game before it was over"};
    if (found.said.empty()) found.said = exhibit.screen;
    return found;
  }

  std::shared_ptr<PlayableProgram> program_;
  std::map<Mark, std::unique_ptr<Driver>> drivers_;
  // How many moves of the present game the driver has seen. Empty if it must start a new run.
  std::optional<std::size_t> played_;
  Turn last_;
};

// Starts the setup once, or up to ten times if it uses randomness and so may change sides.
std::vector<Mark> sides_played_in(const ProgramSetup& setup, const WholeProgram& program,
                                  Rng& rng) {
  const std::unique_ptr<Driver> driver = setup.make_driver(program.budget);
  std::vector<Mark> sides;
  Draws draws;
  for (int runs = 0; runs < (draws.use() == RngUse::none ? 1 : 10) && sides.size() < 2; ++runs) {
    const Turn opening = driver->begin(rng.next(), false);
    draws.add(opening.draws);
    const Mark side = side_after(opening);
    if (std::ranges::count(sides, side) == 0) sides.push_back(side);
  }
  return sides;
}

DriversBySide strongest_drivers(const WholeProgram& program, std::uint64_t seed) {
  if (program.why_no_computer) throw Failure(*program.why_no_computer);
  if (program.broken) {
    const DriverMaker make_driver = broken_driver(*program.broken);
    return {{Mark::x, make_driver}, {Mark::o, make_driver}};
  }
  DriversBySide drivers;
  Rng rng(seed);
  bool has_a_choice = false;
  for (const ProgramSetup& setup : program.setups) {
    if (!setup.make_driver || is_outranked(setup, program.setups)) continue;
    for (const Mark side : sides_played_in(setup, program, rng))
      has_a_choice = !drivers.try_emplace(side, setup.make_driver).second || has_a_choice;
  }
  if (!drivers.empty() && !has_a_choice) return drivers;

  ProgramCheck found = check_program(program, {.seed = seed, .drivers = 2, .samples = false});
  if (found.reason) throw Failure(*found.reason);
  return std::move(found.drivers);
}

}  // namespace

const DriversBySide& PlayableProgram::drivers() {
  const std::scoped_lock lock(mutex_);
  if (!drivers_) drivers_ = strongest_drivers(program_, seed_);
  return *drivers_;
}

std::unique_ptr<Player> make_program_player(std::shared_ptr<PlayableProgram> program) {
  return std::make_unique<WholeProgramPlayer>(std::move(program));
}

}  // namespace noughts
