#include "cli/progress.hpp"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "cli/terminal.hpp"

namespace noughts::cli {
namespace {

std::size_t columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

std::string roughly(Seconds time) {
  const double seconds = time.count();
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 7200) return fmt::format("{:.0f} min", seconds / 60);
  return fmt::format("{:.0f} h", seconds / 3600);
}

}  // namespace

Progress::Progress() : visible_(is_terminal(stderr)), next_(deadline_after(Seconds(0.3))) {}

void Progress::show(std::string_view text) {
  if (!visible_) return;
  // A line that wrapped could not be redrawn.
  const std::string line = fmt::format("{:.{}}", text, columns() - 1);
  std::fputs(fmt::format("\r{:<{}}", line, shown_).c_str(), stderr);
  shown_ = std::min(line.size(), columns() - 1);
  next_ = deadline_after(Seconds(0.1));
}

void Progress::show(std::uint64_t done, std::uint64_t total, std::string_view unit) {
  if (!due() || done == 0) return;
  constexpr std::size_t bar_width = 20;
  const double share = static_cast<double>(done) / static_cast<double>(std::max(done, total));
  const std::string bar(static_cast<std::size_t>(share * bar_width), '#');
  show(fmt::format("[{:.<{}}] {:3.0f}%  {}, {} left", bar, bar_width, 100 * share,
                   counted(done, unit),
                   roughly(Seconds(Clock::now() - start_) * (1 - share) / share)));
}

void Progress::clear() {
  if (shown_ == 0) return;
  // Two more, for the ^C that a terminal echoes.
  std::fputs(("\r" + std::string(std::min(shown_ + 2, columns() - 1), ' ') + "\r").c_str(), stderr);
  shown_ = 0;
}

}  // namespace noughts::cli
