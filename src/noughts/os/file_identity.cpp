#include "noughts/os/file_identity.hpp"

#include <sys/stat.h>

#include "noughts/os/output_file.hpp"

namespace noughts {

FileIdentity::FileIdentity(const std::filesystem::path& name) {
  if (struct stat facts{}; stat(name.c_str(), &facts) == 0) {
    device_ = facts.st_dev;
    inode_ = facts.st_ino;
  } else {
    target_ = link_target(name).native();
  }
}

}  // namespace noughts
