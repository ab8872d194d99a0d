#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <vector>

namespace noughts {

/// Where an interpreter really is.
struct Runtime {
  std::string program;
  /// Its installation, its virtual environment, and all the places where it looks for libraries.
  std::vector<std::filesystem::path> folders = {};
  /// The variables, such as PYTHONPATH, that it needs in order to find those from another home.
  std::map<std::string, std::vector<std::filesystem::path>> search_paths = {};
  /// Other programs that it must find on PATH.
  std::vector<std::filesystem::path> tools = {};
};

/// Asks the interpreter `program` where it is installed. This sees through a version manager's
/// wrapper script, which can take longer to start than the interpreter. Without `with_folders`,
/// only the result's `program` is sure to be filled in. `program` must be one that can be run.
Runtime runtime_of(const std::string& program, bool with_folders);

}  // namespace noughts
