#pragma once

#include <cstdint>
#include <string>

#include "noughts/championship/wire.hpp"

namespace noughts {

struct Address {
  /// A name, or an IPv4 or IPv6 address.
  std::string host = "127.0.0.1";
  std::uint16_t port = wire::default_port;
};

/// `127.0.0.1:45679` or `[::1]:45679`.
inline std::string to_text(const Address& address) {
  const bool ipv6 = address.host.find(':') != std::string::npos;
  return (ipv6 ? "[" + address.host + "]" : address.host) + ":" + std::to_string(address.port);
}

}  // namespace noughts
