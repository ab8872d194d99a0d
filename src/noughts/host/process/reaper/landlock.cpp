#include "noughts/host/process/reaper/landlock.hpp"

#include <linux/landlock.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include <algorithm>
#include <cstdint>
#include <filesystem>

#include "noughts/base/embedded.hpp"

namespace noughts::reaper {
namespace {

namespace fs = std::filesystem;
using Access = std::uint64_t;

// These are defined here because the kernel headers of Ubuntu 22.04 know only the first version of
// Landlock.
constexpr Access access_to_move = 1U << 13U;
constexpr std::uint64_t scope_of_signals = 1U << 1U;
struct RulesetAttributes {
  Access handled_files = 0;
  Access handled_network = 0;
  std::uint64_t scopes = 0;
};

constexpr Access first_version_access = access_to_move - 1;
constexpr Access access_to_read =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_READ_DIR;
constexpr Access access_of_files =
    LANDLOCK_ACCESS_FS_EXECUTE | LANDLOCK_ACCESS_FS_READ_FILE | LANDLOCK_ACCESS_FS_WRITE_FILE;
constexpr Access access_to_make_devices =
    LANDLOCK_ACCESS_FS_MAKE_CHAR | LANDLOCK_ACCESS_FS_MAKE_BLOCK;

std::string preloaded_library(const SandboxFolder& scratch) {
  return scratch.path() + "/private_tmp.so";
}

// A path that is missing needs no rule.
void allow(const Descriptor& ruleset, const std::string& path, Access access, int flags = 0) {
  const Descriptor place(open(path.c_str(), O_PATH | O_CLOEXEC | flags));
  struct stat file = {};
  if (place.get() < 0 || fstat(place.get(), &file) != 0 || S_ISLNK(file.st_mode)) return;
  const landlock_path_beneath_attr rule{
      .allowed_access = S_ISDIR(file.st_mode) ? access : access & access_of_files,
      .parent_fd = place.get()};
  ensure(syscall(SYS_landlock_add_rule, ruleset.get(), LANDLOCK_RULE_PATH_BENEATH, &rule, 0) == 0,
         "cannot show " + path);
}

// A rule holds for all that lies below its path, so a folder with hidden parts is shown entry by
// entry.
void allow_reading(const Descriptor& ruleset, const std::string& path, const Strings& hidden,
                   int flags) {
  if (std::ranges::none_of(hidden, [&](const std::string& part) { return lies_in(part, path); })) {
    allow(ruleset, path, access_to_read, flags);
  } else if (std::ranges::count(hidden, path) == 0) {
    allow(ruleset, path, LANDLOCK_ACCESS_FS_READ_DIR, flags);
    std::error_code error;
    for (fs::directory_iterator entry(path, error), end; !error && entry != end;
         entry.increment(error))
      allow_reading(ruleset, entry->path(), hidden, O_NOFOLLOW);
  }
}

}  // namespace

void move_to_copy(SandboxPlan& plan, const SandboxFolder& scratch) {
  // Link each shown path into the copy, so that a relative path such as ../node_modules still finds
  // it.
  std::string last_link;
  for (const std::string& path : plan.shown) {
    if (lies_in(path, last_link)) continue;
    std::error_code is_in_the_copy;
    fs::create_directories(fs::path(scratch.root() + path).parent_path());
    fs::create_symlink(path, scratch.root() + path, is_in_the_copy);
    if (!is_in_the_copy) last_link = path;
  }
  fs::current_path(scratch.root() + plan.current_folder);

  const std::string library = preloaded_library(scratch);
  const Descriptor file(open(library.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0500));
  const std::string_view private_tmp_library = reaper_files["libnoughts_private_tmp.so"];
  ensure(write(file.get(), private_tmp_library.data(), private_tmp_library.size()) ==
             std::ssize(private_tmp_library),
         "cannot write " + library);
  plan.settings.insert(plan.settings.end(),
                       {"LD_PRELOAD=" + library, "NOUGHTS_TMP=" + scratch.tmp()});
}

Descriptor make_ruleset(const SandboxPlan& plan, const SandboxFolder& scratch) {
  // Whatever else later versions can restrict, the seccomp filter does on every kernel.
  const RulesetAttributes attributes{
      .handled_files = first_version_access | (plan.can_move_files() ? access_to_move : 0),
      .scopes = plan.scopes_signals() ? scope_of_signals : 0};
  Descriptor ruleset(
      static_cast<int>(syscall(SYS_landlock_create_ruleset, &attributes, sizeof attributes, 0)));
  ensure(ruleset.get() >= 0, "cannot make a ruleset");
  for (const std::string& path : plan.shown) allow_reading(ruleset, path, plan.hidden, 0);
  // A program may name its own files by their full paths.
  for (const std::string& path : plan.copied) {
    std::error_code ignored;
    allow(ruleset, path,
          fs::is_directory(path, ignored) ? LANDLOCK_ACCESS_FS_READ_DIR : access_to_read,
          O_NOFOLLOW);
  }
  allow(ruleset, plan.main_file, access_to_read & access_of_files);
  // Landlock itself closes the memory, environment and open files of other processes in /proc.
  for (const char* path : {"/proc", "/sys/devices/system/cpu", "/dev/random", "/dev/urandom"})
    allow(ruleset, path, access_to_read);
  allow(ruleset, preloaded_library(scratch), access_to_read);
  // /dev/pts is not among them, since the user's own terminals are there.
  for (const char* device : {"/dev/null", "/dev/zero", "/dev/full", "/dev/tty", "/dev/ptmx"})
    allow(ruleset, device, access_of_files);
  for (const std::string& folder : {scratch.root(), plan.writable})
    allow(ruleset, folder, attributes.handled_files & ~access_to_make_devices);
  return ruleset;
}

void enforce(const Descriptor& ruleset) {
  ensure(syscall(SYS_landlock_restrict_self, ruleset.get(), 0) == 0, "cannot enforce the ruleset");
}

}  // namespace noughts::reaper
