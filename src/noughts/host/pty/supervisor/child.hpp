#pragma once

#include <termios.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/deadline.hpp"
#include "noughts/host/pty/supervisor/common_page.hpp"
#include "noughts/host/pty/supervisor/tasks.hpp"
#include "noughts/os/countdown.hpp"
#include "noughts/os/descriptor.hpp"

namespace noughts::supervisor {

struct Patience {
  Seconds time{0};
  std::size_t bytes = 0;
};

/// Where the program came to rest, in the words of protocol.hpp, and what it printed on the way.
struct Rest {
  std::string_view state;
  int code = 0;
  std::string output = {};
  /// What it was charged on the way.
  Seconds took{0};
};

/// The program in the supervisor's care, on a pseudo-terminal. Trouble is thrown as a system_error.
class Child {
 public:
  /// It is run in `folder`, with `shim` as in LD_PRELOAD. That shares the file `page`.
  Child(char** command, std::string folder, std::string shim, std::string page);

  /// Ends every process of it, snapshots too.
  void end() { end_all_but(0); }
  /// Requires that it was ended. `orders` are for its watchers, as protocol.hpp has them.
  void start(std::uint64_t seed, int orders, const Patience& patience);
  /// Moves its date on, gives it new entropy, and types.
  void type(std::string_view bytes, std::uint64_t salt, int orders, const Patience& patience);
  /// May be called again after it was found busy.
  Rest await();
  void set_time_left(Seconds time) { time_left_ = Countdown(time, getpid()); }

  /// Adds a snapshot of it as it waits. False if it has several threads, or no shim.
  bool keep();
  /// Carries on from a snapshot, counted from 0, and drops those after it.
  bool go_back(std::size_t snapshot);

  [[nodiscard]] bool reads_single_keys() const;
  [[nodiscard]] bool has_shim() const { return has_shim_; }

 private:
  struct Moment {
    termios settings{};
    std::int64_t skipped = 0;
    std::int64_t date = 0;
  };

  void open_terminal();
  [[noreturn]] void become_program() const;
  void begin_turn(std::uint64_t salt, int orders, const Patience& patience);
  [[nodiscard]] Seconds processor_time() const;
  void set_date(std::int64_t date);
  void end_all_but(std::size_t snapshots);
  bool fork_from(pid_t snapshot);
  bool is_waiting();
  std::size_t read_output(std::string& tail) const;

  char** command_;
  std::string folder_;
  std::string shim_;
  std::string page_path_;
  CommonPage* page_ = nullptr;
  Descriptor master_;
  Descriptor slave_;
  std::string terminal_;
  pid_t program_ = 0;
  std::vector<pid_t> snapshots_;
  std::vector<Moment> moments_;
  std::int64_t date_ = 0;
  Countdown time_left_{Seconds(0)};
  std::int64_t bytes_left_ = 0;
  /// Of the program's first process, when it was last charged.
  Seconds processor_time_{0};
  Lookout lookout_;
  Activity activity_;
  bool has_waited_ = false;
  bool has_shim_ = false;
};

}  // namespace noughts::supervisor
