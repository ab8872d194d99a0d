#include "noughts/host/process/reaper/sandbox.hpp"

#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstdio>
#include <cstring>

#include "noughts/host/process/reaper/bubblewrap.hpp"
#include "noughts/host/process/reaper/descendants.hpp"
#include "noughts/host/process/reaper/landlock.hpp"
#include "noughts/host/process/reaper/link.hpp"
#include "noughts/host/process/reaper/rights.hpp"

namespace noughts::reaper {
namespace {

// The socket from the reaper's child to the reaper. In the child it replaces the link to the
// library, which the program must not hold. The child sends one byte on it when the sandbox is
// ready, with its ChildDescriptors attached. Under bubblewrap the program's wait status follows.
constexpr int status_descriptor = link_descriptor;

struct ChildDescriptors {
  // A pipe that closes when `exec` succeeds, or else carries the errno.
  Descriptor start_error;
  // The seccomp listener from which the broker takes calls. Closed if the plan needs no broker.
  Descriptor listener;
};

// A message of one byte, with room for two descriptors.
struct DescriptorMessage {
  DescriptorMessage() {
    header.msg_iov = &part;
    header.msg_iovlen = 1;
    header.msg_control = control.data();
    header.msg_controllen = control.size();
  }
  DescriptorMessage(const DescriptorMessage&) = delete;
  DescriptorMessage& operator=(const DescriptorMessage&) = delete;
  ~DescriptorMessage() = default;

  char byte = 0;
  iovec part{&byte, 1};
  alignas(cmsghdr) std::array<char, CMSG_SPACE(2 * sizeof(int))> control{};
  msghdr header{};
};

void send_ready(const ChildDescriptors& descriptors) {
  const std::array numbers{descriptors.start_error.get(), descriptors.listener.get()};
  const std::size_t size = sizeof(int) * (numbers[1] < 0 ? 1 : 2);
  DescriptorMessage message;
  cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  rights->cmsg_len = message.header.msg_controllen = CMSG_LEN(size);
  rights->cmsg_level = SOL_SOCKET;
  rights->cmsg_type = SCM_RIGHTS;
  std::memcpy(CMSG_DATA(rights), numbers.data(), size);
  ensure(sendmsg(status_descriptor, &message.header, MSG_NOSIGNAL) == 1, "cannot reach the reaper");
}

// Waits for the child's message. Nothing if the child has failed, or the library has hung up.
std::optional<ChildDescriptors> await_ready(const Descriptor& status_socket) {
  constexpr int timeout_milliseconds = 60'000;
  std::array<pollfd, 2> waits{{{status_socket.get(), POLLIN, 0}, {link_descriptor, POLLIN, 0}}};
  poll(waits.data(), waits.size(), timeout_milliseconds);
  DescriptorMessage message;
  const ssize_t size =
      recvmsg(status_socket.get(), &message.header, MSG_DONTWAIT | MSG_CMSG_CLOEXEC);
  const cmsghdr* rights = CMSG_FIRSTHDR(&message.header);
  if (size != 1 || rights == nullptr) return std::nullopt;
  std::array numbers{-1, -1};
  std::memcpy(numbers.data(), CMSG_DATA(rights), rights->cmsg_len - CMSG_LEN(0));
  return ChildDescriptors{Descriptor(numbers[0]), Descriptor(numbers[1])};
}

void unblock_signals() {
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
}

// Gives up all rights and executes the command. `ruleset` is Landlock's, and is closed under
// bubblewrap.
[[noreturn]] void become_program(const SandboxPlan& plan, const Descriptor& ruleset,
                                 const Strings& command) {
  drop_rights(plan);
  if (ruleset.get() >= 0) enforce(ruleset);
  std::array ends{-1, -1};
  ensure(pipe2(ends.data(), O_CLOEXEC) == 0, "cannot make a pipe");
  send_ready({Descriptor(ends[0]), load_filter(plan)});
  close(status_descriptor);
  close(image_descriptor);
  unblock_signals();
  execute(command);
  const int error = errno;
  _exit(write(ends[1], &error, sizeof error) < 0 ? 126 : 127);
}

// Runs `work`, which does not return, in a child.
template <typename Work>
pid_t in_child(const Work& work) {
  const pid_t child = fork();
  ensure(child >= 0, "cannot start a process");
  if (child > 0) return child;
  try {
    work();
  } catch (const std::exception& trouble) {
    std::fprintf(stderr, "%s\n", trouble.what());
  }
  _exit(127);
}

void replace_copy_root(Strings& words, const std::string& root) {
  for (std::string& word : words) {
    for (std::size_t at = 0; (at = word.find(copy_root, at)) != std::string::npos;
         at += root.size())
      word.replace(at, copy_root.size(), root);
  }
}

}  // namespace

int Sandbox::start(Strings command) {
  try {
    if (plan_.user == SandboxPlan::new_user) plan_.user = make_files_as_new_user();
    const SandboxFolder& scratch = scratch_.emplace(plan_.scratch_parent);
    scratch.fill(plan_);
    bytes_at_start_ = bytes_held();
    std::array ends{-1, -1};
    ensure(socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends.data()) == 0,
           "cannot make a socket");
    status_socket_ = Descriptor(ends[0]);
    child_ = in_child([&] {
      dup2(ends[1], status_descriptor);
      enter(scratch, std::move(command));
    });
    close(ends[1]);
    std::optional descriptors = await_ready(status_socket_);
    if (!descriptors) return sandbox_failed;
    if (plan_.needs_broker()) broker_.emplace(std::move(descriptors->listener), plan_, scratch);
    int error = 0;
    return read(descriptors->start_error.get(), &error, sizeof error) > 0 ? error : 0;
  } catch (const std::exception& trouble) {
    std::fprintf(stderr, "%s\n", trouble.what());
    return sandbox_failed;
  }
}

void Sandbox::enter(const SandboxFolder& scratch, Strings command) {
  for (Strings* words : {&command, &plan_.settings})
    replace_copy_root(*words, plan_.uses_landlock() ? scratch.root() : "");
  if (plan_.uses_landlock()) {
    // Without a PID namespace, this file is the only way to find what the program has left running.
    ensure(access("/proc/thread-self/children", R_OK) == 0, "cannot list a process's children");
    move_to_copy(plan_, scratch);
    become_program(plan_, make_ruleset(plan_, scratch), command);
  }
  // Bubblewrap starts a second reaper inside, which needs the plan's rights but not its lists of
  // files.
  SandboxPlan rights = plan_;
  rights.copied = rights.shown = rights.hidden = {};
  Strings inside = rights.to_arguments();
  inside.insert(inside.begin(),
                {"/proc/self/fd/" + std::to_string(image_descriptor), std::string(inside_option)});
  inside.emplace_back("--");
  inside.insert(inside.end(), command.begin(), command.end());
  unblock_signals();
  execute(under_bubblewrap(plan_, scratch, inside));
  throw std::system_error(errno, std::generic_category(), "cannot run " + plan_.bubblewrap);
}

int Sandbox::status_of_program(int status_of_child) const {
  int status = 0;
  const bool is_told =
      recv(status_socket_.get(), &status, sizeof status, MSG_DONTWAIT) == sizeof status;
  return is_told ? status : status_of_child;
}

long Sandbox::bytes_held() const {
  return (scratch_ ? bytes_in(scratch_->root()) : 0) + bytes_in(plan_.writable);
}

std::optional<int> Sandbox::limit_passed() const {
  // This margin covers the sandbox's own tasks. It also lets RLIMIT_NPROC act first where that
  // applies, so that the program sees `fork` fail and is not killed.
  constexpr long tasks_of_our_own = 8;
  if (bytes_held() - bytes_at_start_ > most_written_bytes) return wrote_too_much;
  if (find_descendants().threads > plan_.most_tasks + tasks_of_our_own) return started_too_many;
  return std::nullopt;
}

int run_inside(const SandboxPlan& plan, const Strings& command) {
  // Otherwise the program could open this process's socket through /proc, and forge its own status.
  prctl(PR_SET_DUMPABLE, 0);
  const pid_t program = in_child([&] { become_program(plan, Descriptor(), command); });
  for (int descriptor = 0; descriptor < status_descriptor; ++descriptor) close(descriptor);
  int status = 0;
  for (pid_t ended = 0; ended != program && ended >= 0;) ended = wait(&status);
  return send(status_descriptor, &status, sizeof status, MSG_NOSIGNAL) < 0 ? 1 : 0;
}

}  // namespace noughts::reaper
