#pragma once

#include <array>
#include <functional>
#include <string>

#include "noughts/bots/console/screen.hpp"

namespace noughts::mock {

/// A console program's view of its terminal.
class Teletype {
 public:
  explicit Teletype(const console::Keys& keys) : keys_(keys) {}

  void say(const std::string& text);
  std::string ask(const std::string& prompt);

  /// Plays `program` from its start, for as long as the keys last. It crashes by throwing a
  /// std::runtime_error.
  console::Transcript record(const std::function<void(Teletype&)>& program);

 private:
  const console::Keys& keys_;
  console::Transcript run_{.screens = {{}}};
};

/// A program without a process.
class Console final : public console::Console {
 public:
  explicit Console(std::function<void(Teletype&)> program) : program_(std::move(program)) {}

  void go_to(const console::Keys& keys, console::WaitLimit /*wait_limit*/) override {
    run_ = Teletype(keys).record(program_);
  }
  [[nodiscard]] const console::Transcript& transcript() const override { return run_; }

 private:
  std::function<void(Teletype&)> program_;
  console::Transcript run_;
};

}  // namespace noughts::mock
