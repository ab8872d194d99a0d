#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

#include "noughts/os/stream.hpp"

namespace noughts {

/// Where writing to `name` would put the bytes: a full path with no link in it, even if the last
/// link leads to a file that does not exist yet.
std::filesystem::path link_target(const std::filesystem::path& name);

/// A file that is written whole or not at all: until `commit`, one that exists is untouched. Pipes
/// and devices are written directly. Trouble is thrown as a Failure.
class OutputFile {
 public:
  enum class Claimed : std::uint8_t { not_yet, already };

  /// Refuses a file that another run is writing. `stop` ends a wait for a pipe.
  explicit OutputFile(std::string name, std::stop_token stop = {},
                      Claimed claimed = Claimed::not_yet);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Whether `file` is named as one is before its `commit`. A run that is killed leaves those.
  static bool is_draft(const std::filesystem::path& file);

  void write(std::string_view bytes);
  [[nodiscard]] bool has_content() const { return has_content_; }
  /// If a file of its name has been made meanwhile, both are kept, and the Failure says where.
  void commit();

 private:
  void flush();
  [[noreturn]] void fail() const;

  std::string name_;
  std::stop_token stop_;
  std::optional<Stream> stream_;
  std::filesystem::path target_;
  Descriptor old_file_;
  /// Empty for a stream, and once committed.
  std::string draft_;
  Descriptor draft_file_;
  std::string unwritten_;
  bool has_content_ = false;
};

}  // namespace noughts
