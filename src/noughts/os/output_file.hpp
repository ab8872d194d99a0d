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

/// A file that is written whole or not at all. The bytes go to a draft in the same folder, which
/// `commit` renames over the file. Pipes and devices are written directly. Errors are thrown as a
/// Failure.
class OutputFile {
 public:
  /// Whether the caller holds the file's lock, which could then not be taken a second time.
  enum class Locked : std::uint8_t { not_yet, already };

  /// Refuses a file that another run is writing. `stop` ends a wait for a pipe.
  explicit OutputFile(std::string name, std::stop_token stop = {}, Locked locked = Locked::not_yet);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  /// Whether `file` has the name of a draft. A run that is killed leaves its draft behind.
  static bool is_draft(const std::filesystem::path& file);

  void write(std::string_view bytes);
  [[nodiscard]] bool has_content() const { return has_content_; }
  /// If someone else has created the file since the constructor ran, keeps both theirs and the
  /// draft, and throws a Failure that names the draft.
  void commit();

 private:
  void flush();
  [[noreturn]] void fail() const;

  std::string name_;
  std::stop_token stop_;
  std::optional<Stream> stream_;
  std::filesystem::path target_;
  Descriptor old_file_;
  /// The draft's path. It is empty for a stream, and after `commit`.
  std::string draft_;
  Descriptor draft_file_;
  std::string unwritten_;
  bool has_content_ = false;
};

}  // namespace noughts
