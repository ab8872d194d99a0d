#pragma once

#include "noughts/bots/program/driver.hpp"

namespace noughts {

/// Makes drivers for a game for two people, in which every move is ours and no turn has a reply.
/// They play through the Interaction of the drivers that `make_driver` makes, which must have one.
/// "Our" mark is that of the player who moves first.
DriverMaker two_player_driver(DriverMaker make_driver);

}  // namespace noughts
