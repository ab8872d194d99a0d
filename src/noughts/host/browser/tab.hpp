#pragma once

#include <atomic>

#include "noughts/bots/gui/agent.hpp"
#include "noughts/host/browser/browser.hpp"
#include "noughts/host/browser/site.hpp"

namespace noughts::gui {

/// A site in a tab with a process and a storage of its own.
class Tab final : public Agent {
 public:
  struct Manner {
    bool has_network = false;
    /// Whether it may wait for what a browser does only when it draws.
    bool needs_drawing = false;
  };

  Tab(std::shared_ptr<Browser> browser, std::shared_ptr<Site> site, Manner manner,
      TimeBudget budget)
      : browser_(std::move(browser)),
        site_(std::move(site)),
        manner_(manner),
        budget_(std::move(budget)) {}
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;
  // NOLINTNEXTLINE(bugprone-exception-escape): only for want of memory
  ~Tab() override { close(); }

  void start(const Run& run) override;
  OrFault<Json> ask(const Json& request, Seconds limit) override;
  std::string screenshot() override;
  Seconds processor_time() override;
  [[nodiscard]] std::optional<Error> excuse(const Texts& errors) const override;
  [[nodiscard]] bool lacks_styles() const override { return site_->lacks_styles(); }

 private:
  void open(bool is_drawn);
  void close();
  /// The result of a request that no page can hold up.
  Json demand(const std::string& session, std::string_view method, Json parameters);
  /// The agent's reply, or null if the page is between two documents. It adds to `charged`, and
  /// gives up once that has reached `limit`.
  OrFault<Json> evaluate(const Json& request, Seconds limit, Seconds& charged);
  /// How much of a wait was the page's own doing: the processor time of its process, or all of the
  /// wait if the browser is blocked. Other tabs and other programs cost it nothing.
  Seconds own_share_of(Seconds wait);
  /// Since the last call. Nothing if its process does not tell.
  std::optional<Seconds> new_processor_time();
  void on_event(const std::string& method, const Json& parameters);
  void on_request(const Json& parameters);

  std::shared_ptr<Browser> browser_;
  std::shared_ptr<Site> site_;
  Manner manner_;
  TimeBudget budget_;
  std::string context_;
  std::string session_;
  /// The script that begins each document of this run.
  std::string starter_;
  int run_ = 0;
  /// Of its present process at the last reading, and of all that it has had.
  Seconds process_time_{0};
  Seconds total_time_{0};
  bool is_drawn_ = false;
  std::atomic<bool> has_crashed_ = false;
  /// Whether a server has answered it, whose chance cannot be watched.
  std::atomic<bool> has_asked_a_server_ = false;
};

}  // namespace noughts::gui
