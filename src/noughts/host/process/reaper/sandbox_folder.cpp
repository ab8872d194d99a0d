#include "noughts/host/process/reaper/sandbox_folder.hpp"

#include <sys/sendfile.h>
#include <sys/stat.h>

#include <algorithm>
#include <filesystem>

#include "noughts/host/process/reaper/system.hpp"

namespace noughts::reaper {
namespace {

namespace fs = std::filesystem;

// A file that has gone since the plan was made, or that the user may not read, is left out.
void copy_regular_file(const std::string& from, const std::string& to, int flags) {
  const Descriptor source(open(from.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK | flags));
  struct stat file = {};
  if (fstat(source.get(), &file) != 0 || !S_ISREG(file.st_mode)) return;
  const Descriptor copy(
      open(to.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, (file.st_mode & 0755U) | 0600U));
  ensure(copy.get() >= 0, "cannot copy " + from);
  for (ssize_t size = 1; size > 0;) {
    size = sendfile(copy.get(), source.get(), nullptr, most_file_bytes);
    ensure(size >= 0, "cannot copy " + from);
  }
}

void copy_entry(const std::string& from, const std::string& to) {
  std::error_code ignored;
  const fs::file_status status = fs::symlink_status(from, ignored);
  fs::create_directories(fs::path(to).parent_path());
  if (is_directory(status)) {
    fs::create_directory(to);
  } else if (is_symlink(status)) {
    fs::copy_symlink(from, to);
  } else {
    copy_regular_file(from, to, O_NOFOLLOW);
  }
}

// Restores the owner's permissions on every folder. The program may have removed them, which would
// keep its files from being deleted.
void restore_permissions(const fs::path& folder) {
  chmod(folder.c_str(), S_IRWXU);
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    std::error_code ignored;
    if (is_directory(entry->symlink_status(ignored))) restore_permissions(entry->path());
  }
}

}  // namespace

SandboxFolder::SandboxFolder(const std::string& parent)
    : path_(parent + std::string(scratch_name) + "XXXXXX") {
  ensure(mkdtemp(path_.data()) != nullptr, "cannot make a scratch folder in " + parent);
}

SandboxFolder::~SandboxFolder() {
  std::error_code error;
  fs::remove_all(path_, error);
  if (!error) return;
  restore_permissions(path_);
  fs::remove_all(path_, error);
}

void SandboxFolder::fill(const SandboxPlan& plan) const {
  for (const std::string& folder : {tmp(), root() + plan.folder, root() + plan.current_folder})
    fs::create_directories(folder);
  if (!plan.main_file.empty()) {
    fs::create_directories(fs::path(root() + plan.main_file).parent_path());
    copy_regular_file(plan.main_file, root() + plan.main_file, 0);
  }
  for (const std::string& path : plan.copied) copy_entry(path, root() + path);
}

long bytes_in(const std::string& folder) {
  constexpr long block = 4096;
  long bytes = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    struct stat file = {};
    lstat(entry->path().c_str(), &file);
    bytes += std::max(block, file.st_blocks * S_BLKSIZE);
  }
  return bytes;
}

}  // namespace noughts::reaper
