#include "noughts/bots/console/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cstring>

#include "noughts/base/text.hpp"
#include "noughts/bots/console/dialogue/steering.hpp"
#include "noughts/bots/console/display.hpp"
#include "noughts/bots/console/last_words.hpp"
#include "noughts/bots/console/warden/protocol.hpp"
#include "noughts/game/rng.hpp"

namespace noughts::console {
namespace {

// A program may print its whole search, but not for ever.
constexpr std::size_t most_bytes = 8U << 20U;
constexpr std::size_t most_bytes_in_brief = 64U << 10U;
constexpr Seconds least_wait{2};
// How a program that restarts itself begins what it tells.
constexpr std::string_view news = "\x1b]noughts;";

// The bytes of each key of a line that steers. Empty for any other line.
std::vector<std::string> strokes_of(std::string_view line,
                                    const std::vector<std::string>& outputs) {
  if (!has(line, enter_key) && !has(line, space_key) && !has(line, arrow_keys[1])) return {};
  // As curses does, a program may ask for the arrows in another form.
  const bool has_keypad = std::ranges::any_of(
      outputs, [](const std::string& output) { return has(output, "\x1b[?1h"); });
  std::vector<std::string> strokes;
  for (const std::string_view key : split_characters(line)) {
    std::string& bytes = strokes.emplace_back(key == space_key ? " " : key);
    if (key == enter_key) bytes = "\r";
    if (const auto* arrow = std::ranges::find(arrow_keys, key); arrow != arrow_keys.end())
      bytes = {'\x1b', has_keypad ? 'O' : '[', "ABDC"[arrow - arrow_keys.begin()]};
  }
  return strokes;
}

[[noreturn]] void fail_ourselves(const std::string& message) {
  throw Failure({.message = message, .cause = Error::Cause::system});
}

}  // namespace

Terminal::Terminal(Launch warden, std::optional<Launch> restarting, const Allowance& allowance)
    : channel_(std::move(warden), allowance.stop), allowance_(allowance) {
  if (restarting) restarting_.emplace(std::move(*restarting), allowance.stop);
}

void Terminal::reset(Mode mode) {
  mode_ = mode;
  transcript_ = {};
}

bool Terminal::has_shim() const { return (flags_.front() & warden::has_shim) != 0; }
bool Terminal::has_called_rand() const { return (flags_.back() & warden::called_rand) != 0; }

void Terminal::go_to(const Keys& keys, Patience patience) {
  const std::size_t shared = std::ranges::mismatch(keys, transcript_.keys).in1 - keys.begin();
  if (transcript_.screens.empty() || (shared < transcript_.keys.size() && !go_back(shared)))
    start();
  while (transcript_.keys.size() < keys.size() && transcript_.last().waits())
    send(keys[transcript_.keys.size()], patience);
}

bool Terminal::go_back(std::size_t lines) {
  const auto kept = std::ranges::find(snapshots_, lines);
  const std::size_t number = kept - snapshots_.begin();
  if (kept == snapshots_.end() || ask(fmt::format("back {}", number), {}) != "yes") return false;
  snapshots_.resize(number + 1);
  transcript_.keys.resize(lines);
  transcript_.screens.resize(lines + 1);
  outputs_.resize(lines + 1);
  flags_.resize(lines + 1);
  return true;
}

void Terminal::start() {
  snapshots_.clear();
  flags_ = {0};
  is_restarting_ = mode_.may_restart && restarting_;
  std::optional screen = is_restarting_ && can_restart_ ? restart() : std::nullopt;
  if (!screen) {
    outputs_ = {""};
    screen = await("start", mode_.seed, "", Patience::full);
  }
  screen->lines = lines_shown(outputs_, false);
  transcript_ = {.screens = {std::move(*screen)}};
}

std::optional<Screen> Terminal::restart() {
  if (ask("clean", {}) != "yes") return std::nullopt;
  outputs_ = {""};
  Screen screen = await("type", mode_.seed, "0 " + warden::to_hex("\x01\n"), Patience::full);
  const std::size_t started = outputs_[0].find(std::string(news) + "started");
  if (started == std::string::npos) {
    restarting_.reset();
    return std::nullopt;
  }
  outputs_[0].erase(0, started);
  return screen;
}

void Terminal::send(const std::string& line, Patience patience) {
  const std::size_t typed = transcript_.keys.size();
  if (mode_.keeps && std::ranges::count(snapshots_, typed) == 0) {
    mode_.keeps = ask("keep", {}) == "yes";
    if (mode_.keeps) snapshots_.push_back(typed);
  }
  const Salt given = std::exchange(salt_, {});
  const std::uint64_t salt = given.value != 0 ? given.value : Rng(mode_.seed, typed).next();
  const auto press = [&](const std::string& keys, bool stirs) {
    return await("type", salt, fmt::format("{:d} {}", stirs, warden::to_hex(keys)), patience);
  };
  const bool takes_single_keys = transcript_.last().takes_single_keys;
  const std::vector strokes = strokes_of(line, outputs_);
  outputs_.emplace_back();
  flags_.push_back(0);
  Screen screen;
  bool has_entered = !takes_single_keys;
  if (!takes_single_keys) {
    screen = press(line + "\n", given.stirs);
  } else if (!strokes.empty()) {
    for (const std::string& stroke : strokes) {
      if (screen.waits()) screen = press(stroke, given.stirs && &stroke == &strokes.back());
    }
  } else {
    screen = press(line.empty() ? "\r" : line, given.stirs);
    if (!line.empty() && screen.waits() && !has(outputs_.back(), "\n")) {
      // A line editor takes single keys too, but only echoes them until it gets Enter.
      const Lines echo = lines_shown(std::span(outputs_).last(1), false);
      has_entered = echo.size() == 1 && echo.front().ends_with(line);
      if (has_entered) screen = press("\r", false);
    }
  }
  screen.lines = lines_shown(outputs_, has_entered);
  transcript_.keys.push_back(line);
  transcript_.screens.push_back(std::move(screen));
}

Screen Terminal::await(std::string_view verb, std::uint64_t number, std::string_view rest,
                       Patience patience) {
  const bool is_brief = patience == Patience::brief;
  Seconds limit = allowance_.move_time + (verb == "start" ? allowance_.start_time : Seconds(0));
  if (is_brief) limit = std::min(limit, std::max(least_wait, 5 * slowest_));
  const Deadline asked = Clock::now();
  const std::string answer =
      ask(fmt::format("{} {} {:.0f} {} {}", verb, number, limit.count() * 1000,
                      is_brief ? most_bytes_in_brief : most_bytes, rest),
          limit);
  const std::vector words = split_words(answer);
  if (words.size() != 4) return {{}, Screen::State::crashed, "ended the process that watched it"};
  const std::string_view state = words[0];
  const int code = parse_number<int>(words[1]).value_or(0);
  flags_.back() = parse_number<int>(words[2]).value_or(0);
  const std::string& output = outputs_.back() += warden::from_hex(words[3]);
  if (state != warden::state::hung && state != warden::state::flooded)
    slowest_ = std::max<Seconds>(slowest_, Clock::now() - asked);
  if (!is_restarting_) return state_of(state, code, limit);
  can_restart_ = state == warden::state::waiting;
  const std::string ended = std::string(news) + "ended ";
  const std::size_t end = output.rfind(ended);
  if (end == std::string::npos) return state_of(state, code, limit);
  return state_of(warden::state::exited,
                  parse_number<int>(split(output.substr(end + ended.size()), '\a')[0]).value_or(1),
                  limit);
}

Screen Terminal::state_of(std::string_view state, int code, Seconds limit) {
  using enum Screen::State;
  const std::string& output = outputs_.back();
  if (state == warden::state::failed) fail_ourselves("cannot run a console program: " + output);
  if (state == warden::state::hidden)
    refuse("this system does not show whether it waits for input, as /proc/PID/syscall is closed");
  if (state == warden::state::hung)
    return {{}, hung, fmt::format("asked for nothing within {:.3g} s", limit.count())};
  if (state == warden::state::flooded) return {{}, hung, "printed without end"};
  if (state == warden::state::waiting)
    return {.takes_single_keys = (flags_.back() & warden::reads_single_keys) != 0};
  if (state == warden::state::killed)
    return {{}, crashed, fmt::format("was killed by signal {} ({})", code, strsignal(code))};
  if (code != 0 && lacks_something(output))
    return {{}, unsupported, "stopped for want of something here"};
  return {{},
          code != 0 && shows_an_uncaught_error(output) ? crashed : ended,
          fmt::format("exited with code {}", code)};
}

// Empty if the warden was ended, which only the program would do.
std::string Terminal::ask(const std::string& request, Seconds limit) {
  constexpr Seconds for_the_warden{30};
  allowance_.check();
  const bool was_open = channel().is_open();
  if (!was_open && !request.starts_with("start")) return "";
  const OrFault<std::string> answer = channel().ask(
      request + '\n', allowance_.at_most(limit + for_the_warden), [](auto) { return true; });
  if (answer) return *answer;
  snapshots_.clear();
  allowance_.check();
  if (was_open) return "";
  fail_ourselves(fmt::format("cannot run a console program: its warden {}: {}",
                             answer.error().message, trimmed(answer.error().error_output)));
}

}  // namespace noughts::console
