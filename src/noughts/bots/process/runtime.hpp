#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace noughts {

/// Where an interpreter really is.
struct Runtime {
  std::string program;
  /// Its installation, and its virtual environment if it has one.
  std::vector<std::filesystem::path> folders = {};
};

/// Whether `program` is a Python, Node or Ruby.
bool is_interpreter(const std::string& program);

/// It sees through a version manager's wrapper, which can take longer to start than the
/// interpreter. Without `with_folders` they may be left out. Requires a program that can be run.
Runtime runtime_of(const std::string& program, bool with_folders);

}  // namespace noughts
