#include "noughts/api/detail/output_formats.hpp"

#include <array>

#include "noughts/base/csv.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/json.hpp"
#include "noughts/base/paths.hpp"
#include "noughts/base/text.hpp"
#include "noughts/base/text_lines.hpp"
#include "noughts/certificate/format.hpp"

// The texts here are those of released versions. When a writer changes, add its new text beside
// the old one.
namespace noughts::api {
namespace {

constexpr std::size_t longest_stored_line = std::size_t{1} << 24U;

// Empty at the end of the file.
std::string_view next_filled_line(TextLines& lines) {
  while (const std::optional line = lines.next()) {
    if (!line->empty()) return *line;
  }
  return {};
}

// A quoted field may go on over several lines. Empty at the end of the file.
std::string next_csv_record(TextLines& lines, std::vector<std::string>& fields) {
  std::string record(next_filled_line(lines));
  for (auto quotes = std::ranges::count(record, '"');
       quotes % 2 == 1 && record.size() < longest_stored_line;) {
    const std::optional line = lines.next();
    if (!line) break;
    quotes += std::ranges::count(*line, '"');
    record.append("\n").append(*line);
  }
  split_csv(record, ',', fields);
  return record;
}

// Our rows begin with a quote, which a spreadsheet drops, and have the version in the last column.
bool has_only_our_rows(TextLines& lines, std::size_t columns, bool may_be_longer) {
  std::vector<std::string> fields;
  for (std::string row; !(row = next_csv_record(lines, fields)).empty();) {
    const bool fits = may_be_longer ? fields.size() >= columns : fields.size() == columns;
    if (!row.starts_with('"') || !fits || fields[columns - 1] != "1") return false;
  }
  return true;
}

bool is_mark_sheet(TextLines& lines) {
  std::vector<std::string> names;
  return next_csv_record(lines, names) ==
             "player,verdict,as_x,line_as_x,as_o,line_as_o,reason,assumptions,convention_spec,"
             "file,version" &&
         has_only_our_rows(lines, names.size(), false);
}

bool is_grade_sheet(TextLines& lines) {
  std::vector<std::string> names;
  return next_csv_record(lines, names)
             .ends_with(
                 "\",grade,matters,best_moves,read_line,read_position,read_mark,read_ply,"
                 "read_cell,read_player,read_fault,grade_version") &&
         has_only_our_rows(lines, names.size(), true);
}

bool is_junit(TextLines& lines) {
  if (!next_filled_line(lines).starts_with("<?xml ") || next_filled_line(lines) != "<testsuites>")
    return false;
  bool has_a_suite = false;
  while (const std::optional line = lines.next()) {
    if (!has(*line, "<testsuite")) continue;
    has_a_suite = true;
    if (lines.next() != R"(    <properties><property name="version" value="1"/></properties>)")
      return false;
  }
  return has_a_suite;
}

bool has_keys(const Json& object, std::initializer_list<const char*> keys) {
  return std::ranges::all_of(keys, [&](const char* key) { return object.contains(key); });
}

bool is_gradescope(TextLines& lines) {
  if (next_filled_line(lines) != R"({"tests":[)") return false;
  std::size_t tests = 0;
  for (std::string_view line; (line = next_filled_line(lines)) != "]}"; ++tests) {
    const Json test = parse_json(trimmed(line, ",")).value_or(Json());
    if (!test.contains("extra_data") || !has_keys(test.at("extra_data"), {"verdict", "version"}))
      return false;
  }
  return tests > 0 && next_filled_line(lines).empty();
}

bool has_in_head(TextLines& lines, std::string_view tag) {
  constexpr int most_lines = 20;
  if (next_filled_line(lines) != "<!doctype html>") return false;
  for (int number = 0; number < most_lines; ++number) {
    if (trimmed(next_filled_line(lines)).starts_with(tag)) return true;
  }
  return false;
}

bool first_line_has_keys(TextLines& lines, std::initializer_list<const char*> keys) {
  return has_keys(parse_json(next_filled_line(lines)).value_or(Json()), keys);
}

// A power cut may have cut the first line short, and that must not keep a server from starting.
bool is_server_log(TextLines& lines) {
  std::string_view line = next_filled_line(lines);
  if (line.starts_with(R"({"time":")") && is_unfinished_json(line)) {
    line = next_filled_line(lines);
    if (line.empty()) return true;
  }
  return has_keys(parse_json(line).value_or(Json()), {"time", "peer", "server_score", "ending"});
}

bool lines_have_format(TextLines& lines, OutputFormat format) {
  using enum OutputFormat;
  switch (format) {
    case mark_sheet:
      return is_mark_sheet(lines);
    case junit:
      return is_junit(lines);
    case gradescope:
      return is_gradescope(lines);
    case feedback_page:
      return has_in_head(lines, R"(<meta name="generator" content="noughts feedback )");
    case grade_sheet:
      return is_grade_sheet(lines);
    case page:
      return has_in_head(lines, "<title>noughts: play and study</title>");
    case certificate:
      return next_filled_line(lines) ==
             std::string(noughts::certificate::signature) + noughts::certificate::version;
    case transcript:
      return next_filled_line(lines) == "Welcome to Noughts & Crosses World Championship!";
    case server_log:
      return is_server_log(lines);
    case game_record:
      return first_line_has_keys(lines, {"game", "board", "moves", "result"});
    case tournament_record:
      return first_line_has_keys(lines, {"game", "tournament"});
    case feedback_folder:
      break;
  }
  return false;
}

}  // namespace

std::string_view name_of(OutputFormat format) {
  constexpr auto names = std::to_array<std::string_view>(
      {"a mark sheet", "a JUnit report", "a Gradescope report", "a folder of feedback",
       "a feedback page", "a sheet of grades", "a page", "a certificate", "a transcript",
       "a server's log", "a record of games", "a tournament's record"});
  return names.at(static_cast<std::size_t>(format));
}

bool has_format(const std::filesystem::path& file, OutputFormat format) {
  return attempt([&] {
           // The full path is given because `-` would mean stdin.
           TextLines lines(bytes_of_file(real_path(file), {}), longest_stored_line);
           return lines_have_format(lines, format);
         })
      .value_or(false);
}

}  // namespace noughts::api
