#include "noughts/api/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "noughts/api/check/walker.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/function/function_bot.hpp"
#include "noughts/bots/source/classmates.hpp"
#include "noughts/bots/source/entry_points.hpp"
#include "noughts/match/built_in.hpp"
#include "noughts/os/ordered_jobs.hpp"
#include "noughts/os/paths.hpp"
#include "noughts/players/registry.hpp"
#include "noughts/strategy/best_response.hpp"

namespace noughts::api {
namespace {

std::map<Mark, Odds> best_odds_on(const Geometry& board, const std::stop_token& stop) {
  if (board.size() > BestResponse::max_board_size) return {};
  const SharedPolicy random = entrant_for("random", board, {}, stop).policy;
  const BestResponse trapper(*random);
  return {{Mark::x, require(exact_odds(trapper, *random))},
          {Mark::o, require(exact_odds(*random, trapper))}};
}

// Where submissions share a folder, those that are not named are hidden too.
BotOptions options_for(const CheckRequest& request, const std::stop_token& stop) {
  BotOptions options = bot_options(request.board, request.bots, stop, request.players);
  options.place.is_in_a_class = request.function.has_value();
  if (options.settings.no_sandbox || (!request.function && request.players.size() < 2))
    return options;
  std::vector<std::filesystem::path> files;
  std::set<std::string> functions;
  if (request.function) functions.insert(*request.function);
  for (const PlayerSpec& player : request.players) {
    const std::string_view file = file_of_function(player.name);
    if (!is_file(file)) continue;
    files.push_back(real_path(file));
    if (file != player.name)
      functions.emplace(split(player.name.substr(file.size() + 1), '(').front());
  }
  std::ranges::copy(submissions_among(files, functions, options.place.is_in_a_class),
                    std::back_inserter(options.place.rivals));
  return options;
}

std::map<std::string, std::string> links_among(const std::vector<PlayerSpec>& players) {
  std::vector<std::string> places;
  for (const PlayerSpec& player : players) {
    if (std::error_code ignored; std::filesystem::exists(player.name, ignored))
      places.push_back(player.name);
  }
  return links_to_classmates(places);
}

class Checker {
 public:
  Checker(const CheckRequest& request, const Control& control)
      : request_(request),
        control_(control),
        options_(options_for(request, control.stop)),
        links_(links_among(request.players)),
        seed_(seed_or_fresh(request.seed)),
        best_odds_(best_odds_on(request.board, control.stop)) {}

  void run(const std::function<void(CheckReport)>& on_report) {
    const std::size_t count = request_.players.size();
    if (request_.function && !request_.bots.convention && count > 2) find_usual_spec();
    std::uint64_t done = 0;
    OrderedJobs<CheckReport> jobs({.all = {0, count},
                                   .threads = request_.jobs,
                                   .stop = control_.stop,
                                   .deliver = [&](std::uint64_t, CheckReport& report) {
                                     on_report(std::move(report));
                                     if (count > 1) control_.report({"player", ++done, count});
                                   }});
    if (count > 1) control_.report({"player", 0, count});
    jobs.run([&](OrderedJobs<CheckReport>::Job job) {
      // Only one player's progress can be told in detail.
      const Control control{jobs.ending(), count == 1 ? control_.on_progress : nullptr};
      jobs.submit(job.first, check_timed(job.first, control));
    });
    jobs.deliver_stragglers();
    if (count == 1 || done < count) throw_if_stopped(control_.stop);
  }

 private:
  Entrant find(const PlayerSpec& player, BotOptions options, CheckReport& report) const {
    if (const auto link = links_.find(player.name); link != links_.end())
      refuse(fmt::format("it is a link into '{}', which is another player's work", link->second));
    std::error_code ignored;
    const std::filesystem::file_status place = std::filesystem::status(player.name, ignored);
    if (!request_.function || !exists(place)) return entrant_for(player, options);
    report.file = player.name;
    if (std::filesystem::is_symlink((std::filesystem::path(player.name) / "").parent_path(),
                                    ignored)) {
      report.assumptions.push_back(
          fmt::format("it is a link, and '{}' is its own work", real_path(player.name).native()));
    }
    if (is_directory(place)) {
      const std::vector files = require(files_defining(player.name, *request_.function));
      report.file = files.front();
      options.place.folder = player.name;
      if (files.size() > 1) {
        report.assumptions.push_back(fmt::format("{} is the file that is meant, and not {}",
                                                 report.file, files[1].native()));
      }
    } else if (!names_a_function(player.name)) {
      refuse("it is no Python, JavaScript, TypeScript or Ruby file");
    }
    return entrant_for(report.file + ":" + *request_.function, options);
  }

  // Rows are given out as they finish, so what is usual is found first, from a sample and in haste.
  void find_usual_spec() {
    constexpr std::size_t largest_sample = 15;
    const std::size_t sample = std::min(request_.players.size(), largest_sample);
    std::map<std::string, std::size_t> votes;
    std::size_t cast = 0;
    OrderedJobs<std::string> jobs({.all = {0, sample},
                                   .threads = request_.jobs,
                                   .stop = control_.stop,
                                   .deliver = [&](std::uint64_t, const std::string& spec) {
                                     cast += spec.empty() ? 0 : 1;
                                     ++votes[spec];
                                   }});
    jobs.run([&](OrderedJobs<std::string>::Job job) {
      constexpr Seconds haste{2};
      BotOptions options = options_;
      options.times.move = std::min(options.times.move, haste);
      options.times.start = std::min(options.times.start, haste);
      // This goes by the clock, so it must allow for a busy machine.
      options.times.probing_ends = deadline_after(5 * haste);
      CheckReport unused;
      const PlayerSpec& player = request_.players[job.first * request_.players.size() / sample];
      jobs.submit(job.first,
                  attempt([&] { return find(player, options, unused).facts().spec; }).value_or(""));
    });
    for (const auto& [spec, number] : votes) {
      if (!spec.empty() && number > 1 && 2 * number > cast) usual_spec_ = spec;
    }
  }

  // Every kind of walk reports which side it is on, so the time is shared out by those reports.
  [[nodiscard]] CheckReport check_timed(std::size_t index, const Control& control) const {
    const auto started = std::chrono::system_clock::now();
    std::array<Seconds, 2> taken{};
    Mark side = request_.sides().front();
    Deadline since = Clock::now();
    const auto turn_to = [&](Mark next) {
      const Deadline now = Clock::now();
      taken[static_cast<std::size_t>(std::exchange(side, next))] += now - std::exchange(since, now);
    };
    CheckReport report = check_one(index, {control.stop, [&](const Progress& progress) {
                                             if (progress.side && progress.side != side)
                                               turn_to(*progress.side);
                                             control.report(progress);
                                           }});
    turn_to(side);
    report.started = started;
    report.time_taken = taken;
    return report;
  }

  [[nodiscard]] CheckReport check_one(std::size_t index, const Control& control) const {
    const PlayerSpec& player = request_.players[index];
    CheckReport report{.player = player.name, .best_odds = best_odds_};
    const Result<void> checked = attempt([&] {
      control.report(
          {.unit = "position", .player = player.name, .side = request_.side.value_or(Mark::x)});
      BotOptions options = options_;
      options.stop = options.stop_making = control.stop;
      options.times.budget = request_.walk.budget;
      options.purpose.watches_rng = true;
      options.purpose.only_side = request_.side;
      const Entrant entrant = find(player, options, report);
      WalkLimits limits = request_.walk;
      // A file was taken for a whole program, whose budget is a bound and not a time to fill.
      if (limits.budget && !request_.function && names_a_program(player.name))
        limits.budget = std::min(*limits.budget / 4, Seconds(1));
      Walker walker(request_.board, limits, seed_, control);
      const Result<void> walked = attempt([&] {
        if (entrant.program) {
          // The other cores have players of their own.
          const bool is_alone = request_.players.size() == 1 && request_.jobs != 1;
          walker.check_program(entrant, request_.side, is_alone, report);
          return;
        }
        report.sides = walker.check(entrant, request_.sides());
      });
      add_facts(entrant, report);
      require(walked);
    });
    throw_if_stopped(control.stop);
    if (!checked && checked.error().cause != Error::Cause::input) require(checked);
    if (!checked) {
      report.reason = checked.error();
      report.sides.clear();
    }
    if (!report.convention_spec.empty() && !usual_spec_.empty() &&
        report.convention_spec != usual_spec_) {
      report.departs_from = usual_spec_;
      report.assumptions.push_back(
          fmt::format("it is called as {}, where most of the class is called as {}",
                      report.convention_spec, usual_spec_));
    }
    return report;
  }

  const CheckRequest& request_;
  const Control& control_;
  BotOptions options_;
  std::map<std::string, std::string> links_;
  std::uint64_t seed_;
  std::map<Mark, Odds> best_odds_;
  std::string usual_spec_;
};

}  // namespace

std::optional<Verdict> CheckReport::verdict() const {
  if (sides.empty()) return std::nullopt;
  return std::ranges::min_element(sides, {}, &SideCheck::verdict)->verdict;
}

std::string_view CheckReport::verdict_name() const {
  const std::optional found = verdict();
  return found ? name_of(*found) : "not-checked";
}

Result<std::vector<CheckReport>> check(const CheckRequest& request, const Control& control,
                                       const std::function<void(CheckReport)>& on_report) {
  return attempt([&] {
    std::vector<CheckReport> reports;
    Checker(request, control).run([&](CheckReport report) {
      on_report ? on_report(std::move(report)) : reports.push_back(std::move(report));
    });
    return reports;
  });
}

}  // namespace noughts::api
