#pragma once

#include "noughts/bots/gui/agent.hpp"
#include "noughts/host/build/build_dir.hpp"
#include "noughts/host/process/pipe_channel.hpp"

namespace noughts::gui {

/// A tkinter program on a display of its own.
class Window final : public Agent {
 public:
  /// `launch` starts the package in noughts_tk/. `code` is the program's.
  Window(std::shared_ptr<const BuildDir> build_dir, Launch launch, std::string code,
         const TimeBudget& budget)
      : build_dir_(std::move(build_dir)),
        channel_(std::move(launch), budget.stop),
        code_(std::move(code)),
        start_time_(budget.start_time) {}

  void start(const Run& run) override;
  OrFault<Json> ask(const Json& request, Seconds limit) override;
  std::string screenshot() override;
  Seconds processor_time() override { return processor_time_; }
  [[nodiscard]] std::optional<Error> excuse(const Texts& errors) const override;
  [[nodiscard]] bool has_snapshots() const override { return true; }

 private:
  OrFault<Json> exchange(const Json& request, Seconds limit);

  std::shared_ptr<const BuildDir> build_dir_;
  PipeChannel channel_;
  std::string code_;
  Seconds start_time_;
  Seconds processor_time_{0};
  /// A start goes with the first request, which may then have its fault.
  std::vector<Json> unsent_;
};

}  // namespace noughts::gui
