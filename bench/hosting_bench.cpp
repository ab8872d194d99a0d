#include <arpa/inet.h>
#include <benchmark/benchmark.h>
#include <netinet/tcp.h>
#include <sys/epoll.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include <algorithm>
#include <array>
#include <csignal>
#include <deque>
#include <fstream>
#include <stdexcept>
#include <thread>

#include "noughts/championship/client.hpp"
#include "noughts/championship/server.hpp"
#include "noughts/match/built_in.hpp"
#include "noughts/os/descriptor.hpp"
#include "targets.hpp"

namespace noughts::bench {
namespace {

void insist(bool holds, const char* what) {
  if (!holds) throw std::runtime_error(what);
}

sockaddr_in loopback(std::uint16_t port) {
  return {.sin_family = AF_INET,
          .sin_port = htons(port),
          .sin_addr = {htonl(INADDR_LOOPBACK)},
          .sin_zero = {}};
}

Descriptor new_socket() {
  const int number = socket(AF_INET, SOCK_STREAM, 0);
  insist(number >= 0, "no descriptor is left");
  return Descriptor(number);
}

// Blocking, and with Nagle's algorithm on, as a simple client's socket is.
Descriptor connect_to(std::uint16_t port) {
  Descriptor link = new_socket();
  const sockaddr_in address = loopback(port);
  insist(connect(link.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0,
         "cannot connect");
  return link;
}

class RunningServer {
 public:
  explicit RunningServer(std::uint64_t rounds)
      : server_(Server::listen({.address = {.port = 0},
                                .rules = {.rounds = rounds},
                                .make_player = find_player("house")->make_player})
                    .value()),
        thread_([this](const std::stop_token& stop) { server_->run(stop); }) {}

  [[nodiscard]] std::uint16_t port() const { return server_->address().port; }

 private:
  std::unique_ptr<Server> server_;
  std::jthread thread_;
};

struct SimpleClient {
  explicit SimpleClient(std::uint16_t port) : link(connect_to(port)) {}

  // One read, and one write if a reply is due. Returns whether it was.
  bool exchange() {
    std::array<char, 4096> bytes;
    const ssize_t size = read(link.get(), bytes.data(), bytes.size());
    insist(size > 0 && dialogue.receive({bytes.data(), static_cast<std::size_t>(size)}),
           "the match broke off");
    insist(!dialogue.standing().disagreement, "the server's score is wrong");
    const std::string reply = std::exchange(dialogue.output(), {});
    return !reply.empty() && write(link.get(), reply.data(), reply.size()) > 0;
  }

  Descriptor link;
  std::unique_ptr<Player> player = find_player("blocker")->make_player();
  GuestDialogue dialogue{"bench", *player, Rng(0)};
  Deadline replied = Clock::now();
};

// Two bytes for a board's 61, between two threads.
void ping_pong(benchmark::State& state) {
  const Descriptor listener = new_socket();
  sockaddr_in address = loopback(0);
  socklen_t size = sizeof address;
  auto* generic = reinterpret_cast<sockaddr*>(&address);
  insist(bind(listener.get(), generic, size) == 0 && listen(listener.get(), 1) == 0 &&
             getsockname(listener.get(), generic, &size) == 0,
         "cannot listen");
  std::jthread echo;
  const Descriptor link = connect_to(ntohs(address.sin_port));
  echo = std::jthread([far = Descriptor(accept(listener.get(), nullptr, nullptr))] {
    std::array<char, 61> bytes{};
    while (read(far.get(), bytes.data(), bytes.size()) > 0)
      insist(write(far.get(), bytes.data(), bytes.size()) > 0, "cannot write");
  });
  std::array<char, 61> bytes{};
  while (state.KeepRunning()) {
    insist(write(link.get(), "4\n", 2) == 2 && read(link.get(), bytes.data(), bytes.size()) > 0,
           "no echo");
  }
  state.SetItemsProcessed(state.iterations());
}

void match_by_connect(benchmark::State& state) {
  const RunningServer server(2000);
  std::int64_t exchanges = 0;
  const auto count = [&](std::string_view bytes) { exchanges += bytes.size() == 2 ? 1 : 0; };
  while (state.KeepRunning()) {
    const std::unique_ptr player = find_player("blocker")->make_player();
    GuestDialogue dialogue("bench", *player, Rng(0));
    insist(play_championship(dialogue, {.address = {.port = server.port()}, .on_traffic = count})
               .has_value(),
           "the match broke off");
  }
  state.SetItemsProcessed(exchanges);
}

void match_with_nagle(benchmark::State& state) {
  const RunningServer server(2000);
  std::int64_t exchanges = 0;
  while (state.KeepRunning()) {
    for (SimpleClient client(server.port()); !client.dialogue.finished();)
      exchanges += client.exchange() ? 1 : 0;
  }
  state.SetItemsProcessed(exchanges);
}

// One thread plays all the clients, so a reply's time includes its wait behind the others.
void crowd(benchmark::State& state) {
  constexpr std::size_t clients = 1000;
  constexpr std::uint64_t rounds = 500;
  const RunningServer server(rounds);
  std::vector<double> waits;
  while (state.KeepRunning()) {
    const Descriptor poller(epoll_create1(0));
    std::deque<SimpleClient> all;
    while (all.size() < clients) {
      epoll_event event{.events = EPOLLIN, .data = {.ptr = &all.emplace_back(server.port())}};
      epoll_ctl(poller.get(), EPOLL_CTL_ADD, all.back().link.get(), &event);
    }
    for (std::size_t playing = clients; playing > 0;) {
      epoll_event event{};
      insist(epoll_wait(poller.get(), &event, 1, 10'000) == 1, "the server fell silent");
      auto& client = *static_cast<SimpleClient*>(event.data.ptr);
      waits.push_back(Seconds(Clock::now() - client.replied).count());
      if (client.exchange()) client.replied = Clock::now();
      if (!client.dialogue.finished()) continue;
      insist(client.dialogue.standing().score.games() == rounds, "rounds are missing");
      client.link = Descriptor();
      --playing;
    }
  }
  std::ranges::sort(waits);
  state.counters["p99_ms"] = 1000 * waits[waits.size() * 99 / 100];
  state.counters["rounds"] = {clients * rounds, benchmark::Counter::kIsIterationInvariantRate};
}

double resident_megabytes() {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;
  return static_cast<double>(pages * sysconf(_SC_PAGESIZE)) / 1e6;
}

// A child holds the clients' ends, so the descriptors and the memory here are the server's.
void idle(benchmark::State& state) {
  const RunningServer server(2000);
  const std::uint16_t port = server.port();
  const pid_t child = fork();
  insist(child >= 0, "cannot fork");
  if (child == 0) {
    std::vector<Descriptor> links;
    for (char first = 0; links.size() < 10'000;) {
      if (read(links.emplace_back(connect_to(port)).get(), &first, 1) != 1 || first != 'W')
        _exit(1);
    }
    raise(SIGSTOP);
  }
  int status = 0;
  while (state.KeepRunning()) waitpid(child, &status, WUNTRACED);
  insist(WIFSTOPPED(status), "a client was not greeted");
  state.counters["resident_MB"] = resident_megabytes();
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

}  // namespace

void add_hosting_benchmarks(Targets& targets) {
  rlimit descriptors{};
  getrlimit(RLIMIT_NOFILE, &descriptors);
  descriptors.rlim_cur = descriptors.rlim_max;
  setrlimit(RLIMIT_NOFILE, &descriptors);

  benchmark::RegisterBenchmark("hosting/ping-pong", ping_pong)->UseRealTime();
  for (const auto& [name, run] : {std::pair{"hosting/match", &match_by_connect},
                                  {"hosting/match-nagle", &match_with_nagle}}) {
    benchmark::RegisterBenchmark(name, run)->UseRealTime();
    targets.push_back({name, "hosting/ping-pong", 1 / 1.7});
  }
  benchmark::RegisterBenchmark("hosting/crowd", crowd)
      ->UseRealTime()
      ->Iterations(1)
      ->Repetitions(1);
  if (descriptors.rlim_max > 10'100)
    benchmark::RegisterBenchmark("hosting/idle", idle)->Iterations(1)->Repetitions(1);
}

}  // namespace noughts::bench
