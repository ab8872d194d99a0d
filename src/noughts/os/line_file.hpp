#pragma once

#include <sys/types.h>

#include <string>

#include "noughts/os/file_claims.hpp"
#include "noughts/os/stream.hpp"
#include "noughts/os/text_form.hpp"

namespace noughts {

/// A file that grows a line at a time. Each line is one write, so a kill leaves whole lines.
/// Lines take the encoding and the line ends that the file already has.
class LineFile {
 public:
  /// Throws a Failure if it cannot be opened or claimed.
  LineFile(std::string name, Claim claim);

  /// `line` is ASCII. One that does not fit is taken back. `may_wait` is for a stream.
  Result<void> append(const std::string& line, const Stream::Patience& may_wait);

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
  [[nodiscard]] off_t size() const;
  /// Goes back from `end` over the code units that `skips` holds of, and returns where it stops.
  [[nodiscard]] off_t skip_back(off_t end, bool (*skips)(char32_t)) const;
  [[nodiscard]] std::string bytes_at(off_t start, std::size_t most) const;
  Result<void> cut_to(off_t size);

  std::string name_;
  Descriptor file_;
  std::optional<Stream> stream_;
  TextForm form_;
  /// Of a long line that a pipe took only a part of.
  std::size_t sent_ = 0;
};

}  // namespace noughts
