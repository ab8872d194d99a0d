#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <string>
#include <vector>

#include "noughts/game/deadline.hpp"
#include "noughts/game/geometry.hpp"

namespace noughts::cli {

/// What was typed for a command's options, by name. A value that does not suit is refused with a
/// message that names the option.
class Arguments {
 public:
  struct Entry {
    std::vector<std::string> typed;
    std::string fallback;
  };

  explicit Arguments(std::map<std::string, Entry> entries) : entries_(std::move(entries)) {}

  /// Whether the command has such an option.
  [[nodiscard]] bool takes(const std::string& name) const { return entries_.contains(name); }
  /// Whether it was typed; a default does not count.
  [[nodiscard]] bool has(const std::string& name) const { return !texts(name).empty(); }
  [[nodiscard]] const std::vector<std::string>& texts(const std::string& name) const;
  [[nodiscard]] const std::string& text(const std::string& name) const;

  [[nodiscard]] std::uint64_t number(
      const std::string& name, std::uint64_t least = 0,
      std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const;
  [[nodiscard]] Seconds seconds(const std::string& name) const;
  /// The index of the value among `words`, in either case.
  [[nodiscard]] std::size_t one_of(const std::string& name,
                                   const std::vector<std::string>& words) const;

  [[nodiscard]] Mark mark(const std::string& name) const {
    return one_of(name, {"X", "O"}) == 0 ? Mark::x : Mark::o;
  }

  [[nodiscard]] Geometry board() const;
  /// `--seed`, or a fresh one that is short enough to type again.
  [[nodiscard]] std::uint64_t seed() const;
  /// `--threads`, or 0 for one a core.
  [[nodiscard]] unsigned threads() const {
    return has("--threads") ? number("--threads", 1, 256) : 0;
  }
  [[nodiscard]] bool json() const { return has("--json"); }

 private:
  std::map<std::string, Entry> entries_;
};

}  // namespace noughts::cli
