#include "noughts/bots/console/warden/ward.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "noughts/bots/console/warden/protocol.hpp"

namespace noughts::warden {
namespace {

constexpr std::int64_t second = 1'000'000'000;
// After each input. A program that sleeps for longer is most likely in an endless animation.
constexpr std::int64_t skippable = 100 * second;

void ensure(bool worked, const char* what) {
  if (!worked) throw std::system_error(errno, std::generic_category(), what);
}

}  // namespace

Ward::Ward(char** command, std::string folder, std::string shim, std::string page)
    : command_(command),
      folder_(std::move(folder)),
      shim_(std::move(shim)),
      page_path_(std::move(page)) {
  const Descriptor file(open(page_path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600));
  ensure(ftruncate(file.get(), sizeof(CommonPage)) == 0, "cannot make a scratch file");
  page_ = map_page(page_path_.c_str());
  ensure(page_ != nullptr, "cannot map a scratch file");
  ensure(prctl(PR_SET_CHILD_SUBREAPER, 1) == 0, "cannot adopt processes");
  prctl(PR_SET_TIMERSLACK, 1000);
}

void Ward::open_terminal() {
  master_ = Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
  ensure(master_.get() >= 0 && unlockpt(master_.get()) == 0, "cannot open a pseudo-terminal");
  const char* name = ptsname(master_.get());
  terminal_ = name == nullptr ? "" : name;
  slave_ = Descriptor(open(terminal_.c_str(), O_RDWR | O_NOCTTY | O_CLOEXEC));
  const winsize size{
      .ws_row = screen_rows, .ws_col = screen_columns, .ws_xpixel = 0, .ws_ypixel = 0};
  ensure(ioctl(slave_.get(), TIOCSWINSZ, &size) == 0, "cannot open a pseudo-terminal");
}

void Ward::start(std::uint64_t seed) {
  open_terminal();
  page_->skipped = 0;
  page_->skippable = skippable;
  page_->dice = seed;
  page_->salt = 0;
  page_->has_called_rand = has_waited_ = has_shim_ = false;
  // In the past, so that a deadline which the shim does not translate comes early and not never.
  set_date(static_cast<std::int64_t>(1'300'000'000 + (seed % 300'000'000)) * second);
  program_ = fork();
  ensure(program_ >= 0, "cannot start a process");
  if (program_ == 0) become_program();
}

void Ward::become_program() const {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setsid();
  if (slave_.get() < 0 || ioctl(slave_.get(), TIOCSCTTY, 0) != 0) _exit(127);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(slave_.get(), stream);
  setenv("LD_PRELOAD", shim_.c_str(), 1);
  setenv(page_variable, page_path_.c_str(), 1);
  if (chdir(folder_.c_str()) == 0) execvp(command_[0], command_);
  std::perror(command_[0]);
  _exit(127);
}

void Ward::set_date(std::int64_t date) {
  date_ = date;
  page_->date_shift =
      date - std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

void Ward::type(std::string_view bytes, std::uint64_t salt, bool stirs) {
  page_->dice = salt;
  if (stirs && has_shim_ && activity_.threads == 1 &&
      order(activity_.reader, CommonPage::Order::stir)) {
    settle();
  }
  page_->skippable = skippable;
  page_->has_called_rand = false;
  page_->salt = stirs ? static_cast<unsigned>(salt >> 32U) : 0;
  // As for a quick user, since a program may limit the time for a move.
  set_date(date_ + second + static_cast<std::int64_t>(salt % second));
  ensure(write(master_.get(), bytes.data(), bytes.size()) >= 0, "cannot type");
}

std::size_t Ward::read_output(std::string& tail) const {
  std::array<char, 16'384> bytes;
  std::size_t total = 0;
  for (ssize_t size = 0;
       total < longest_output && (size = read(master_.get(), bytes.data(), bytes.size())) > 0;) {
    tail.append(bytes.data(), size);
    total += size;
  }
  tail.erase(0, tail.size() - std::min(tail.size(), longest_output));
  return total;
}

// In this order: input that has left the queue woke its reader, so one that is blocked now is
// blocked anew. The poll makes the kernel finish delivering what was typed.
bool Ward::is_waiting() {
  pollfd input{slave_.get(), POLLIN, 0};
  if (poll(&input, 1, 0) != 0) return false;
  activity_ = lookout_.look(program_, snapshots_, terminal_);
  if (activity_.reader != 0 && !std::exchange(has_waited_, true)) {
    const std::string maps = text_of("/proc/" + std::to_string(activity_.reader) + "/maps");
    has_shim_ = maps.find(page_path_) != std::string::npos;
  }
  return activity_.reader != 0;
}

Rest Ward::await(const Patience& patience) {
  const Deadline start = Clock::now();
  Rest rest{state::hung};
  std::size_t printed = 0;
  for (int hidden_looks = 0;;) {
    // Neither its next read nor its end makes an event, so look often while the wait is young.
    const std::chrono::nanoseconds waited = Clock::now() - start;
    const timespec glance{0, std::clamp<long>(waited.count() / 8, 30'000, 3'000'000)};
    pollfd output{master_.get(), POLLIN, 0};
    ppoll(&output, 1, &glance, nullptr);
    const std::size_t size = read_output(rest.output);
    printed += size;
    hidden_looks = activity_.is_hidden ? hidden_looks + 1 : 0;
    int status = 0;
    if (waitpid(program_, &status, WNOHANG) == program_) {
      rest.state = WIFSIGNALED(status) ? state::killed : state::exited;
      rest.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    } else if (size == 0 && is_waiting()) {
      rest.state = state::waiting;
    } else if (printed > patience.bytes) {
      rest.state = state::flooded;
    } else if (hidden_looks > 200) {
      rest.state = state::hidden;
    } else if (waited < patience.time) {
      continue;
    }
    if (rest.state != state::waiting) end_all_but(snapshots_.size());
    read_output(rest.output);
    return rest;
  }
}

void Ward::end_all_but(std::size_t snapshots) {
  snapshots_.resize(snapshots);
  moments_.resize(snapshots);
  for (std::vector<pid_t> rest; !(rest = descendants(snapshots_)).empty();) {
    for (const pid_t process : rest) kill(process, SIGKILL);
    for (const pid_t process : rest) waitpid(process, nullptr, 0);
  }
  activity_ = {};
}

bool Ward::order(pid_t process, CommonPage::Order order) {
  page_->order = order;
  page_->obeyed_by = 0;
  if (kill(process, order_signal) != 0) return false;
  for (const Deadline end = deadline_after(Seconds(2));
       page_->obeyed_by == 0 && Clock::now() < end;) {
    usleep(20);
  }
  return page_->obeyed_by > 0;
}

bool Ward::settle() {
  for (const Deadline end = deadline_after(Seconds(2)); Clock::now() < end; usleep(20)) {
    if (is_waiting()) return true;
  }
  return false;
}

bool Ward::keep() {
  if (!has_shim_ || activity_.threads != 1 || activity_.reader != program_) return false;
  Moment moment{.skipped = page_->skipped, .date = date_};
  tcgetattr(slave_.get(), &moment.settings);
  snapshots_.push_back(program_);
  moments_.push_back(moment);
  return go_back(snapshots_.size() - 1);
}

bool Ward::go_back(std::size_t snapshot) {
  if (snapshot >= snapshots_.size()) return false;
  end_all_but(snapshot + 1);
  tcflush(slave_.get(), TCIOFLUSH);
  tcsetattr(slave_.get(), TCSANOW, &moments_.back().settings);
  page_->skipped = moments_.back().skipped;
  date_ = moments_.back().date;
  if (!order(snapshots_.back(), CommonPage::Order::fork)) return false;
  // The page is the program's to write, so what it says there is not taken for a process to kill.
  const std::vector copies = descendants(snapshots_);
  if (copies.size() != 1) return false;
  program_ = copies.front();
  return settle();
}

bool Ward::reads_single_keys() const {
  termios settings{};
  return tcgetattr(slave_.get(), &settings) == 0 && (settings.c_lflag & ICANON) == 0;
}

}  // namespace noughts::warden
