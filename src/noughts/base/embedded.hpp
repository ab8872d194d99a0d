#pragma once

#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace noughts {

struct EmbeddedFile {
  /// Without its folder.
  std::string_view name;
  std::string_view bytes;
};

/// Files that are built into the program, such as scripts and a network's weights. `embed` in
/// CMakeLists.txt defines each table, and the code that uses one declares it `extern`.
struct EmbeddedFiles {
  std::span<const EmbeddedFile> files;

  std::string_view operator[](std::string_view name) const {
    for (const EmbeddedFile& file : files) {
      if (file.name == name) return file.bytes;
    }
    throw std::logic_error(std::string(name) + " is not built in");
  }

  /// The named files, one after another.
  [[nodiscard]] std::string joined(const std::vector<std::string_view>& names) const {
    std::string text;
    for (const std::string_view name : names) text += (*this)[name];
    return text;
  }
};

}  // namespace noughts
