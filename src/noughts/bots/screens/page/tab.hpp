#pragma once

#include <atomic>

#include "noughts/bots/screens/agent.hpp"
#include "noughts/bots/screens/page/browser.hpp"
#include "noughts/bots/screens/page/site.hpp"

namespace noughts::screens {

/// A site in a tab with a process and a storage of its own.
class Tab final : public Agent {
 public:
  struct Manner {
    bool has_network = false;
    /// Whether it may wait for what a browser does only when it draws.
    bool needs_drawing = false;
  };

  Tab(std::shared_ptr<Browser> browser, std::shared_ptr<Site> site, Manner manner,
      std::stop_token stop)
      : browser_(std::move(browser)),
        site_(std::move(site)),
        manner_(manner),
        stop_(std::move(stop)) {}
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory
  ~Tab() override { close(); }

  void start(const Run& run) override;
  OrFault<Json> ask(const Json& request, Seconds limit) override;
  std::string screenshot() override;
  [[nodiscard]] std::optional<Error> excuse(const Texts& errors) const override;
  [[nodiscard]] bool lacks_styles() const override { return site_->lacks_styles(); }

 private:
  void open(bool is_drawn);
  void close();
  /// The result of a request that no page can hold up.
  Json demand(const std::string& session, std::string_view method, Json parameters);
  void on_event(const std::string& method, const Json& parameters);
  void on_request(const Json& parameters);

  std::shared_ptr<Browser> browser_;
  std::shared_ptr<Site> site_;
  Manner manner_;
  std::stop_token stop_;
  std::string context_;
  std::string session_;
  /// The script that begins each document of this run.
  std::string starter_;
  int run_ = 0;
  bool is_drawn_ = false;
  std::atomic<bool> has_crashed_ = false;
};

}  // namespace noughts::screens
