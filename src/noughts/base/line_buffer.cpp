#include "noughts/base/line_buffer.hpp"

#include <algorithm>
#include <utility>

namespace noughts {

std::optional<std::string_view> LineBuffer::take(std::string_view& bytes) {
  if (std::exchange(returned_, false)) line_.clear();
  const std::size_t end = bytes.find('\n');
  // Room for a CR, and for one more byte to show an overflow.
  line_ += bytes.substr(0, std::min(end, limit_ + 2 - line_.size()));
  returned_ = end != std::string_view::npos;
  bytes.remove_prefix(returned_ ? end + 1 : bytes.size());
  return returned_ ? std::optional(content()) : std::nullopt;
}

std::optional<std::string_view> LineBuffer::take_rest() {
  if (std::exchange(returned_, true) || line_.empty()) return std::nullopt;
  return content();
}

std::string_view LineBuffer::content() const {
  return std::string_view(line_).substr(0, line_.size() - (line_.ends_with('\r') ? 1 : 0));
}

}  // namespace noughts
