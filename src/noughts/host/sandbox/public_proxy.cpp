#include "noughts/host/sandbox/public_proxy.hpp"

#include <arpa/inet.h>
#include <ifaddrs.h>
#include <netdb.h>
#include <poll.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <chrono>
#include <cstring>
#include <future>
#include <list>
#include <memory>
#include <optional>
#include <string>

#include "noughts/base/failure.hpp"

namespace noughts {
namespace {

using namespace std::string_view_literals;

// An IPv4 address is in the form ::ffff:a.b.c.d.
using AddressBytes = std::array<unsigned char, 16>;

std::optional<AddressBytes> bytes_of_address(const sockaddr* address) {
  AddressBytes bytes{};
  if (address != nullptr && address->sa_family == AF_INET) {
    bytes[10] = bytes[11] = 0xFF;
    std::memcpy(&bytes[12], &reinterpret_cast<const sockaddr_in*>(address)->sin_addr, 4);
  } else if (address != nullptr && address->sa_family == AF_INET6) {
    std::memcpy(bytes.data(), &reinterpret_cast<const sockaddr_in6*>(address)->sin6_addr, 16);
  } else {
    return std::nullopt;
  }
  return bytes;
}

bool is_in_public_range(const AddressBytes& bytes) {
  constexpr std::array<unsigned char, 12> ipv4_prefix{0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xFF, 0xFF};
  // Public IPv6 addresses are those of 2000::/3.
  if (!std::equal(ipv4_prefix.begin(), ipv4_prefix.end(), bytes.begin()))
    return bytes[0] >> 5U == 1;
  const int first = bytes[12];
  const int second = bytes[13];
  const bool is_private = first == 10 || (first == 172 && second / 16 == 1) ||
                          (first == 192 && second == 168) || (first == 100 && second / 64 == 1);
  const bool is_link_local = first == 169 && second == 254;
  return first != 0 && first != 127 && first < 224 && !is_private && !is_link_local;
}

// Waits until the socket is ready. Returns false if a stop is requested first.
bool await_socket(int socket, short event, const std::stop_token& stop) {
  constexpr int stop_check_milliseconds = 50;
  pollfd wait{socket, event, 0};
  while (!stop.stop_requested() && poll(&wait, 1, stop_check_milliseconds) <= 0) {
  }
  return !stop.stop_requested();
}

bool send_whole(int socket, std::string_view bytes, const std::stop_token& stop) {
  while (!bytes.empty() && await_socket(socket, POLLOUT, stop)) {
    const ssize_t size = send(socket, bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (size < 0 && errno != EAGAIN) return false;
    bytes.remove_prefix(std::max<ssize_t>(size, 0));
  }
  return bytes.empty();
}

// Returns fewer than `count` bytes only if the connection ends first.
std::string receive_exactly(int socket, std::size_t count, const std::stop_token& stop) {
  std::string bytes(count, '\0');
  std::size_t done = 0;
  for (ssize_t size = 1; done < count && size > 0 && await_socket(socket, POLLIN, stop);) {
    size = recv(socket, &bytes[done], count - done, MSG_DONTWAIT);
    done += std::max<ssize_t>(size, 0);
  }
  return bytes.substr(0, done);
}

// The result is closed if the host has no public address that answers.
Descriptor connect_to_public(const std::string& host, int port, const std::stop_token& stop) {
  addrinfo hints{};
  hints.ai_socktype = SOCK_STREAM;
  addrinfo* first = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &first) != 0)
    return Descriptor();
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> all(first, freeaddrinfo);
  for (const addrinfo* each = first; each != nullptr; each = each->ai_next) {
    if (!is_public_address(*each->ai_addr)) continue;
    Descriptor link(socket(each->ai_family, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (connect(link.get(), each->ai_addr, each->ai_addrlen) != 0 && errno != EINPROGRESS) continue;
    int error = 0;
    socklen_t size = sizeof error;
    if (await_socket(link.get(), POLLOUT, stop) &&
        getsockopt(link.get(), SOL_SOCKET, SO_ERROR, &error, &size) == 0 && error == 0)
      return link;
  }
  return Descriptor();
}

// Reads the client's SOCKS5 request (RFC 1928) and makes the connection. Only requests by host name
// are supported, since Chromium sends even a numeric address as a name.
Descriptor open_requested_link(int client, const std::stop_token& stop) {
  const auto receive = [&](std::size_t count) { return receive_exactly(client, count, stop); };
  const auto receive_byte = [&] { return static_cast<unsigned char>(receive(1)[0]); };
  constexpr std::string_view no_login = "\5\0"sv;
  constexpr std::string_view connect_by_name = "\5\1\0\3"sv;
  constexpr std::string_view granted = "\5\0\0\1\0\0\0\0\0\0"sv;
  constexpr std::string_view denied = "\5\2\0\1\0\0\0\0\0\0"sv;
  if (receive(1) != "\5") return Descriptor();
  receive(receive_byte());  // the ways in which it could log in
  if (!send_whole(client, no_login, stop) || receive(connect_by_name.size()) != connect_by_name)
    return Descriptor();
  const std::string host = receive(receive_byte());
  const int high_byte = receive_byte();
  Descriptor link = connect_to_public(host, (256 * high_byte) + receive_byte(), stop);
  send_whole(client, link.get() < 0 ? denied : granted, stop);
  return link;
}

void carry_bytes(int from, int to, const std::stop_token& stop) {
  std::string bytes(1U << 16U, '\0');
  while (await_socket(from, POLLIN, stop)) {
    const ssize_t size = recv(from, bytes.data(), bytes.size(), MSG_DONTWAIT);
    if (size <= 0 || !send_whole(to, std::string_view(bytes).substr(0, size), stop)) break;
  }
  shutdown(to, SHUT_RDWR);
}

void serve_proxy_client(Descriptor client, const std::stop_token& stop) {
  const Descriptor server = open_requested_link(client.get(), stop);
  if (server.get() < 0) return;
  const std::jthread upwards([&] { carry_bytes(client.get(), server.get(), stop); });
  carry_bytes(server.get(), client.get(), stop);
}

void accept_proxy_clients(int listener, const std::stop_token& stop) {
  constexpr std::size_t most_clients = 128;
  std::list<std::future<void>> clients;
  while (await_socket(listener, POLLIN, stop)) {
    Descriptor client(accept4(listener, nullptr, nullptr, SOCK_CLOEXEC));
    clients.remove_if([](const std::future<void>& each) {
      return each.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    if (client.get() >= 0 && clients.size() < most_clients) {
      clients.push_back(
          std::async(std::launch::async, serve_proxy_client, std::move(client), stop));
    }
  }
}

}  // namespace

bool is_public_address(const sockaddr& address) {
  const std::optional bytes = bytes_of_address(&address);
  ifaddrs* first = nullptr;
  if (!bytes || !is_in_public_range(*bytes) || getifaddrs(&first) != 0) return false;
  const std::unique_ptr<ifaddrs, void (*)(ifaddrs*)> all(first, freeifaddrs);
  for (const ifaddrs* own = first; own != nullptr; own = own->ifa_next) {
    if (bytes_of_address(own->ifa_addr) == bytes) return false;
  }
  return true;
}

PublicProxy::PublicProxy()
    : listener_(socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0)) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  auto* general = reinterpret_cast<sockaddr*>(&address);
  socklen_t size = sizeof address;
  if (listener_.get() < 0 || bind(listener_.get(), general, size) != 0 ||
      listen(listener_.get(), SOMAXCONN) != 0 || getsockname(listener_.get(), general, &size) != 0)
    throw Failure(cannot("listen on", "127.0.0.1", errno));
  port_ = ntohs(address.sin_port);
  acceptor_ = std::jthread(
      [this](const std::stop_token& stop) { accept_proxy_clients(listener_.get(), stop); });
}

}  // namespace noughts
