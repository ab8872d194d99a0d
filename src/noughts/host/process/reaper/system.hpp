#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

#include "noughts/host/process/reaper/plan.hpp"
#include "noughts/os/descriptor.hpp"
#include "noughts/os/process_tree.hpp"

/// Small helpers that the parts of the reaper share.
namespace noughts::reaper {

/// Throws `errno` unless the call worked.
inline void ensure(bool worked, const std::string& what) {
  if (!worked) throw std::system_error(errno, std::generic_category(), what);
}

/// The number after `label` in a file such as /proc/1/status, or -1.
inline long number_in(const std::string& path, const std::string& label, int base = 10) {
  const std::string text = proc::text_of(path);
  const std::size_t at = text.find('\n' + label);
  return at == std::string::npos ? -1 : std::strtol(&text[at + 1 + label.size()], nullptr, base);
}

/// Whether `path` is `folder` or lies in it. Both are in normal form.
inline bool lies_in(std::string_view path, std::string_view folder) {
  return !folder.empty() && path.starts_with(folder) &&
         (path.size() == folder.size() || folder == "/" || path[folder.size()] == '/');
}

/// Replaces this process with the command. If it returns, `errno` says why.
inline void execute(Strings words) {
  std::vector<char*> pointers;
  for (std::string& word : words) pointers.push_back(word.data());
  pointers.push_back(nullptr);
  execvp(pointers.front(), pointers.data());
}

}  // namespace noughts::reaper
