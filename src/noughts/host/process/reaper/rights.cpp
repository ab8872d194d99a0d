#include "noughts/host/process/reaper/rights.hpp"

#include <grp.h>
#include <linux/capability.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <linux/securebits.h>
#include <sys/fsuid.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/sysinfo.h>

#include <algorithm>
#include <charconv>
#include <csignal>

#include "noughts/host/process/reaper/link.hpp"
#include "noughts/host/process/reaper/system.hpp"

namespace noughts::reaper {
namespace {

using Capabilities = std::array<__user_cap_data_struct, _LINUX_CAPABILITY_U32S_3>;

bool has_capability(int capability) {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
  Capabilities held{};
  return syscall(SYS_capget, &header, held.data()) == 0 &&
         (held[0].effective & CAP_TO_MASK(capability)) != 0;
}

// The narrowest capability that lets a process read any file. Docker gives root CAP_DAC_OVERRIDE
// but not the narrower CAP_DAC_READ_SEARCH.
int capability_to_read() {
  return has_capability(CAP_DAC_READ_SEARCH) ? CAP_DAC_READ_SEARCH : CAP_DAC_OVERRIDE;
}

void keep_capabilities(unsigned mask) {
  __user_cap_header_struct header{.version = _LINUX_CAPABILITY_VERSION_3, .pid = 0};
  Capabilities kept{{{.effective = mask, .permitted = mask, .inheritable = mask}}};
  ensure(syscall(SYS_capset, &header, kept.data()) == 0, "cannot drop capabilities");
}

void become_user(uid_t user) {
  ensure(setgroups(0, nullptr) == 0 && setresgid(user, user, user) == 0 &&
             setresuid(user, user, user) == 0,
         "cannot change the user");
  // An interpreter or a library may lie in a folder that only root can read. This capability opens
  // those, while the mounts or Landlock still decide what the program can reach.
  const int capability = capability_to_read();
  keep_capabilities(CAP_TO_MASK(capability));
  ensure(prctl(PR_CAP_AMBIENT, PR_CAP_AMBIENT_RAISE, capability, 0, 0) == 0,
         "cannot keep a capability");
}

// A lower limit that the user has set stays.
void limit(decltype(RLIMIT_CORE) resource, rlim_t most) {
  rlimit limits{};
  getrlimit(resource, &limits);
  limits.rlim_cur = limits.rlim_max = std::min(limits.rlim_max, most);
  ensure(setrlimit(resource, &limits) == 0, "cannot set a limit");
}

long limit_on_tasks(const SandboxPlan& plan) {
  if (plan.user != 0 || !plan.uses_landlock()) return plan.most_tasks;
  // Here the program runs as the user, with no user namespace, and RLIMIT_NPROC counts all of the
  // user's processes. So that limit is set only to stop a runaway, and Sandbox::limit_passed counts
  // the program's own tasks.
  constexpr long room_for_others = 4096;
  struct sysinfo machine = {};
  sysinfo(&machine);
  return machine.procs + room_for_others + plan.most_tasks;
}

}  // namespace

uid_t make_files_as_new_user() {
  // A random id far above those that systems give out, so that it is unlikely to be another
  // sandbox's.
  uid_t user = 0;
  ensure(getentropy(&user, sizeof user) == 0, "cannot choose a user");
  user = (1U << 30U) + (user >> 3U);
  errno = EPERM;
  ensure(has_capability(CAP_KILL) && has_capability(CAP_DAC_OVERRIDE) &&
             prctl(PR_SET_SECUREBITS, SECBIT_NO_SETUID_FIXUP) == 0,
         "cannot change the user");
  // The new user must own the program's pipes in order to open them by name, as /dev/stdout.
  for (int descriptor = 0; descriptor < link_descriptor; ++descriptor) {
    struct stat file = {};
    if (fstat(descriptor, &file) == 0 && S_ISFIFO(file.st_mode))
      ensure(fchown(descriptor, user, user) == 0, "cannot change the user");
  }
  setfsgid(user);
  setfsuid(user);
  return user;
}

void drop_rights(const SandboxPlan& plan) {
  for (const std::string& setting : plan.settings) {
    const std::size_t sign = setting.find('=');
    setenv(setting.substr(0, sign).c_str(), &setting[sign + 1], 1);
  }
  // A new session has no controlling terminal, so the program cannot inject keys into the user's.
  ensure(setsid() >= 0, "cannot start a session");
  limit(RLIMIT_CORE, 0);
  limit(RLIMIT_NPROC, limit_on_tasks(plan));
  limit(RLIMIT_DATA, plan.most_data_bytes);
  limit(RLIMIT_FSIZE, most_file_bytes);
  plan.user == 0 ? keep_capabilities(0) : become_user(static_cast<uid_t>(plan.user));
  ensure(prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0, "cannot drop privileges");
  prctl(PR_SET_PDEATHSIG, SIGKILL);
}

Descriptor load_filter(const SandboxPlan& plan) {
  std::vector<sock_filter> code(plan.filter.size() / 2 / sizeof(sock_filter));
  auto* bytes = reinterpret_cast<unsigned char*>(code.data());
  for (std::size_t at = 0; at < code.size() * sizeof(sock_filter); ++at)
    std::from_chars(&plan.filter[2 * at], &plan.filter[2 * at] + 2, bytes[at], 16);
  const sock_fprog program{.len = static_cast<unsigned short>(code.size()), .filter = code.data()};
  const bool has_listener = plan.needs_broker();
  // Without the first flag, kernels before 5.16 slow a filtered program down to guard it against
  // speculative execution.
  const unsigned long flags =
      SECCOMP_FILTER_FLAG_SPEC_ALLOW | (has_listener ? SECCOMP_FILTER_FLAG_NEW_LISTENER : 0);
  const long result = syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, flags, &program);
  ensure(result >= 0, "cannot load a seccomp filter");
  return Descriptor(has_listener ? static_cast<int>(result) : -1);
}

}  // namespace noughts::reaper
