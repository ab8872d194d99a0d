#pragma once

#include "noughts/bots/protocols/protocol.hpp"

namespace noughts::ugi {

/// The engine's end of the Universal Game Interface, which calls the referee the *manager*. The
/// engine goes on listening while it searches.
void run_engine(Engine& engine, const EngineIo& io);

}  // namespace noughts::ugi
