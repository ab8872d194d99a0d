#pragma once

#include <functional>
#include <stop_token>
#include <string_view>

#include "noughts/championship/address.hpp"
#include "noughts/championship/guest_dialogue.hpp"
#include "noughts/game/deadline.hpp"

namespace noughts {

struct ClientOptions {
  Address address = {};
  /// How long the server may take to connect, and then to ask for each next move.
  Seconds timeout{10};
  std::stop_token stop = {};
  /// Given the bytes of both sides, in order, as they are.
  std::function<void(std::string_view)> on_traffic = {};
};

/// Plays a whole match over TCP. After a failure `dialogue` still holds the score so far.
Result<void> play_championship(GuestDialogue& dialogue, const ClientOptions& options);

}  // namespace noughts
