#include "noughts/host/sandbox/call_filter.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <netinet/in.h>
#include <sched.h>
#include <seccomp.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/socket.h>

#include <cerrno>
#include <memory>
#include <system_error>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/os/descriptor.hpp"

namespace noughts {
namespace {

// A seccomp filter under construction. Calls that no rule matches are allowed.
class CallFilter {
 public:
  using ArgumentTests = std::initializer_list<scmp_arg_cmp>;

  /// `calls` are names with spaces between. One that this processor lacks is skipped.
  void deny(std::string_view calls, int error, ArgumentTests conditions = {}) {
    add(SCMP_ACT_ERRNO(error), calls, conditions);
  }
  void deny(int call, int error) {
    check(seccomp_rule_add(rules_.get(), SCMP_ACT_ERRNO(error), call, 0));
  }

  /// Without this, any call by a 32-bit program kills it. It must be called before any rule is
  /// added.
  void allow_32_bit_programs() {
    if (seccomp_arch_native() == SCMP_ARCH_X86_64)
      check(seccomp_arch_add(rules_.get(), SCMP_ARCH_X86));
  }

  /// Suspends these calls until the reaper's Broker has answered them.
  void send_to_broker(std::string_view calls, ArgumentTests conditions = {}) {
    add(SCMP_ACT_NOTIFY, calls, conditions);
  }

  [[nodiscard]] std::string in_hexadecimal() const {
    const Descriptor file(memfd_create("filter", MFD_CLOEXEC));
    check(seccomp_export_bpf(rules_.get(), file.get()));
    std::vector<unsigned char> code(lseek(file.get(), 0, SEEK_END));
    check(pread(file.get(), code.data(), code.size(), 0) < 0 ? -errno : 0);
    return fmt::format("{:02x}", fmt::join(code, ""));
  }

 private:
  static void check(int result) {
    if (result < 0)
      refuse("cannot make a seccomp filter: " + std::generic_category().message(-result));
  }

  void add(std::uint32_t action, std::string_view calls, ArgumentTests conditions) {
    for (const std::string_view name : split_words(calls)) {
      const int call = seccomp_syscall_resolve_name(std::string(name).c_str());
      if (call < 0) continue;
      check(seccomp_rule_add_array(rules_.get(), action, call, conditions.size(),
                                   conditions.begin()));
    }
  }

  std::unique_ptr<void, void (*)(void*)> rules_{seccomp_init(SCMP_ACT_ALLOW), seccomp_release};
};

scmp_arg_cmp masked_argument_is(unsigned argument, std::uint64_t mask, std::uint64_t value) {
  return {argument, SCMP_CMP_MASKED_EQ, mask, value};
}

// The kernel ignores the upper half of an int, so a rule must too.
scmp_arg_cmp argument_is(unsigned argument, std::uint32_t value) {
  return masked_argument_is(argument, UINT32_MAX, value);
}

scmp_arg_cmp argument_has(unsigned argument, std::uint64_t flag) {
  return masked_argument_is(argument, flag, flag);
}

// Denies the calls that would lead out of either kind of sandbox, or that open much of the kernel
// to attack.
void deny_escapes(CallFilter& filter) {
  filter.deny(
      "setns mount umount2 pivot_root chroot open_tree move_mount fsopen fsmount fspick "
      "mount_setattr open_by_handle_at add_key request_key keyctl bpf perf_event_open userfaultfd "
      "syslog",
      EPERM);
  filter.deny("unshare clone", EPERM, {argument_has(0, CLONE_NEWUSER)});
  // These two take their arguments in memory, which a filter cannot inspect. ENOSYS makes programs
  // fall back on older calls.
  filter.deny("clone3 io_uring_setup", ENOSYS);
  // MSG_FASTOPEN connects a socket without a call of `connect`.
  filter.deny("sendto sendmmsg", EOPNOTSUPP, {argument_has(3, MSG_FASTOPEN)});
  filter.deny("sendmsg", EOPNOTSUPP, {argument_has(2, MSG_FASTOPEN)});
  // AF_VSOCK reaches a virtual machine's host, even from inside a network namespace.
  filter.deny("socket", EAFNOSUPPORT, {argument_is(0, AF_VSOCK)});
}

// Allows only sockets that can send nothing before a `connect`, since that is the call that the
// broker judges.
void restrict_sockets(CallFilter& filter, bool has_proxy) {
  constexpr std::uint64_t type_mask = 0xF;
  const scmp_datum_t last_family = has_proxy ? AF_INET : AF_UNIX;
  filter.deny("socket", EACCES, {{0, SCMP_CMP_GT, last_family, 0}});
  for (const int type : {SOCK_DGRAM, SOCK_RAW, SOCK_RDM, SOCK_DCCP, SOCK_PACKET})
    filter.deny("socket socketpair", EACCES, {masked_argument_is(1, type_mask, type)});
  filter.deny("socket", EACCES, {{2, SCMP_CMP_GT, IPPROTO_TCP, 0}});
}

// Landlock governs opening, making and removing files, but not their attributes.
void restrict_files(CallFilter& filter, const reaper::SandboxPlan& plan) {
  filter.send_to_broker("chmod fchmod fchmodat utimensat truncate");
  if (!plan.can_move_files()) filter.send_to_broker("rename renameat renameat2");
  filter.deny("chown fchown lchown fchownat utime utimes futimesat inotify_add_watch fanotify_mark",
              EPERM);
  filter.deny("setxattr lsetxattr fsetxattr removexattr lremovexattr fremovexattr", ENOTSUP);
  // These empty a file without opening it for writing.
  for (const int mode : {O_RDONLY, O_ACCMODE}) {
    filter.deny("open", EACCES, {masked_argument_is(1, O_ACCMODE | O_TRUNC, mode | O_TRUNC)});
    filter.deny("openat", EACCES, {masked_argument_is(2, O_ACCMODE | O_TRUNC, mode | O_TRUNC)});
  }
  filter.deny("openat2", ENOSYS);
  // The requests that set a file's flags, as chattr does, are of the kinds 'f' and 'X'.
  for (const unsigned kind : {unsigned{'f'}, unsigned{'X'}}) {
    filter.deny(
        "ioctl", EPERM,
        {masked_argument_is(1, _IOC(_IOC_WRITE, 0xFF, 0, 0), _IOC(_IOC_WRITE, kind, 0, 0))});
  }
  filter.send_to_broker("ioctl", {argument_is(1, TIOCGPTPEER)});
}

// Without namespaces the program can name the user's other processes, and often runs as the same
// user. These rules keep it from signalling them, rescheduling them or sharing memory with them.
void restrict_processes(CallFilter& filter, const reaper::SandboxPlan& plan) {
  filter.deny(
      "shmget shmat shmctl msgget msgsnd msgrcv msgctl semget semop semtimedop semctl "
      "mq_open mq_unlink ioprio_set",
      EPERM);
  filter.send_to_broker(
      "prlimit64 sched_setaffinity sched_setscheduler sched_setparam sched_setattr",
      {{0, SCMP_CMP_NE, 0, 0}});
  filter.send_to_broker("setpriority");
  if (plan.scopes_signals()) return;
  filter.send_to_broker("kill tkill tgkill rt_sigqueueinfo rt_tgsigqueueinfo");
  filter.deny("pidfd_send_signal", ENOSYS);
  // These name a process that is to get SIGIO.
  for (const int command : {F_SETOWN, F_SETOWN_EX})
    filter.deny("fcntl", EPERM, {argument_is(1, command)});
  for (const int request : {FIOSETOWN, SIOCSPGRP})
    filter.deny("ioctl", EPERM, {argument_is(1, request)});
}

// Calls that came after Linux 6.1, such as fchmodat2 and setxattrat, would pass the rules above.
// They have the same numbers on every processor.
void deny_newer_calls(CallFilter& filter) {
  constexpr int first = 451;
  constexpr int last = 511;
  for (int call = first; call <= last; ++call) filter.deny(call, ENOSYS);
}

}  // namespace

std::string call_filter_for(const reaper::SandboxPlan& plan) {
  CallFilter filter;
  // The broker knows only the calls of its own architecture.
  if (!plan.needs_broker()) filter.allow_32_bit_programs();
  deny_escapes(filter);
  if (plan.needs_broker()) filter.send_to_broker("connect");
  if (plan.uses_landlock()) {
    restrict_sockets(filter, plan.proxy_port != 0);
    restrict_files(filter, plan);
    restrict_processes(filter, plan);
    deny_newer_calls(filter);
  }
  return filter.in_hexadecimal();
}

}  // namespace noughts
