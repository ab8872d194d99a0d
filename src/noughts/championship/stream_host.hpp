#pragma once

#include <stop_token>

#include "noughts/championship/host_dialogue.hpp"

namespace noughts {

/// Plays `dialogue` to its end over two descriptors, such as stdin and stdout. Each reply is
/// written at once. The caller should ignore SIGPIPE.
void host_on_streams(HostDialogue& dialogue, int input, int output, const std::stop_token& stop);

}  // namespace noughts
