#include "cli/render/words.hpp"

#include <fmt/format.h>

#include "noughts/base/numbers.hpp"

namespace noughts::cli {

std::string games_played(std::uint64_t played, std::uint64_t planned,
                         std::optional<std::uint64_t> distinct) {
  return counted(played, "game") +
         (played < planned ? " of " + grouped(planned) + " (interrupted)" : "") +
         (distinct && distinct < played ? ", " + grouped(*distinct) + " distinct" : "");
}

std::string score_words(const Score& score) {
  return fmt::format("{}, {}, {}", counted(score.wins, "win"), counted(score.draws, "draw"),
                     counted(score.losses, "loss"));
}

}  // namespace noughts::cli
