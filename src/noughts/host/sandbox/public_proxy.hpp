#pragma once

#include <sys/socket.h>

#include <thread>

#include "noughts/os/descriptor.hpp"

namespace noughts {

/// Whether an address is of the internet at large: not a loopback, private, link-local or multicast
/// one, nor one of this machine's own.
bool is_public_address(const sockaddr& address);

/// A SOCKS5 proxy on a loopback port, which connects to public addresses only. It resolves each
/// name itself and connects to the address that it has judged, so no name can lead to the user's
/// services.
class PublicProxy {
 public:
  /// Throws a Failure if it cannot listen.
  PublicProxy();

  [[nodiscard]] int port() const { return port_; }

 private:
  Descriptor listener_;
  int port_ = 0;
  std::jthread acceptor_;
};

}  // namespace noughts
