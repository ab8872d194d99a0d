#pragma once

#include "noughts/base/failure.hpp"
#include "noughts/base/npy.hpp"
#include "noughts/bots/bot.hpp"
#include "noughts/os/paths.hpp"
#include "noughts/players/entrant.hpp"
#include "noughts/strategy/weight_table.hpp"

namespace noughts {

/// The player `FILE.npy`: a policy with a weight for each move in each position.
inline Result<Entrant> make_saved_table(std::string_view name, const BotOptions& options) {
  return attempt([&] {
    const std::string file(name);
    if (!is_file(file)) refuse("there is no file '" + file + "'");
    NumberArray array = require(read_npy(start_of_file(file, SIZE_MAX), file));
    return Entrant::of(std::make_shared<WeightTable>(
        std::make_shared<PositionTable>(options.geometry, options.stop_making),
        std::move(array.values), array.shape));
  });
}

}  // namespace noughts
