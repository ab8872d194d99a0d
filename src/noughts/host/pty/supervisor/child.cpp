#include "noughts/host/pty/supervisor/child.hpp"

#include <poll.h>
#include <sched.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "noughts/host/pty/supervisor/protocol.hpp"

namespace noughts::supervisor {
namespace {

constexpr std::int64_t second = 1'000'000'000;
// After each input. A program that sleeps for longer is most likely in an endless animation.
constexpr std::int64_t skippable = 100 * second;

void ensure(bool worked, const char* what) {
  if (!worked) throw std::system_error(errno, std::generic_category(), what);
}

Seconds length_of(const timeval& time) {
  return std::chrono::seconds(time.tv_sec) + std::chrono::microseconds(time.tv_usec);
}

// Polls until `is_done`, for as long as a prompt program could need.
template <typename Test>
bool comes_soon(const Test& is_done) {
  constexpr Seconds longest_step{0.001};
  for (Countdown time(Seconds(2), getpid()); !time.has_run_out(); time.charge(longest_step)) {
    if (is_done()) return true;
    usleep(20);
  }
  return false;
}

}  // namespace

Child::Child(char** command, std::string folder, std::string shim, std::string page)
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

void Child::open_terminal() {
  master_ = Descriptor(posix_openpt(O_RDWR | O_NOCTTY | O_CLOEXEC | O_NONBLOCK));
  ensure(master_.get() >= 0 && unlockpt(master_.get()) == 0, "cannot open a pseudo-terminal");
  const char* name = ptsname(master_.get());
  terminal_ = name == nullptr ? "" : name;
  // Not by its name, since a sandbox may close /dev/pts, where the user's own terminals are.
  slave_ = Descriptor(ioctl(master_.get(), TIOCGPTPEER, O_RDWR | O_NOCTTY | O_CLOEXEC));
  const winsize size{
      .ws_row = screen_rows, .ws_col = screen_columns, .ws_xpixel = 0, .ws_ypixel = 0};
  ensure(ioctl(slave_.get(), TIOCSWINSZ, &size) == 0, "cannot open a pseudo-terminal");
}

void Child::begin_turn(std::uint64_t salt, int orders, const Patience& patience) {
  page_->orders.reseeds = (orders & reseeds) != 0;
  page_->orders.steers = (orders & steers) != 0;
  page_->orders.salt = static_cast<std::uint32_t>(salt ^ (salt >> 32U)) | 1U;
  page_->entropy = salt;
  page_->skippable = skippable;
  set_time_left(patience.time);
  bytes_left_ = static_cast<std::int64_t>(patience.bytes);
}

Seconds Child::processor_time() const {
  clockid_t clock = 0;
  timespec time{};
  if (clock_getcpuclockid(program_, &clock) != 0 || clock_gettime(clock, &time) != 0)
    return processor_time_;
  return std::chrono::seconds(time.tv_sec) + std::chrono::nanoseconds(time.tv_nsec);
}

void Child::start(std::uint64_t seed, int orders, const Patience& patience) {
  open_terminal();
  begin_turn(seed, orders, patience);
  page_->skipped = 0;
  processor_time_ = Seconds(0);
  has_waited_ = has_shim_ = false;
  // In the past, so that a deadline which the shim does not translate comes early and not never.
  set_date(static_cast<std::int64_t>(1'300'000'000 + (seed % 300'000'000)) * second);
  program_ = fork();
  ensure(program_ >= 0, "cannot start a process");
  if (program_ == 0) become_program();
}

void Child::become_program() const {
  setenv(watch::notes_variable, "/dev/tty", 1);
  setenv(watch::orders_variable, page_path_.c_str(), 1);
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setsid();
  if (slave_.get() < 0 || ioctl(slave_.get(), TIOCSCTTY, 0) != 0) _exit(127);
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) dup2(slave_.get(), stream);
  const char* preloaded = std::getenv("LD_PRELOAD");
  setenv("LD_PRELOAD", (preloaded == nullptr ? shim_ : shim_ + ':' + preloaded).c_str(), 1);
  setenv(page_variable, page_path_.c_str(), 1);
  if (chdir(folder_.c_str()) == 0) execvp(command_[0], command_);
  std::perror(command_[0]);
  _exit(127);
}

void Child::set_date(std::int64_t date) {
  date_ = date;
  page_->date_shift =
      date - std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

void Child::type(std::string_view bytes, std::uint64_t salt, int orders, const Patience& patience) {
  begin_turn(salt, orders, patience);
  processor_time_ = processor_time();
  // As for a quick user, since a program may limit the time for a move.
  set_date(date_ + second + static_cast<std::int64_t>(salt % second));
  ensure(write(master_.get(), bytes.data(), bytes.size()) >= 0, "cannot type");
}

std::size_t Child::read_output(std::string& tail) const {
  std::array<char, 16'384> bytes;
  std::size_t total = 0;
  for (ssize_t size = 0;
       total < longest_output && (size = read(master_.get(), bytes.data(), bytes.size())) > 0;) {
    tail.append(bytes.data(), size);
    total += size;
  }
  shorten(tail);
  return total;
}

// In this order: input that has left the queue woke its reader, so one that is blocked now is
// blocked anew. The poll makes the kernel finish delivering what was typed.
bool Child::is_waiting() {
  pollfd input{slave_.get(), POLLIN, 0};
  if (poll(&input, 1, 0) != 0) return false;
  activity_ = lookout_.look(program_, snapshots_, terminal_);
  if (activity_.reader != 0 && !std::exchange(has_waited_, true)) {
    const std::string maps = proc::text_of(proc::folder_of(activity_.reader) + "/maps");
    has_shim_ = maps.find(page_path_) != std::string::npos;
  }
  return activity_.reader != 0;
}

Rest Child::await() {
  constexpr Seconds silence{0.005};
  const Deadline start = Clock::now();
  const Seconds time_at_start = time_left_.left();
  Deadline busy_from = Deadline::max();
  Rest rest{state::hung};
  for (int hidden_looks = 0;;) {
    // Neither its next read nor its end makes an event, so look often while the wait is young.
    const std::chrono::nanoseconds waited = Clock::now() - start;
    const timespec glance{0, std::clamp<long>(waited.count() / 8, 30'000, 3'000'000)};
    pollfd output{master_.get(), POLLIN, 0};
    ppoll(&output, 1, &glance, nullptr);
    time_left_.charge(std::chrono::nanoseconds(glance.tv_nsec));
    const std::size_t size = read_output(rest.output);
    bytes_left_ -= static_cast<std::int64_t>(size);
    if (size > 0) busy_from = deadline_after(silence);
    hidden_looks = activity_.is_hidden ? hidden_looks + 1 : 0;
    int status = 0;
    rusage used{};
    const bool has_ended = wait4(program_, &status, WNOHANG, &used) == program_;
    if (has_ended) {
      rest.state = WIFSIGNALED(status) ? state::killed : state::exited;
      rest.code = WIFSIGNALED(status) ? WTERMSIG(status) : WEXITSTATUS(status);
    } else if (size == 0 && is_waiting()) {
      rest.state = state::waiting;
    } else if (bytes_left_ < 0) {
      rest.state = state::flooded;
    } else if (hidden_looks > 200) {
      rest.state = state::hidden;
    } else if (!time_left_.has_run_out()) {
      if (Clock::now() < busy_from) continue;
      rest.state = state::busy;
    }
    // The countdown sees all its processes, and its waits, but is too coarse for a quick reply.
    const Seconds total =
        has_ended ? length_of(used.ru_utime) + length_of(used.ru_stime) : processor_time();
    rest.took = std::clamp<Seconds>(
        std::max(total - std::exchange(processor_time_, total), time_at_start - time_left_.left()),
        Seconds(0), Clock::now() - start);
    if (rest.state != state::waiting && rest.state != state::busy) end_all_but(snapshots_.size());
    read_output(rest.output);
    return rest;
  }
}

void Child::end_all_but(std::size_t snapshots) {
  snapshots_.resize(snapshots);
  moments_.resize(snapshots);
  for (std::vector<pid_t> rest; !(rest = descendants(snapshots_)).empty();) {
    for (const pid_t process : rest) kill(process, SIGKILL);
    for (const pid_t process : rest) waitpid(process, nullptr, 0);
  }
  activity_ = {};
}

bool Child::fork_from(pid_t snapshot) {
  page_->forked = 0;
  return kill(snapshot, fork_signal) == 0 && comes_soon([&] { return page_->forked != 0; }) &&
         page_->forked > 0;
}

bool Child::keep() {
  if (!has_shim_ || activity_.threads != 1 || activity_.reader != program_) return false;
  Moment moment{.skipped = page_->skipped, .date = date_};
  tcgetattr(slave_.get(), &moment.settings);
  snapshots_.push_back(program_);
  moments_.push_back(moment);
  return go_back(snapshots_.size() - 1);
}

bool Child::go_back(std::size_t snapshot) {
  if (snapshot >= snapshots_.size()) return false;
  end_all_but(snapshot + 1);
  tcflush(slave_.get(), TCIOFLUSH);
  tcsetattr(slave_.get(), TCSANOW, &moments_.back().settings);
  page_->skipped = moments_.back().skipped;
  date_ = moments_.back().date;
  if (!fork_from(snapshots_.back())) return false;
  // The page is the program's to write, so what it says there is not taken for a process to kill.
  const std::vector copies = descendants(snapshots_);
  if (copies.size() != 1) return false;
  program_ = copies.front();
  return comes_soon([&] { return is_waiting(); });
}

bool Child::reads_single_keys() const {
  termios settings{};
  return tcgetattr(slave_.get(), &settings) == 0 && (settings.c_lflag & ICANON) == 0;
}

}  // namespace noughts::supervisor
