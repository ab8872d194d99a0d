#include "noughts/host/browser/browser.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <unistd.h>

#include <array>
#include <cstdlib>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/host/sandbox/sandbox.hpp"
#include "noughts/os/countdown.hpp"
#include "noughts/os/paths.hpp"
#include "noughts/os/places.hpp"

namespace noughts::gui {
namespace {

constexpr int poll_milliseconds = 20;
constexpr int most_browser_tasks = 1024;

std::string find_browser(const std::optional<std::string>& chosen) {
  const char* usual = std::getenv("NOUGHTS_BROWSER");
  if (const std::string name = chosen.value_or(usual == nullptr ? "" : usual); !name.empty()) {
    if (const std::optional path = find_program(name)) return real_path(".") / *path;
    refuse(
        fmt::format("the browser {} was not found; install the package chromium, or name another",
                    quoted_excerpt(name)));
  }
  for (const char* name : {"chromium-headless-shell", "chrome-headless-shell", "chromium",
                           "chromium-browser", "google-chrome", "google-chrome-stable", "chrome"}) {
    if (const std::optional path = find_program(name)) return real_path(".") / *path;
  }
  refuse("it needs Chromium or Chrome, which is not on PATH; install the package chromium",
         Error::Remedy::browser);
}

Launch launch_of(const BrowserSettings& settings, const std::string& home, int proxy_port) {
  const std::string program = find_browser(settings.program);
  // Outside the sandbox the path is not resolved, because a snap's launcher finds the program to
  // run from the name by which it is called.
  const std::filesystem::path real = real_path(program);
  Launch launch{.words = {settings.in_sandbox ? real.native() : program,
                          "--user-data-dir=" + home + "/profile"},
                .setting = "HOME=" + home,
                .private_channel = true};
  for (const std::string_view flag : split_words(
           "--headless --remote-debugging-pipe --no-startup-window --no-first-run --mute-audio "
           "--disable-gpu --in-process-gpu --disable-software-rasterizer --disable-extensions "
           "--disable-quic --disable-background-networking --disable-component-update "
           "--disable-sync "
           "--disable-breakpad --disable-crash-reporter --password-store=basic "
           "--block-new-web-contents "
           "--disable-background-timer-throttling --disable-renderer-backgrounding "
           "--disable-backgrounding-occluded-windows --disable-ipc-flooding-protection "
           "--js-flags=--max-old-space-size=512 --enable-features=NetworkServiceInProcess2 "
           // Each of these features would slow the start of every game.
           "--disable-features=RenderDocument,BackForwardCache,Translate,OptimizationHints,"
           "MediaRouter,"
           "WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,SpareRendererForSitePerProcess,"
           "LocalNetworkAccessChecks")) {
    launch.words.emplace_back(flag);
  }
  if (proxy_port == 0) {
    launch.words.emplace_back("--host-resolver-rules=MAP * ~NOTFOUND");
  } else {
    // Loopback addresses and WebRTC would otherwise bypass the proxy.
    launch.words.insert(launch.words.end(),
                        {fmt::format("--proxy-server=socks5://127.0.0.1:{}", proxy_port),
                         "--proxy-bypass-list=<-loopback>",
                         "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
                         "--webrtc-ip-handling-policy=disable_non_proxied_udp",
                         "--force-webrtc-ip-handling-policy=disable_non_proxied_udp"});
  }
  // Chromium's own sandbox cannot start for root, or inside ours.
  if (settings.in_sandbox || geteuid() == 0)
    launch.words.insert(launch.words.end(), {"--no-sandbox", "--no-zygote"});
  // Chromium makes a socket in TMPDIR, and the path of a socket must be short.
  launch.words.insert(launch.words.begin(), {"/bin/sh", "-c", R"(cd && TMPDIR=. exec "$@")", "sh"});
  if (!settings.in_sandbox) return launch;
  launch.words.emplace_back("--disable-dev-shm-usage");
  return sandboxed(launch, {.runtime = {real, {real.parent_path()}},
                            .proxy_port = proxy_port,
                            .limits = {.tasks = most_browser_tasks}});
}

}  // namespace

Browser::Browser(const BrowserSettings& settings) {
  const std::string home = settings.in_sandbox ? sandbox_tmp() : profile_.emplace().path().native();
  const int proxy_port = settings.allow_network ? proxy_.emplace().port() : 0;
  process_ = require(Process::start(launch_of(settings, home, proxy_port)));
  reader_ = std::jthread([this](const std::stop_token& stop) { read_messages(stop); });
}

int Browser::send(const std::string& session, std::string_view method, Json parameters,
                  bool is_awaited) {
  Json request{{"id", 0}, {"method", method}, {"params", std::move(parameters)}};
  if (!session.empty()) request["sessionId"] = session;
  std::unique_lock lock(mutex_);
  const int number = ++requests_;
  if (is_awaited) answers_[number];
  lock.unlock();
  request["id"] = number;
  const std::string text = json_line(request) + '\0';
  const std::scoped_lock writing(writing_);
  Countdown time(Seconds(30), process_->id());
  for (std::string_view rest = text; !rest.empty() && !has_ended() && !time.has_run_out();) {
    const ssize_t size = write(process_->requests(), rest.data(), rest.size());
    rest.remove_prefix(std::max<ssize_t>(size, 0));
    pollfd pipe{process_->requests(), POLLOUT, 0};
    if (size < 0) poll(&pipe, 1, poll_milliseconds);
    time.charge(std::chrono::milliseconds(poll_milliseconds));
  }
  return number;
}

std::optional<Json> Browser::call(const std::string& session, std::string_view method,
                                  Json parameters, const std::function<bool()>& gives_up) {
  const int number = send(session, method, std::move(parameters), true);
  std::unique_lock lock(mutex_);
  const auto is_over = [&] { return answers_[number] || has_ended_; };
  for (bool waits = true; waits && !has_answer_.wait_for(lock, poll_interval, is_over);) {
    lock.unlock();
    waits = !gives_up();
    lock.lock();
  }
  std::optional answer = std::move(answers_.extract(number).mapped());
  if (!answer && has_ended_) {
    throw Failure(
        {.message = has_answered_
                        ? "the browser crashed"
                        : "the browser did not start; a snap needs to be out of the sandbox",
         .remedy = Error::Remedy::browser,
         .error_output = last_errors_});
  }
  return answer;
}

std::optional<Json> Browser::call(const std::string& session, std::string_view method,
                                  Json parameters, Seconds limit, const std::stop_token& stop) {
  Countdown time(limit, process_->id());
  return call(session, method, std::move(parameters), [&] {
    time.charge(poll_interval);
    return time.has_run_out() || stop.stop_requested();
  });
}

void Browser::keep_a_window() {
  std::call_once(
      window_, [this] { call("", "Target.createTarget", {{"url", "about:blank"}}, Seconds(60)); });
}

void Browser::listen(const std::string& session, Listener listener) {
  const std::scoped_lock lock(listening_);
  if (listener) {
    listeners_[session] = std::move(listener);
  } else {
    listeners_.erase(session);
  }
}

bool Browser::has_ended() {
  const std::scoped_lock lock(mutex_);
  return has_ended_;
}

void Browser::read_messages(const std::stop_token& stop) {
  constexpr std::size_t errors_kept = 1000;
  std::array<pollfd, 2> pipes{{{process_->replies(), POLLIN, 0}, {process_->errors(), POLLIN, 0}}};
  std::string bytes(1U << 16U, '\0');
  std::string unread;
  while (!stop.stop_requested() && pipes[0].fd >= 0) {
    if (poll(pipes.data(), pipes.size(), poll_milliseconds) <= 0) continue;
    pollfd& pipe = pipes[pipes[1].revents != 0 && (pipes[0].revents & POLLIN) == 0 ? 1 : 0];
    const ssize_t size = read(pipe.fd, bytes.data(), bytes.size());
    if (size == 0) pipe.fd = -1;
    if (size <= 0) continue;
    if (&pipe == &pipes[1]) {
      const std::scoped_lock lock(mutex_);
      last_errors_.append(bytes, 0, size);
      last_errors_.erase(0, last_errors_.size() - std::min(last_errors_.size(), errors_kept));
      continue;
    }
    unread.append(bytes, 0, size);
    for (std::size_t end = 0; (end = unread.find('\0')) != std::string::npos;
         unread.erase(0, end + 1))
      deliver(std::string_view(unread).substr(0, end));
  }
  const std::scoped_lock lock(mutex_);
  has_ended_ = true;
}

void Browser::deliver(std::string_view text) {
  Json message = parse_json(text).value_or(Json::object());
  if (message.contains("id")) {
    const std::scoped_lock lock(mutex_);
    const auto awaited = answers_.find(message.value("id", 0));
    if (awaited != answers_.end()) awaited->second = std::move(message);
    has_answered_ = true;
    has_answer_.notify_all();
    return;
  }
  const std::scoped_lock lock(listening_);
  const auto listener = listeners_.find(string_at(message, "sessionId"));
  if (listener != listeners_.end())
    listener->second(string_at(message, "method"), message["params"]);
}

}  // namespace noughts::gui
