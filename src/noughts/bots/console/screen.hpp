#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "noughts/bots/draws.hpp"
#include "noughts/bots/program/prose.hpp"
#include "noughts/game/deadline.hpp"

/// All that is learnt of a console program is learnt from these, and never from its process.
namespace noughts::console {

/// Lines to type, each without its end.
using Keys = std::vector<std::string>;

/// What a program showed between one input and its next rest.
struct Screen {
  enum class State : std::uint8_t {
    waiting,
    ended,
    crashed,
    hung,
    /// It stopped for want of something here, such as a module.
    unsupported
  };

  /// None is blank. They include what it drew and then cleared away.
  Lines lines = {};
  State state = State::waiting;
  /// Unless it waits: `exited with code 1`, and the like.
  std::string ending = {};
  /// Whether it takes each key as it is pressed.
  bool takes_single_keys = false;
  /// Whether it has hung without printing on.
  bool is_silent = false;
  /// Why it is unsupported, as a clause, where its own words do not tell.
  std::string cause = {};

  [[nodiscard]] bool waits() const { return state == State::waiting; }
  [[nodiscard]] bool has_failed() const { return state == State::crashed || state == State::hung; }
};

/// One run from its start.
struct Transcript {
  Keys keys = {};
  /// The first is from before any key.
  std::vector<Screen> screens = {};

  [[nodiscard]] const Screen& last() const { return screens.back(); }
  /// The lines of all its screens from number `first` on.
  [[nodiscard]] Lines lines_from(std::size_t first) const {
    Lines lines;
    for (; first < screens.size(); ++first)
      lines.insert(lines.end(), screens[first].lines.begin(), screens[first].lines.end());
    return lines;
  }
};

/// How long to wait for a line's effect.
enum class Patience : std::uint8_t {
  full,
  /// For a line that the program may well choke on, or that leaves it nothing to think about.
  brief
};

class Console {
 public:
  virtual ~Console() = default;

  /// Makes it a run in which just these lines were typed, or as many as the program waited for.
  /// Where they continue the present run, it is that run which goes on.
  virtual void go_to(const Keys& keys, Patience patience) = 0;
  [[nodiscard]] virtual const Transcript& transcript() const = 0;
  /// What the present run has drawn on.
  [[nodiscard]] virtual Draws draws() const { return {}; }
  /// All that the program has been charged, in all its runs.
  [[nodiscard]] virtual Seconds time_spent() const { return Seconds(0); }
  /// Gives a test of whether a game is over, by the lines that the last key has brought so far. It
  /// may be empty. What a program does after that is neither waited for nor taken for a draw.
  virtual void set_end_test(const std::function<bool(const Lines&)>& /*test*/) {}

  const Screen& type(const std::string& line, Patience patience = Patience::full) {
    Keys keys = transcript().keys;
    keys.push_back(line);
    go_to(keys, patience);
    return transcript().last();
  }
};

}  // namespace noughts::console
