#include "mock_console.hpp"

#include <stdexcept>

#include "noughts/base/text.hpp"

namespace noughts::mock {
namespace {

struct OutOfKeys {};

}  // namespace

void Teletype::say(const std::string& text) {
  for (const std::string_view line : split(text, '\n')) {
    if (!trimmed(line).empty())
      run_.screens.back().lines.emplace_back(line.substr(0, line.find_last_not_of(' ') + 1));
  }
}

std::string Teletype::ask(const std::string& prompt) {
  say(prompt);
  if (run_.keys.size() == keys_.size()) throw OutOfKeys();
  run_.screens.emplace_back();
  return run_.keys.emplace_back(keys_[run_.keys.size()]);
}

console::Transcript Teletype::record(const std::function<void(Teletype&)>& program) {
  try {
    program(*this);
  } catch (const OutOfKeys&) {
    return run_;
  } catch (const std::runtime_error& error) {
    say(error.what());
    run_.screens.back().state = console::Screen::State::crashed;
    run_.screens.back().stop_reason = "exited with code 1";
    return run_;
  }
  run_.screens.back().state = console::Screen::State::ended;
  return run_;
}

}  // namespace noughts::mock
