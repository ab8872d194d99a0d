#include "noughts/api/report/sheet_rows.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "noughts/api/report/check_phrases.hpp"
#include "noughts/api/report/check_text.hpp"
#include "noughts/api/report/markup.hpp"
#include "noughts/base/csv.hpp"
#include "noughts/base/json.hpp"

namespace noughts::api {
namespace {

constexpr int sheet_version = 1;

const SideCheck* side_of(const CheckReport& report, Mark side) {
  const auto found = std::ranges::find(report.sides, side, &SideCheck::side);
  return found == report.sides.end() ? nullptr : &*found;
}

// JUnit and Gradescope both show each side as one test.
struct SideTest {
  std::string name;
  std::string_view verdict;
  bool passed;
  std::string output;
};

SideTest test_of(const CheckReport& report, Mark mark) {
  const SideCheck* side = side_of(report, mark);
  return {.name = fmt::format("never loses as {}", letter(mark)),
          .verdict = side != nullptr ? name_of(side->verdict) : report.verdict_name(),
          .passed = side != nullptr && side->verdict > Verdict::beatable,
          .output = plain_text(test_text(report, mark))};
}

}  // namespace

std::string csv_row(const CheckReport& report) {
  std::vector<std::string> cells{report.player, std::string(report.verdict_name())};
  for (const Mark mark : {Mark::x, Mark::o}) {
    const SideCheck* side = side_of(report, mark);
    const Game* game = side != nullptr ? failing_game(*side) : nullptr;
    cells.emplace_back(side != nullptr ? name_of(side->verdict) : "");
    cells.push_back(game != nullptr ? moves_in_words(*game) : "");
  }
  cells.insert(cells.end(),
               {reason_in_brief(report), fmt::format("{}", fmt::join(report.assumptions, "; ")),
                report.convention_spec, report.file, std::to_string(sheet_version)});
  for (std::string& cell : cells) cell = csv_cell(printable(cell));
  return fmt::format("{}", fmt::join(cells, ","));
}

std::string junit_suite(const CheckReport& report, const std::vector<Mark>& sides, int id) {
  const std::string player = markup_escaped(printable(report.player));
  const std::string_view failure_tag = report.reason ? "error" : "failure";
  std::string cases;
  std::vector<std::string> passing_outputs;
  int failed = 0;
  for (const Mark side : sides) {
    const auto [name, verdict, passed, output] = test_of(report, side);
    cases += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")", player, name,
                         report.time_taken[static_cast<std::size_t>(side)].count());
    if (passed) {
      cases += "/>\n";
      passing_outputs.push_back(markup_escaped(output));
    } else {
      cases +=
          fmt::format(">\n      <{0} message=\"{1}\" type=\"{1}\">{2}</{0}>\n    </testcase>\n",
                      failure_tag, verdict, markup_escaped(output));
      ++failed;
    }
  }
  return fmt::format(
      "  <testsuite name=\"{}\" package=\"noughts\" id=\"{}\" tests=\"{}\" failures=\"{}\" "
      "errors=\"{}\" time=\"{:.3f}\" timestamp=\"{:%FT%T}\" hostname=\"localhost\">\n"
      "    <properties><property name=\"version\" value=\"{}\"/></properties>\n"
      "{}    <system-out>{}</system-out>\n    <system-err/>\n  </testsuite>\n",
      player, id, sides.size(), report.reason ? 0 : failed, report.reason ? failed : 0,
      (report.time_taken[0] + report.time_taken[1]).count(),
      fmt::gmtime(std::chrono::system_clock::to_time_t(report.started)), sheet_version, cases,
      fmt::join(passing_outputs, "\n"));
}

std::string gradescope_test(const CheckReport& report, Mark side) {
  const auto [name, verdict, passed, output] = test_of(report, side);
  return json_line({{"name", printable(report.player) + ": " + name},
                    {"name_format", "text"},
                    {"score", passed ? 1 : 0},
                    {"max_score", 1},
                    {"status", passed ? "passed" : "failed"},
                    {"output", output},
                    {"output_format", "text"},
                    {"extra_data", {{"verdict", verdict}, {"version", sheet_version}}}});
}

}  // namespace noughts::api
