#pragma once

#include <cstdio>
#include <filesystem>
#include <string>
#include <string_view>

namespace noughts {

/// A file that is written whole or not at all: until `commit`, one that exists is untouched. Pipes
/// and devices are written directly. Trouble is thrown as a Failure.
class OutputFile {
 public:
  explicit OutputFile(std::string name);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  void write(std::string_view bytes);
  [[nodiscard]] bool has_content() const { return has_content_; }
  void commit();

 private:
  int open_draft();
  [[noreturn]] void fail() const;

  std::string name_;
  std::filesystem::path target_;
  /// Empty when writing directly, and once committed.
  std::string draft_;
  std::FILE* file_ = nullptr;
  bool has_content_ = false;
};

}  // namespace noughts
