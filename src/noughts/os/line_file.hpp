#pragma once

#include <cstdint>
#include <string>

#include "noughts/os/file_lock.hpp"
#include "noughts/os/stream.hpp"
#include "noughts/os/text_form.hpp"

namespace noughts {

/// A file that grows a line at a time. Each line is one write, so a kill leaves whole lines.
/// Lines take the encoding and the line ends that the file already has.
class LineFile {
 public:
  /// Throws a Failure if the file cannot be opened or locked.
  LineFile(std::string name, FileLock lock);

  /// `line` must be ASCII. If the disk fills part of the way through it, that part is removed
  /// again. `may_wait` matters only if the file is a pipe or a device.
  Result<void> append(const std::string& line, const Stream::MayWait& may_wait);

  /// Whether it is a regular file, and not this program's output.
  [[nodiscard]] bool is_on_disk() const { return !stream_; }
  [[nodiscard]] const TextForm& form() const { return form_; }

  /// Cuts off the zeros, or the half of a code unit, that a power cut can leave at the end.
  Result<void> drop_padding();
  /// Cuts off the last line that is not blank, and all that follows it.
  Result<void> drop_last_line();
  Result<void> clear();

 private:
  Result<void> add_to_disk(const std::string& line);
  [[nodiscard]] std::int64_t size() const;
  /// Moves back from the offset `end` while `skips` is true of the code unit before it.
  [[nodiscard]] std::int64_t skip_back(std::int64_t end, bool (*skips)(char32_t)) const;
  [[nodiscard]] std::string bytes_at(std::int64_t start, std::size_t most) const;
  Result<void> cut_to(std::int64_t size);

  std::string name_;
  Descriptor file_;
  std::optional<Stream> stream_;
  TextForm form_;
  /// How many bytes of the current line a pipe has taken, if it did not take them all.
  std::size_t sent_ = 0;
};

}  // namespace noughts
