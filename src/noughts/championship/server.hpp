#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <string>

#include "noughts/championship/address.hpp"
#include "noughts/championship/host_dialogue.hpp"

/// A server and a client for the tic-tac-toe championship of VolgaCTF 2016, in which a client that
/// outscores the server over many rounds wins a flag. wire.hpp has the protocol's text.
/// HostDialogue and GuestDialogue are the two sides of a match, and only turn bytes into bytes, so
/// sockets, pipes, tests and fuzzers all drive the same code. For example:
///
///     const auto server = Server::listen({.make_player = find_player("house")->make_player});
///     (*server)->run(stop);  // serves 127.0.0.1:45679 until `stop`
namespace noughts {

struct ServerOptions {
  /// Port 0 takes any free one.
  Address address = {};
  HostRules rules = {};
  /// One player for each client. They all move on one thread, so they must be quick.
  PlayerFactory make_player = {};
  /// How many bytes a player may gain in a match. Newcomers are refused unless there is room.
  std::size_t growth_of_a_player = 0;
  /// Fixes the random numbers of the first match, the second and so on. Otherwise the system seeds
  /// each.
  std::optional<std::uint64_t> seed = {};
  std::size_t max_connections = 10'000;
  /// 0 for no limit.
  std::size_t max_per_address = 0;

  /// Told of each match as it ends, before the client hears the last of it.
  std::function<void(const Address& peer, const HostDialogue&)> on_match_end = {};
  /// Told of trouble that the server lives through.
  std::function<void(const std::string&)> on_warning = {};
};

/// Hosts the championship over TCP, for many clients at once.
class Server {
 public:
  /// Clients may connect as soon as this returns.
  static Result<std::unique_ptr<Server>> listen(ServerOptions options);

  virtual ~Server() = default;

  /// With the port that was taken.
  [[nodiscard]] virtual Address address() const = 0;

  /// Serves until `stop`, then tells every client so and returns. Call it once.
  virtual void run(std::stop_token stop) = 0;
};

}  // namespace noughts
