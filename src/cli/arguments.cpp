#include "cli/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>

#include "noughts/api/entrants.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/spelling.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/any_game.hpp"
#include "noughts/notation/read/geometry.hpp"

namespace noughts::cli {

const std::vector<std::string>& Arguments::texts(const std::string& name) const {
  return entries_.at(name).typed;
}

const std::string& Arguments::text(const std::string& name) const {
  return has(name) ? texts(name).back() : entries_.at(name).fallback;
}

std::uint64_t Arguments::number(const std::string& name, std::uint64_t least,
                                std::uint64_t most) const {
  const std::optional value = parse_number<std::uint64_t>(text(name));
  if (!value || *value < least || *value > most) {
    refuse(fmt::format("{} takes a whole number from {} to {}, not {}", name, least, most,
                       quoted_excerpt(text(name))));
  }
  return *value;
}

Seconds Arguments::seconds(const std::string& name) const {
  constexpr double longest = api::longest_wait.count();
  const double value = parse_number<double>(text(name)).value_or(0);
  if (value > 0 && value <= longest) return Seconds(value);
  refuse(fmt::format("{} takes a number of seconds above 0 and up to {:.0f}, such as 2.5, not {}",
                     name, longest, quoted_excerpt(text(name))));
}

std::size_t Arguments::one_of(const std::string& name,
                              const std::vector<std::string>& words) const {
  for (std::size_t index = 0; index < words.size(); ++index) {
    if (normal_name(words[index]) == normal_name(text(name))) return index;
  }
  refuse(fmt::format("{} takes {}, not {}", name, fmt::join(words, " or "),
                     quoted_excerpt(text(name))));
}

std::optional<double> Arguments::points_if_given(const std::string& name) const {
  if (!has(name)) return std::nullopt;
  const std::optional points = parse_number<double>(text(name));
  if (!points || !std::isfinite(*points) || *points < 0)
    refuse(fmt::format("{} takes points, such as 1000 or 999.5, not '{}'", name, text(name)));
  return points;
}

Geometry Arguments::board() const { return require(read_geometry(text("--board"))); }

AnyBoard Arguments::any_board() const { return require(read_board(text("--board"))); }

api::PlayerSpec Arguments::player_called(const std::string& typed) const {
  const auto own = std::ranges::find(own_players_, typed, &api::PlayerSpec::name);
  return own == own_players_.end() ? typed : *own;
}

std::vector<api::PlayerSpec> Arguments::players() const {
  std::vector<api::PlayerSpec> players;
  for (const std::string& typed : texts("PLAYER")) players.push_back(player_called(typed));
  return players;
}

api::BotSettings Arguments::bots() const {
  return {.move_time = seconds_if_given("--move-time"),
          .start_time = seconds("--start-time"),
          .whole_games = has("--whole-games"),
          .convention = text_if_given("--convention"),
          .plays = mark_if_given("--plays"),
          .sandbox = has("--sandbox"),
          .no_sandbox = has("--no-sandbox"),
          .answers = text_if_given("--answers"),
          .keys = text_if_given("--keys"),
          .marks = text_if_given("--marks"),
          .cells = text_if_given("--cells"),
          .browser = text_if_given("--browser"),
          .allow_network = has("--allow-network"),
          .python = python_,
          .think = seconds_if_given("--think")};
}

api::WalkLimits Arguments::walk() const {
  return {.budget = seconds_if_given("--budget"),
          .repeats = number("--repeats", 1),
          .max_positions = number_if_given("--max-positions", 1, 1'000'000'000)};
}

}  // namespace noughts::cli
