#pragma once

#include "noughts/bots/protocols/protocol.hpp"

namespace noughts::ugi {

/// The engine's end of the Universal Game Interface. It goes on listening while it searches.
void run_engine(Engine& engine, const EngineIo& io);

}  // namespace noughts::ugi
