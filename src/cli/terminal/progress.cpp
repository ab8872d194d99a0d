#include "cli/terminal/progress.hpp"

#include <fmt/format.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>

#include "cli/terminal/terminal.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/base/printable.hpp"
#include "noughts/match/sprt.hpp"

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

ProgressLine::ProgressLine() : visible_(is_terminal(stderr)), next_(deadline_after(Seconds(0.3))) {}

void ProgressLine::show(const api::Progress& progress) {
  // A bot may take long to start, and nothing else would be shown meanwhile.
  const bool starting = progress.side && progress.done == 0 && progress.total == 0;
  // In a class, each player's row wipes the line and the next may take long, so the line is redrawn
  // at once.
  const bool is_rare = starting || progress.unit == "player";
  if (!visible_ || (!is_rare && (progress.done == 0 || Clock::now() < next_))) return;
  const std::string text =
      starting ? "Starting " + printable(progress.player) : words_for(progress);
  // A line that wrapped could not be redrawn.
  const std::string line = fmt::format("{:.{}}", text, columns() - 1);
  std::fputs(fmt::format("\r{:<{}}", line, shown_).c_str(), stderr);
  shown_ = std::min(line.size(), columns() - 1);
  next_ = deadline_after(Seconds(0.1));
}

std::string ProgressLine::words_for(const api::Progress& progress) const {
  const std::string done = counted(progress.done, progress.unit);
  const Seconds taken = Clock::now() - start_;
  if (progress.side) {
    std::string detail;
    if (progress.answers > 0) detail = ", " + counted(progress.answers, "answer");
    if (progress.total > 0) detail = " of " + grouped(progress.total) + " judged";
    return fmt::format("As {}: {}{}, {}", letter(*progress.side), done, detail,
                       printable(progress.player));
  }
  if (progress.llr) {
    return fmt::format("LLR {:+.2f}, to decide {:.2f} either way; {} in {}", *progress.llr,
                       Sprt::bound, done, roughly(taken));
  }
  if (progress.total == 0) return fmt::format("Working: {} in {:.0f} s", done, taken.count());
  constexpr std::size_t bar_width = 20;
  const double share = static_cast<double>(progress.done) /
                       static_cast<double>(std::max(progress.done, progress.total));
  const std::string bar(static_cast<std::size_t>(share * bar_width), '#');
  const std::string left = share > 0 ? ", " + roughly(taken * (1 - share) / share) + " left" : "";
  return fmt::format("[{:.<{}}] {:3.0f}%  {}{}", bar, bar_width, 100 * share, done, left);
}

void ProgressLine::clear() {
  if (shown_ == 0) return;
  // Two more, for the ^C that a terminal echoes.
  std::fputs(("\r" + std::string(std::min(shown_ + 2, columns() - 1), ' ') + "\r").c_str(), stderr);
  shown_ = 0;
}

}  // namespace noughts::cli
