#include "noughts/host/sandbox/sandbox_kind.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <cstdlib>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/os/paths.hpp"
#include "noughts/os/places.hpp"

namespace noughts {
namespace {

using SandboxTest = std::function<void(const reaper::SandboxPlan&)>;

// The same kind, with a user under which it works. An error's message is the bare reason, for the
// caller to put in a sentence.
Result<reaper::SandboxPlan> with_a_user_that_works(reaper::SandboxPlan kind,
                                                   const SandboxTest& try_out) {
  // Root is exempt from the limit on processes, so its programs should run as another user. A
  // container may allow no other user, though, and then root itself is tried.
  kind.user = geteuid() == 0 ? reaper::SandboxPlan::new_user : 0;
  Result<void> tried = attempt([&] { try_out(kind); });
  if (!tried && std::exchange(kind.user, 0) != 0) tried = attempt([&] { try_out(kind); });
  if (tried) return kind;
  const Error& error = tried.error();
  return failure(error.detail.empty() ? error.message : error.detail);
}

Result<reaper::SandboxPlan> with_bubblewrap(const SandboxTest& try_out) {
  const std::optional program = find_program("bwrap");
  if (!program) return failure("bwrap is not installed, so install the package bubblewrap");
  Result<reaper::SandboxPlan> kind =
      with_a_user_that_works({.bubblewrap = real_path(".") / *program}, try_out);
  if (kind) return kind;
  return failure(fmt::format("bubblewrap failed with \"{}\", so let bwrap make user namespaces",
                             kind.error().message));
}

Result<reaper::SandboxPlan> with_landlock(long newest_version, const SandboxTest& try_out) {
  const long version =
      syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION);
  if (version < 0 && errno == EOPNOTSUPP)
    return failure("Landlock is switched off, so add landlock to the kernel's lsm= option");
  if (version < 0) {
    return failure(
        "Landlock is missing, so use Linux 5.13 or later, in a container that allows it");
  }
  Result<reaper::SandboxPlan> kind =
      with_a_user_that_works({.landlock_abi = std::min(version, newest_version)}, try_out);
  if (kind) return kind;
  return failure(
      fmt::format("Landlock failed with \"{}\", so use a machine that allows it and seccomp",
                  kind.error().message));
}

}  // namespace

reaper::SandboxPlan find_sandbox_kind(const SandboxTest& try_out) {
  const char* setting = std::getenv("NOUGHTS_SANDBOX");
  const std::string_view wanted = setting == nullptr ? "" : setting;
  constexpr std::string_view with_version = "landlock:";
  const long version = wanted.starts_with(with_version)
                           ? parse_number<long>(wanted.substr(with_version.size())).value_or(0)
                           : 0;
  if (!wanted.empty() && wanted != "bubblewrap" && wanted != "landlock" && version < 1) {
    refuse(
        fmt::format("NOUGHTS_SANDBOX is {}, and must be bubblewrap, landlock or landlock:VERSION",
                    quoted_excerpt(wanted)));
  }
  if (const std::string parent = temporary_folder(); access(parent.c_str(), W_OK) != 0) {
    refuse(cannot("make the sandbox's folder in", parent, errno).message +
               "; set TMPDIR to another folder",
           Error::Remedy::no_sandbox);
  }
  std::vector<std::string> reasons;
  if (!wanted.starts_with("landlock")) {
    const Result<reaper::SandboxPlan> kind = with_bubblewrap(try_out);
    if (kind) return *kind;
    reasons.push_back(kind.error().message);
  }
  if (wanted != "bubblewrap") {
    const Result<reaper::SandboxPlan> kind =
        with_landlock(version < 1 ? LONG_MAX : version, try_out);
    if (kind) return *kind;
    reasons.push_back(kind.error().message);
  }
  refuse(fmt::format("no sandbox can start here: {}", fmt::join(reasons, "; ")),
         Error::Remedy::no_sandbox);
}

}  // namespace noughts
