#include "noughts/bots/gui/session.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/base64.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/gui/picture.hpp"

namespace noughts::gui {
namespace {

// In the program's own time, in milliseconds.
constexpr int calm_in_a_menu = 4500;
constexpr int calm_in_a_game = 2000;
constexpr int long_wait = 15'000;
constexpr int least_wait_for_a_move = 10'000;
constexpr int most_frames = 400;

template <typename Kind>
Kind kind_named(std::string_view name, std::string_view all) {
  const std::vector names = split_words(all);
  return static_cast<Kind>((std::ranges::find(names, name) - names.begin()) % std::ssize(names));
}

const Json& list_at(const Json& object, const char* key) {
  static const Json none = Json::array();
  return object.contains(key) && object[key].is_array() ? object[key] : none;
}

Box box_at(const Json& object) {
  const auto sides = object.value("box", std::array<double, 4>{});
  return {sides[0], sides[1], sides[2], sides[3]};
}

std::optional<Looks> looks_in(const Json& frame) {
  if (list_at(frame, "looks").size() != 9) return std::nullopt;
  Looks looks;
  for (std::size_t cell = 0; cell < 9; ++cell) {
    const Json& look = frame["looks"][cell];
    looks[cell] = traits_of_pixels(from_base64(string_at(look, "pixels")));
    for (const Json& trait : list_at(look, "traits")) looks[cell].insert(trait.get<std::string>());
  }
  return looks;
}

Scene scene_in(const Json& reply) {
  Scene scene{.nines = list_at(reply, "nines").get<std::vector<Texts>>(),
              .state = string_at(reply, "state")};
  for (const Json& thing : list_at(reply, "things")) {
    scene.things.push_back({.id = string_at(thing, "id"),
                            .kind = string_at(thing, "kind"),
                            .box = box_at(thing),
                            .text = string_at(thing, "text"),
                            .is_surface = thing.value("surface", false),
                            .pixels = from_base64(string_at(thing, "pixels"))});
  }
  for (const Json& control : list_at(reply, "controls")) {
    scene.controls.push_back({.kind = kind_named<Control::Kind>(string_at(control, "kind"),
                                                                "button text option toggle field"),
                              .id = string_at(control, "id"),
                              .value = string_at(control, "value"),
                              .label = string_at(control, "label"),
                              .group = string_at(control, "group"),
                              .question = string_at(control, "question"),
                              .name = string_at(control, "name"),
                              .box = box_at(control),
                              .is_on = control.value("on", false),
                              .is_hidden = control.value("hidden", false)});
  }
  return scene;
}

// The program shares its process with the agent, and may have upset it.
template <typename Work>
auto reading(const Work& work) {
  try {
    return work();
  } catch (const Json::exception&) {
    refuse("it changes too much of its language to be watched");
  }
}

}  // namespace

void GuiSession::open(std::uint64_t seed, const Steps& steps, bool is_to_be_seen, bool steers) {
  Texts answers;
  for (const Control& step : steps) {
    if (step.kind == Control::Kind::answer) answers.push_back(step.value);
  }
  budget_.check();
  reel_ = {};
  looks_.reset();
  kept_looks_.clear();
  draws_.clear();
  limit_ = budget_.move_time + budget_.start_time;
  agent_->start({static_cast<std::uint32_t>(seed ^ (seed >> 32U)), answers, is_to_be_seen, steers});
  ask({{"do", "calm"}, {"limit", calm_in_a_menu}});
  limit_ = budget_.move_time;
  for (const Control& step : steps) take(step);
}

void GuiSession::take(const Control& step) {
  for (int press = 0; press < step.presses && step.kind != Control::Kind::answer; ++press) {
    if (!step.id.empty()) ask({{"do", "use"}, {"id", step.id}, {"value", step.value}});
    if (!is_idle_) ask({{"do", "calm"}, {"limit", step.id.empty() ? long_wait : calm_in_a_menu}});
  }
}

Scene GuiSession::survey(const std::string& cells) {
  const std::optional reply = ask({{"do", "survey"}, {"cells", cells}});
  if (reply && reply->contains("selectorIsBad"))
    refuse(fmt::format("{} is no CSS selector", quoted_excerpt(cells)));
  return reply ? reading([&] { return scene_in(*reply); }) : Scene{};
}

void GuiSession::watch(const Board& board) {
  Json spots = Json::array();
  for (const auto& [id, part, box] : board.spots)
    spots.push_back({{"id", id}, {"part", {part.x, part.y, part.width, part.height}}});
  ask({{"do", "watch"}, {"spots", spots}, {"loose", board.is_loose}});
}

void GuiSession::click(Cell cell, Entropy entropy, bool halts) {
  if (!reel_.fault) reel_ = {};
  ask({{"do", "click"},
       {"cell", cell},
       {"halts", halts},
       {"salt", static_cast<std::uint32_t>(entropy.salt)},
       {"reseeds", entropy.reseeds},
       {"steers", entropy.steers}});
}

bool GuiSession::keep() {
  if (!agent_->has_snapshots() || ask({{"do", "keep"}}).value_or(Json())["kept"] != true)
    return false;
  kept_looks_.push_back(looks_);
  return true;
}

bool GuiSession::go_back(std::size_t snapshot) {
  limit_ = budget_.move_time;
  if (snapshot >= kept_looks_.size() ||
      ask({{"do", "back"}, {"number", snapshot}}).value_or(Json())["kept"] != true)
    return false;
  kept_looks_.resize(snapshot + 1);
  looks_ = kept_looks_.back();
  return true;
}

void GuiSession::wait(const std::function<bool()>& is_enough, Seconds patience) {
  const double end =
      reel_.waited + std::max<double>(budget_.move_time.count() * 1000, least_wait_for_a_move);
  while (reel_.waited < end && reel_.frames.size() < most_frames && !is_enough()) {
    if (is_idle_ && patience == Seconds(0)) return;
    const std::size_t frames = reel_.frames.size();
    const std::optional reply = ask({{"do", "await"},
                                     {"limit", end - reel_.waited},
                                     {"patience", std::min(patience, limit_ / 2).count() * 1000},
                                     {"longest", limit_.count() * 800}});
    if (!reply || reel_.frames.size() == frames) return;
  }
}

void GuiSession::calm() {
  if (!is_idle_) ask({{"do", "calm"}, {"limit", calm_in_a_game}});
}

void GuiSession::expect_haste() { limit_ = std::min(limit_, std::max(Seconds(2), 5 * slowest_)); }

std::optional<Json> GuiSession::ask(const Json& request) {
  if (reel_.fault) return std::nullopt;
  const Deadline start = Clock::now();
  OrFault<Json> reply = agent_->ask(request, budget_.at_most(limit_));
  budget_.check();
  if (!reply) {
    reel_.fault = std::move(reply.error());
    return std::nullopt;
  }
  slowest_ = std::max<Seconds>(slowest_, Clock::now() - start);
  reading([&] { note(*reply); });
  return std::move(*reply);
}

void GuiSession::note(const Json& reply) {
  for (const Json& frame : list_at(reply, "frames")) {
    looks_ = reel_.frames.emplace_back(looks_in(frame));
    for (const Json& words : list_at(frame, "words"))
      reel_.passing_words.insert(words.get<std::string>());
  }
  for (const Json& dialog : list_at(reply, "dialogs")) {
    reel_.dialogs.push_back(
        {kind_named<Dialog::Kind>(string_at(dialog, "kind"), "alert confirm prompt"),
         string_at(dialog, "text"), string_at(dialog, "usual"), dialog.value("answered", false)});
    reel_.passing_words.insert(reel_.dialogs.back().text);
  }
  for (const Json& error : list_at(reply, "errors"))
    reel_.errors.push_back(error.get<std::string>());
  for (const Json& draw : list_at(reply, "draws"))
    draws_.push_back({string_at(draw, "source"), looks_in(draw)});
  reel_.words = list_at(reply, "words").get<Texts>();
  reel_.passing_words.insert(reel_.words.begin(), reel_.words.end());
  reel_.lacks_a_control = reel_.lacks_a_control || reply.contains("missing");
  reel_.waited += reply.value("waited", 0.0);
  reel_.pages.insert(reply.value("page", 0.0));
  is_idle_ = reply.value("idle", false);
  if (reply.contains("died") && !reel_.errors.empty())
    reel_.fault = {Fault::Kind::crash, "threw " + reel_.errors.back()};
  if (const std::string what = string_at(reply, "endless"); !what.empty())
    reel_.fault = {Fault::Kind::timeout, fmt::format("opened {} without end", what)};
}

}  // namespace noughts::gui
