#include "noughts/championship/server.hpp"

#include <fmt/format.h>
#include <sys/mman.h>

#include <array>
#include <map>
#include <set>
#include <utility>

#include "noughts/championship/sockets.hpp"

namespace noughts {
namespace {

using namespace std::chrono_literals;

// How long a client has to read our closing line, and how long to pause after a failure to accept.
constexpr Seconds closing_time = 1s;
constexpr auto accept_pause = 50ms;
// Bounds what the kernel holds for a client that never reads.
constexpr int send_buffer_size = 32 * 1024;

Address address_of(const tcp::endpoint& endpoint) {
  asio::ip::address host = endpoint.address();
  if (host.is_v6() && host.to_v6().is_v4_mapped()) {
    host = asio::ip::make_address_v4(asio::ip::v4_mapped, host.to_v6());
  }
  return {.host = host.to_string(), .port = endpoint.port()};
}

// One client's socket, timer and dialogue.
class Connection : public std::enable_shared_from_this<Connection> {
 public:
  Connection(tcp::socket socket, HostDialogue dialogue)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        dialogue_(std::move(dialogue)) {}

  [[nodiscard]] const HostDialogue& dialogue() const { return dialogue_; }

  // Nothing is read while output waits, which bounds the memory that a client can hold.
  asio::awaitable<void> play() {
    watch_the_clock();
    std::error_code error;
    while (!dialogue_.ending()) {
      if (!send_at_once(socket_, dialogue_.output()))
        co_await send(socket_, dialogue_.output(), error);
      if (error || dialogue_.ending()) break;
      const std::size_t size =
          co_await socket_.async_read_some(asio::buffer(input_), report_to(error));
      if (error) break;
      try {
        dialogue_.receive({input_.data(), size});
      } catch (const std::bad_alloc&) {
        dialogue_.end(MatchEnding::server_fault);
      }
    }
    dialogue_.end(MatchEnding::hung_up);
  }

  // Closing with unread input would reset the connection, and the client might lose our closing
  // line.
  asio::awaitable<void> close() {
    closing_ = true;
    timer_.expires_at(deadline_after(closing_time));
    timer_.async_wait([self = shared_from_this()](std::error_code) { self->hang_up(); });
    std::error_code error;
    co_await send(socket_, dialogue_.output(), error);
    socket_.shutdown(tcp::socket::shutdown_send, error);
    while (!error) co_await socket_.async_read_some(asio::buffer(input_), report_to(error));
    hang_up();
    timer_.cancel();
  }

  void interrupt(MatchEnding ending) {
    if (dialogue_.ending()) return;
    dialogue_.end(ending);
    std::error_code ignored;
    socket_.cancel(ignored);
  }

 private:
  // The deadline only moves later, so a move need not reset the timer. When the timer wakes, it
  // checks the deadline and sleeps again if that has moved.
  void watch_the_clock() {
    timer_.expires_at(dialogue_.deadline());
    timer_.async_wait([self = shared_from_this()](std::error_code) {
      if (self->closing_) return;
      const bool was_forgiven =
          std::exchange(self->is_forgiven_, has_overslept(self->timer_.expiry()));
      if (self->is_forgiven_ && !was_forgiven) self->dialogue_.forgive_lateness();
      if (Clock::now() < self->dialogue_.deadline()) {
        self->watch_the_clock();
      } else {
        self->interrupt(self->dialogue_.lateness());
      }
    });
  }

  void hang_up() {
    std::error_code ignored;
    socket_.close(ignored);
  }

  tcp::socket socket_;
  asio::steady_timer timer_;
  HostDialogue dialogue_;
  std::array<char, 256> input_{};
  bool closing_ = false;
  bool is_forgiven_ = false;
};

class AsioServer final : public Server {
 public:
  explicit AsioServer(ServerOptions options) : options_(std::move(options)) {}

  // Throws std::system_error.
  void open() {
    const auto& [host, port] = options_.address;
    const tcp::endpoint endpoint =
        *tcp::resolver(io_).resolve(host, std::to_string(port), tcp::resolver::passive).begin();
    acceptor_ = tcp::acceptor(io_, endpoint);
    address_ = address_of(acceptor_.local_endpoint());
  }

  [[nodiscard]] Address address() const override { return address_; }

  void run(std::stop_token stop) override {
    const std::stop_callback on_stop(stop, [this] { asio::post(io_, [this] { shut_down(); }); });
    asio::co_spawn(io_, accept_clients(), rethrow);
    io_.run();
  }

 private:
  asio::awaitable<void> accept_clients() {
    asio::steady_timer pause(io_);
    while (acceptor_.is_open()) {
      std::error_code error;
      tcp::endpoint peer;
      tcp::socket socket(io_);
      co_await acceptor_.async_accept(socket, peer, report_to(error));
      if (!acceptor_.is_open()) break;
      if (!error) {
        admit(std::move(socket), address_of(peer));
        continue;
      }
      // Most likely no descriptor is left. The client waits in the backlog until one is.
      warn("new clients must wait: " + error.message());
      pause.expires_after(accept_pause);
      co_await pause.async_wait(report_to(error));
    }
  }

  void admit(tcp::socket socket, const Address& peer) {
    prepare(socket);
    std::error_code ignored;
    socket.set_option(tcp::socket::send_buffer_size(send_buffer_size), ignored);
    if (std::string refusal = refusal_for(peer); !refusal.empty()) {
      send_at_once(socket, refusal);
      socket.shutdown(tcp::socket::shutdown_send, ignored);
      return;
    }
    const Rng rng = options_.seed ? Rng(*options_.seed, matches_++) : Rng(system_seed());
    auto connection = std::make_shared<Connection>(
        std::move(socket), HostDialogue(options_.rules, options_.make_player(), rng));
    connections_.insert(connection);
    ++connections_from_[peer.host];
    asio::co_spawn(io_, serve(std::move(connection), peer), rethrow);
  }

  void warn(const std::string& trouble) {
    if (!options_.on_warning || Clock::now() < next_warning_) return;
    options_.on_warning(trouble);
    next_warning_ = deadline_after(1min);
  }

  // Whether the system would still grant what all the players may come to need, and some to spare.
  bool has_memory_for_another() {
    constexpr std::size_t spare = 8U << 20U;
    const std::size_t bytes = spare + (connections_.size() * options_.growth_of_a_player);
    void* trial = mmap(nullptr, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (trial == MAP_FAILED) warn("new clients are refused: memory is short");
    return trial != MAP_FAILED && munmap(trial, bytes) == 0;
  }

  std::string refusal_for(const Address& peer) {
    if (connections_.size() >= options_.max_connections || !has_memory_for_another()) {
      return "The server is full. Try again later.\n";
    }
    const auto known = connections_from_.find(peer.host);
    if (known != connections_from_.end() && known->second == options_.max_per_address) {
      return "The server is full for your address: too many connections. Try again later.\n";
    }
    return "";
  }

  asio::awaitable<void> serve(std::shared_ptr<Connection> connection, Address peer) {
    co_await connection->play();
    if (options_.on_match_end) options_.on_match_end(peer, connection->dialogue());
    co_await connection->close();
    connections_.erase(connection);
    if (--connections_from_[peer.host] == 0) connections_from_.erase(peer.host);
  }

  void shut_down() {
    acceptor_.close();
    for (const auto& connection : connections_) connection->interrupt(MatchEnding::server_stopped);
  }

  ServerOptions options_;
  asio::io_context io_{1};
  tcp::acceptor acceptor_{io_};
  Address address_;
  std::set<std::shared_ptr<Connection>> connections_;
  std::map<std::string, std::size_t> connections_from_;
  std::uint64_t matches_ = 0;
  Deadline next_warning_;
};

}  // namespace

Result<std::unique_ptr<Server>> Server::listen(ServerOptions options) {
  const std::string wanted = to_text(options.address);
  try {
    auto server = std::make_unique<AsioServer>(std::move(options));
    server->open();
    return server;
  } catch (const std::system_error& error) {
    return failure(fmt::format("cannot listen on {}: {}", wanted, error.code().message()));
  }
}

}  // namespace noughts
