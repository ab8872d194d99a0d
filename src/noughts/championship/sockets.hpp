#pragma once

// Asio 1.22 uses std::exchange without including its header.
#include <utility>
// Asio is slow to compile: include this file only where sockets are used.
#include <asio/co_spawn.hpp>
#include <asio/io_context.hpp>
#include <asio/ip/tcp.hpp>
#include <asio/redirect_error.hpp>
#include <asio/steady_timer.hpp>
#include <asio/use_awaitable.hpp>
#include <exception>
#include <string>

#include "noughts/os/countdown.hpp"

namespace noughts {

using asio::ip::tcp;

/// For `co_await`: a failure sets `error` rather than throwing.
inline auto report_to(std::error_code& error) {
  return asio::redirect_error(asio::use_awaitable, error);
}

/// For `co_spawn`: an exception comes out of `io_context::run` rather than vanishing.
inline void rethrow(const std::exception_ptr& error) {
  if (error) std::rethrow_exception(error);
}

/// Readies a socket for a dialogue of short messages, each written whole.
inline void prepare(tcp::socket& socket) {
  std::error_code ignored;
  socket.set_option(tcp::no_delay(true), ignored);
  socket.non_blocking(true, ignored);
}

/// Sends and erases as much of `output` as goes without waiting, which is nearly always all.
/// Returns whether all was sent.
inline bool send_at_once(tcp::socket& socket, std::string& output) {
  std::error_code ignored;
  if (!output.empty()) output.erase(0, socket.write_some(asio::buffer(output), ignored));
  return output.empty();
}

/// Sends and erases all of `output`, which may grow meanwhile.
inline asio::awaitable<void> send(tcp::socket& socket, std::string& output,
                                  std::error_code& error) {
  while (!output.empty()) {
    output.erase(0, socket.write_some(asio::buffer(output), error));
    if (error == asio::error::would_block) {
      co_await socket.async_wait(tcp::socket::wait_write, report_to(error));
    }
    if (error) break;
  }
}

}  // namespace noughts
