#include "noughts/host/browser/tab.hpp"

#include <fmt/format.h>

#include "noughts/base/base64.hpp"
#include "noughts/base/embedded.hpp"
#include "noughts/base/text.hpp"

namespace noughts {

extern const EmbeddedFiles loader_files;
extern const EmbeddedFiles page_agent_files;

namespace gui {
namespace {

constexpr Seconds time_for_the_browser{60};
// A link may lead to a download, and then the page stays.
constexpr Seconds time_to_leave{2};
constexpr Seconds time_for_a_reading{0.25};
constexpr Seconds pause_between_tries{0.002};

// Its modules as one script, which leaves the function that installs the agent.
std::string agent_script() {
  std::string script =
      "if (window === top) { const sources = {}, modules = {};\n"
      "const require = (name) => (modules[name] ??= sources[name]({}));\n";
  script += loader_files["rng_watch.cjs"];
  for (const auto& [name, source] : page_agent_files.files)
    script += fmt::format("sources['./{}'] = (module) => {{{}\nreturn module.exports; }};\n", name,
                          source);
  return script + "window.__install = require('./agent.js').install; }";
}

}  // namespace

Json Tab::demand(const std::string& session, std::string_view method, Json parameters) {
  Json answer =
      browser_->call(session, method, std::move(parameters), time_for_the_browser, budget_.stop)
          .value_or(Json::object());
  throw_if_stopped(budget_.stop);
  if (!answer.contains("result")) {
    refuse(fmt::format("the browser failed at {}: {}", method,
                       answer.contains("error") ? string_at(answer["error"], "message")
                                                : "it gave no answer"),
           Error::Remedy::browser);
  }
  return std::move(answer["result"]);
}

void Tab::open(bool is_drawn) {
  is_drawn_ = is_drawn;
  has_crashed_ = false;
  process_time_ = Seconds(0);
  context_ =
      string_at(demand("", "Target.createBrowserContext", Json::object()), "browserContextId");
  // A tab without a window starts a game in half the time.
  if (!is_drawn) browser_->keep_a_window();
  Json wish{{"url", "about:blank"}, {"browserContextId", context_}};
  if (!is_drawn) wish["hidden"] = true;
  const Json target = demand("", "Target.createTarget", wish);
  session_ = string_at(demand("", "Target.attachToTarget",
                              {{"targetId", string_at(target, "targetId")}, {"flatten", true}}),
                       "sessionId");
  browser_->listen(session_, [this](const std::string& method, const Json& parameters) {
    on_event(method, parameters);
  });
  Json stages = Json::array({{{"requestStage", "Request"}}});
  if (manner_.has_network) stages.push_back({{"requestStage", "Response"}});
  demand(session_, "Fetch.enable", {{"patterns", stages}});
  demand(session_, "Page.enable", Json::object());
  demand(session_, "Performance.enable", Json::object());
  demand(session_, "Emulation.setDeviceMetricsOverride",
         {{"width", 1280}, {"height", 960}, {"deviceScaleFactor", 1}, {"mobile", false}});
  demand(session_, "Page.addScriptToEvaluateOnNewDocument", {{"source", agent_script()}});
}

void Tab::close() {
  browser_->listen(session_, {});
  if (!context_.empty())
    browser_->send("", "Target.disposeBrowserContext", {{"browserContextId", context_}});
  context_ = session_ = starter_ = "";
}

void Tab::on_event(const std::string& method, const Json& parameters) {
  if (method == "Fetch.requestPaused") on_request(parameters);
  if (method == "Inspector.targetCrashed") has_crashed_ = true;
  // From a frame, which has no agent.
  if (method == "Page.javascriptDialogOpening")
    browser_->send(session_, "Page.handleJavaScriptDialog", {{"accept", true}});
}

void Tab::on_request(const Json& parameters) {
  const std::string address = string_at(parameters.value("request", Json()), "url");
  const std::string kind = string_at(parameters, "resourceType");
  Json answer{{"requestId", string_at(parameters, "requestId")}};
  if (address.starts_with(Site::origin)) {
    // Sounds are not played, and would be loaded anew for each game.
    const std::optional file = kind == "Media" ? std::nullopt : site_->fetch(address, kind);
    answer["responseCode"] = file ? 200 : 404;
    answer["responseHeaders"] = Json::array(
        {{{"name", "Content-Type"},
          {"value", fmt::format("{}; charset=utf-8", file ? file->type : "text/plain")}},
         {{"name", "Cache-Control"}, {"value", "max-age=86400"}}});
    answer["body"] = to_base64(file ? file->bytes : "");
    browser_->send(session_, "Fetch.fulfillRequest", answer);
    return;
  }
  if (!manner_.has_network || parameters.contains("responseErrorReason") ||
      parameters.value("responseStatusCode", 0) >= 400)
    site_->note_unreached(address, kind, !manner_.has_network);
  if (parameters.contains("responseStatusCode") && (kind == "XHR" || kind == "Fetch"))
    has_asked_a_server_ = true;
  if (!manner_.has_network) answer["errorReason"] = "InternetDisconnected";
  browser_->send(session_, manner_.has_network ? "Fetch.continueRequest" : "Fetch.failRequest",
                 answer);
}

void Tab::start(const Run& run) {
  const bool is_drawn = run.is_to_be_seen || manner_.needs_drawing;
  if (is_drawn && !is_drawn_) close();
  if (session_.empty()) open(is_drawn);
  if (!starter_.empty()) {
    browser_->send(session_, "Page.removeScriptToEvaluateOnNewDocument",
                   {{"identifier", starter_}});
    browser_->send(session_, "Storage.clearDataForOrigin",
                   {{"origin", Site::origin},
                    {"storageTypes", "cookies,indexeddb,cache_storage,file_systems"}});
  }
  const Json given{
      {"id", ++run_}, {"seed", run.seed}, {"answers", run.answers}, {"steers", run.steers}};
  const std::string source =
      fmt::format("window.__install?.({}); delete window.__install;", json_line(given));
  starter_ =
      string_at(demand(session_, "Page.addScriptToEvaluateOnNewDocument", {{"source", source}}),
                "identifier");
  demand(session_, "Page.navigate", {{"url", site_->start_address()}});
}

OrFault<Json> Tab::ask(const Json& request, Seconds limit) {
  Json asked = request;
  Json earlier{{"dialogs", Json::array()}, {"draws", Json::array()}, {"waited", 0.0}};
  for (Seconds charged{0};;) {
    OrFault<Json> answer = evaluate(asked, limit, charged);
    if (!answer) return answer;
    if (Json& reply = *answer; !reply.is_null()) {
      if (has_asked_a_server_.exchange(false)) reply["draws"].push_back({{"source", "unwatched"}});
      for (const char* list : {"dialogs", "draws"})
        earlier[list].insert(earlier[list].end(), reply[list].begin(), reply[list].end());
      const double waited = reply.value("waited", 0.0);
      earlier["waited"] = earlier.value("waited", 0.0) + waited;
      const Seconds wanted =
          reply["leaving"] == true ? time_to_leave : Seconds(reply.value("wanted", 0.0) / 1000);
      // The end of a call, since its last glance, is not charged.
      if (charged + Browser::glance >= wanted) {
        reply.update(earlier);
        return answer;
      }
      if (asked["do"] == "await") asked["limit"] = asked.value("limit", 0.0) - waited;
    }
    if (asked["do"] == "use") asked = {{"do", "calm"}, {"limit", 0}};
    std::this_thread::sleep_for(pause_between_tries);
    charged += pause_between_tries;
  }
}

OrFault<Json> Tab::evaluate(const Json& request, Seconds limit, Seconds& charged) {
  Deadline last = Clock::now();
  // A reading costs about as much as a turn, so only an `await` has one at every glance.
  const Seconds interval = request["do"] == "await" ? Seconds(0) : time_for_a_reading;
  const auto gives_up = [&] {
    if (const Seconds passed = Clock::now() - last; passed >= interval) {
      last = Clock::now();
      // Not much of a long gap counts, since this process may have been stopped, as by Ctrl-Z.
      charged += own_share_of(std::min(passed, 2 * time_for_a_reading));
    }
    return charged >= limit || has_crashed_ || budget_.stop.stop_requested() ||
           Clock::now() >= budget_.ends;
  };
  const Json script{{"expression", fmt::format("__noughts({})", json_line(request))},
                    {"awaitPromise", true}};
  const std::optional answer = charged < limit
                                   ? browser_->call(session_, "Runtime.evaluate", script, gives_up)
                                   : std::nullopt;
  if (!answer || has_crashed_) {
    close();
    if (has_crashed_) return fault(Fault::Kind::crash, "crashed its tab, as when memory runs out");
    return fault(Fault::Kind::timeout, fmt::format("hung for {:g} s", limit.count()));
  }
  const Json result = answer->value("result", Json::object()).value("result", Json::object());
  if (const std::string error = string_at(result, "description");
      !error.empty() && !has(error, "__noughts is not"))
    refuse(fmt::format("it could not be watched: {}", split(error, '\n').front()));
  Json reply = parse_json(string_at(result, "value")).value_or(Json());
  return reply.is_object() && reply["run"] == run_ ? std::move(reply) : Json();
}

Seconds Tab::own_share_of(Seconds wait) {
  // This is looked at first, since reading the time wakes the browser.
  const bool is_blocked = browser_->is_blocked();
  const Seconds used = new_processor_time().value_or(wait);
  return is_blocked ? wait : std::min(used, wait);
}

std::optional<Seconds> Tab::new_processor_time() {
  if (session_.empty() || has_crashed_) return std::nullopt;
  // Chromium interrupts a running script for this request.
  const Json answer =
      browser_->call(session_, "Performance.getMetrics", Json::object(), time_for_a_reading)
          .value_or(Json::object());
  for (const Json& metric : answer.value("result", Json::object()).value("metrics", Json())) {
    if (string_at(metric, "name") != "ProcessTime") continue;
    const Seconds before = std::exchange(process_time_, Seconds(metric.value("value", 0.0)));
    const Seconds used = std::max(process_time_ - before, Seconds(0));
    total_time_ += used;
    return used;
  }
  return std::nullopt;
}

Seconds Tab::processor_time() {
  new_processor_time();
  return total_time_;
}

std::string Tab::screenshot() {
  if (session_.empty() || !is_drawn_) return "";
  const std::optional answer =
      browser_->call(session_, "Page.captureScreenshot", {{"optimizeForSpeed", true}}, Seconds(5));
  return answer && answer->contains("result") ? string_at((*answer)["result"], "data") : "";
}

std::optional<Error> Tab::excuse(const Texts& errors) const {
  if (std::optional lack = site_->lack()) return lack;
  for (const std::string& error : errors) {
    if (has(error, "Unexpected token '<'")) {
      return Error{
          fmt::format("it must first be built, as it seems to hold JSX and threw {}; build it, and "
                      "check the result",
                      error)};
    }
    if (has_any(error, {"Failed to resolve module", "outside a module", "require is not defined",
                        "exports is not defined", "Unexpected token 'export'"})) {
      return Error{fmt::format(
          "it must first be built, as it threw {}; build it, and check the result", error)};
    }
  }
  return std::nullopt;
}

}  // namespace gui
}  // namespace noughts
