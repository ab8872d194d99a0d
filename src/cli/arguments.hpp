#pragma once

#include <cstdint>
#include <limits>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "noughts/api/common.hpp"

namespace noughts::cli {

/// What was typed for a command's options, by name. A value that does not suit is refused with a
/// message that names the option.
class Arguments {
 public:
  struct Entry {
    std::vector<std::string> typed;
    std::string fallback;
  };

  /// `own_players` are Python's callables and tables. An argument that has the name of one means
  /// that player. `python` is the interpreter that runs Python functions in files.
  explicit Arguments(std::map<std::string, Entry> entries,
                     std::vector<api::PlayerSpec> own_players = {},
                     std::optional<std::string> python = {})
      : entries_(std::move(entries)),
        own_players_(std::move(own_players)),
        python_(std::move(python)) {}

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

  // The same, but nothing for an option that was not typed.
  [[nodiscard]] std::optional<std::string> text_if_given(const std::string& name) const {
    return has(name) ? std::optional(text(name)) : std::nullopt;
  }
  [[nodiscard]] std::optional<std::uint64_t> number_if_given(
      const std::string& name, std::uint64_t least = 0,
      std::uint64_t most = std::numeric_limits<std::uint64_t>::max()) const {
    return has(name) ? std::optional(number(name, least, most)) : std::nullopt;
  }
  [[nodiscard]] std::optional<Seconds> seconds_if_given(const std::string& name) const {
    return has(name) ? std::optional(seconds(name)) : std::nullopt;
  }
  [[nodiscard]] std::optional<double> points_if_given(const std::string& name) const;
  [[nodiscard]] std::optional<Mark> mark_if_given(const std::string& name) const {
    return has(name) ? std::optional(mark(name)) : std::nullopt;
  }

  // The options that several commands share.
  [[nodiscard]] Geometry board() const;
  /// For a command that serves ultimate too.
  [[nodiscard]] AnyBoard any_board() const;
  [[nodiscard]] api::BotSettings bots() const;
  [[nodiscard]] api::WalkLimits walk() const;
  [[nodiscard]] api::PlayerSpec player(const std::string& name) const {
    return player_called(text(name));
  }
  [[nodiscard]] std::vector<api::PlayerSpec> players() const;
  [[nodiscard]] std::optional<std::uint64_t> seed() const { return number_if_given("--seed"); }
  /// `--threads`, or 0 for one a core.
  [[nodiscard]] unsigned threads() const {
    return number_if_given("--threads", 1, 256).value_or(0);
  }
  [[nodiscard]] bool json() const { return has("--json"); }

 private:
  [[nodiscard]] api::PlayerSpec player_called(const std::string& typed) const;

  std::map<std::string, Entry> entries_;
  std::vector<api::PlayerSpec> own_players_;
  std::optional<std::string> python_;
};

}  // namespace noughts::cli
