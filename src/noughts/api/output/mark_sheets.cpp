#include "noughts/api/output/mark_sheets.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "noughts/analysis/summary.hpp"
#include "noughts/api/output/overwriting.hpp"
#include "noughts/api/report/feedback.hpp"
#include "noughts/base/csv.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/json.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/faults.hpp"

namespace noughts::api {
namespace {

constexpr int sheet_version = 1;

const SideCheck* side_of(const CheckReport& report, Mark side) {
  const auto found = std::ranges::find(report.sides, side, &SideCheck::side);
  return found == report.sides.end() ? nullptr : &*found;
}

// It ends with the comma before the checksum.
std::string csv_row(const CheckReport& report) {
  std::vector<std::string> cells{report.player, std::string(report.verdict_name())};
  std::string reason = report.reason ? report.reason->message : "";
  for (const Mark mark : {Mark::x, Mark::o}) {
    const SideCheck* side = side_of(report, mark);
    const Game* game = side != nullptr ? telling_game(*side) : nullptr;
    cells.emplace_back(side != nullptr ? name_of(side->verdict) : "");
    cells.push_back(game != nullptr ? fmt::format("{}", fmt::join(game->record().moves(), " "))
                                    : "");
    if (game != nullptr && reason.empty() && side->verdict == report.verdict()) {
      reason = side->first_fault ? fault_headline(side->first_fault->first, *game)
                                 : fmt::format("as {} it {}", letter(mark), side_summary(*side));
      if (side->exhibit) reason += "; " + steps_in_words(*side->exhibit);
    }
  }
  cells.insert(cells.end(), {reason, fmt::format("{}", fmt::join(report.assumptions, "; ")),
                             report.convention_spec, report.file, std::to_string(sheet_version)});
  std::ranges::transform(cells, cells.begin(),
                         [](std::string_view cell) { return csv_cell(printable(cell)); });
  return fmt::format("{},", fmt::join(cells, ","));
}

// A whole program is not tested on a side that it never plays.
std::vector<Mark> sides_played(const CheckReport& report, std::vector<Mark> sides) {
  std::erase_if(sides,
                [&](Mark side) { return !report.reason && side_of(report, side) == nullptr; });
  return sides;
}

// One side, as a test.
struct SideResult {
  std::string name;
  std::string_view verdict;
  bool passed;
  std::string output;
};

SideResult result_of(const CheckReport& report, Mark mark) {
  const SideCheck* side = side_of(report, mark);
  std::vector lines =
      side != nullptr
          ? side_feedback(report, *side)
          : std::vector{"Not checked: " + report.reason.value_or(Error{}).message + "."};
  // Each test is read alone.
  if (side != nullptr && repeats_first_fault(report, *side))
    lines.back() = side_feedback(report, report.sides.front())[1];
  for (const std::string& assumption : report.assumptions)
    lines.push_back("Assumed: " + assumption + ".");
  return {.name = fmt::format("never loses as {}", letter(mark)),
          .verdict = side != nullptr ? name_of(side->verdict) : report.verdict_name(),
          .passed = side != nullptr && side->verdict > Verdict::beatable,
          .output = fmt::format("{}", fmt::join(lines, "\n"))};
}

// As the schema of Ant's reports has it, which is the strictest in use.
std::string junit_suite(const CheckReport& report, const std::vector<Mark>& sides, int id) {
  const std::string player = markup_escaped(printable(report.player));
  const std::string_view trouble = report.reason ? "error" : "failure";
  std::string cases;
  std::vector<std::string> of_passes;
  int failed = 0;
  for (const Mark side : sides) {
    const auto [name, verdict, passed, output] = result_of(report, side);
    cases += fmt::format(R"(    <testcase classname="{}" name="{}" time="{:.3f}")", player, name,
                         report.time_taken[static_cast<std::size_t>(side)].count());
    if (passed) {
      cases += "/>\n";
      of_passes.push_back(markup_escaped(output));
    } else {
      cases +=
          fmt::format(">\n      <{0} message=\"{1}\" type=\"{1}\">{2}</{0}>\n    </testcase>\n",
                      trouble, verdict, markup_escaped(output));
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
      fmt::join(of_passes, "\n"));
}

std::string gradescope_test(const CheckReport& report, Mark side) {
  const auto [name, verdict, passed, output] = result_of(report, side);
  return json_line({{"name", printable(report.player) + ": " + name},
                    {"name_format", "text"},
                    {"score", passed ? 1 : 0},
                    {"max_score", 1},
                    {"status", passed ? "passed" : "failed"},
                    {"output", output},
                    {"output_format", "text"},
                    {"extra_data", {{"verdict", verdict}, {"version", sheet_version}}}});
}

std::string page_stem(const std::string& player) {
  constexpr std::size_t longest_name = 200;
  std::string stem;
  for (const std::string_view symbol : split_characters(player)) {
    const bool plain = is_ascii_letter(symbol.front()) || is_digit(symbol.front()) ||
                       has("._-", symbol) || (symbol.size() > 1 && printable(symbol) == symbol);
    if (stem.size() < longest_name) stem += plain ? symbol : "_";
  }
  return std::string(trimmed(stem, "._-").empty() ? "player" : trimmed(stem, "._-"));
}

std::multimap<std::string, std::string> feedback_files(const std::vector<PlayerSpec>& players,
                                                       const std::filesystem::path& folder) {
  std::multimap<std::string, std::string> files;
  std::set<std::string> taken;
  for (const PlayerSpec& player : players) {
    const std::string stem = page_stem(player.name);
    std::string name = stem;
    for (int number = 2; !taken.insert(lower_case(name)).second; ++number)
      name = fmt::format("{}-{}", stem, number);
    files.emplace(player.name, folder / (name + ".html"));
  }
  return files;
}

}  // namespace

MarkSheets::MarkSheets(const Paths& paths, const CheckRequest& request, const std::stop_token& stop)
    : sides_(request.sides()) {
  std::vector<Output> outputs{{paths.csv, OutputFormat::mark_sheet},
                              {paths.junit, OutputFormat::junit},
                              {paths.gradescope, OutputFormat::gradescope},
                              {paths.feedback, OutputFormat::feedback_folder}};
  if (paths.feedback) pages_ = feedback_files(request.players, *paths.feedback);
  for (const auto& [player, file] : pages_) outputs.push_back({file, OutputFormat::feedback_page});
  check_outputs(outputs, paths.force, {.players = request.players});

  // The folder is made first, since the sheets may be in it.
  std::error_code error;
  if (paths.feedback) std::filesystem::create_directories(*paths.feedback, error);
  if (error) throw Failure(cannot("make the folder", paths.feedback.value_or(""), error.value()));
  if (paths.csv) {
    // Excel reads UTF-8 only after a byte order mark, which other readers may trip over.
    const bool is_ascii = std::ranges::all_of(request.players, [](const PlayerSpec& player) {
      return std::ranges::all_of(player.name, [](unsigned char byte) { return byte < 0x80; });
    });
    csv_.emplace(*paths.csv, stop).write(is_ascii ? "" : "\xef\xbb\xbf");
    csv_->write(csv_checksum_.add(
        "player,verdict,as_x,line_as_x,as_o,line_as_o,reason,assumptions,convention_spec,file,"
        "version,checksum\r\n"));
  }
  if (paths.junit) {
    junit_.emplace(*paths.junit, stop)
        .write(junit_checksum_.add("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n"));
  }
  if (paths.gradescope)
    gradescope_.emplace(*paths.gradescope, stop).write(gradescope_checksum_.add("{\"tests\":["));
}

void MarkSheets::add(const CheckReport& report) {
  const std::vector sides = sides_played(report, sides_);
  if (csv_) {
    csv_->write(csv_checksum_.add(csv_row(report)));
    csv_->write(csv_checksum_.digits() + "\r\n");
  }
  if (junit_) junit_->write(junit_checksum_.add(junit_suite(report, sides, suites_++)));
  for (const Mark side : sides) {
    if (gradescope_) {
      gradescope_->write(
          gradescope_checksum_.add((has_rows_ ? ",\n" : "\n") + gradescope_test(report, side)));
    }
    has_rows_ = true;
  }
  const auto [file, after_its_files] = pages_.equal_range(report.player);
  if (file == after_its_files) return;
  OutputFile page(pages_.extract(file).mapped());
  page.write(with_checksum(feedback_page(report)));
  page.commit();
}

void MarkSheets::commit() {
  if (!has_rows_) return;
  if (junit_) {
    junit_->write(junit_checksum_.add("</testsuites>\n"));
    junit_->write(junit_checksum_.markup_ending() + '\n');
  }
  if (gradescope_) gradescope_->write('\n' + gradescope_checksum_.json_ending() + '\n');
  for (std::optional<OutputFile>* sheet : {&csv_, &junit_, &gradescope_}) {
    if (*sheet) (*sheet)->commit();
  }
}

}  // namespace noughts::api
