#include "noughts/api/report/grade_output.hpp"

#include <fmt/format.h>

#include <array>

#include "noughts/api/report/json_parts.hpp"
#include "noughts/base/csv.hpp"
#include "noughts/base/json_scanner.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/print.hpp"

namespace noughts::api {
namespace {

// A column of the input that has the same name as one of ours is kept under this prefix.
constexpr std::string_view kept_prefix = "input_";

// Appends `text` as a JSON string. Plain text is copied directly, since building a JSON value for
// each field would take most of the time on a large table.
void append_string(std::string& json, std::string_view text) {
  const auto is_plain = [](char symbol) {
    return symbol >= ' ' && symbol <= '~' && symbol != '"' && symbol != '\\';
  };
  if (std::ranges::all_of(text, is_plain)) {
    json.append("\"").append(text).append("\"");
  } else {
    json += json_line(text);
  }
}

void append_cells(std::string& text, Cells cells, char separator) {
  for (const Cell cell : EachCell(cells)) {
    if (cell != lowest(cells)) text += separator;
    text += std::to_string(cell);
  }
}

bool is_one_of(std::string_view key, std::initializer_list<std::string_view> ours) {
  while (key.starts_with(kept_prefix)) key.remove_prefix(kept_prefix.size());
  return std::ranges::find(ours, key) != ours.end();
}

// Appends `object` without its closing brace, so that more keys can follow. Each of its top-level
// keys that is one of `ours` gets `kept_prefix`.
void append_open_object(std::string& json, std::string_view object,
                        std::initializer_list<std::string_view> ours) {
  JsonScanner scanner;
  bool is_value = false;
  std::size_t string_start = 0;
  std::size_t copied = 0;
  for (std::size_t at = 0; at < object.size(); ++at) {
    const bool was_in_string = scanner.in_string();
    scanner.take(object[at]);
    if (!was_in_string) {
      string_start = at + 1;
      if (object[at] == ':' || object[at] == ',') is_value = object[at] == ':';
    } else if (!scanner.in_string() && scanner.depth() == 1 && !is_value &&
               is_one_of(object.substr(string_start, at - string_start), ours)) {
      json.append(object.substr(copied, string_start - copied)).append(kept_prefix);
      copied = string_start;
    }
  }
  json += object.substr(copied, object.rfind('}') - copied);
  if (json.empty()) json = "{";
  if (trimmed(json) != "{") json += ',';
}

Json tally_json(const GradeTally& tally) {
  Json json{{"sound", tally.sound},     {"blunder", tally.blunder},
            {"illegal", tally.illegal}, {"unreadable", tally.unreadable},
            {"matters", tally.matters}, {"accuracy", nullptr},
            {"interval", nullptr},      {"random", nullptr}};
  if (tally.matters == 0) return json;
  json["accuracy"] = tally.accuracy();
  json["interval"] = {tally.interval().first, tally.interval().second};
  json["random"] = tally.random_accuracy();
  return json;
}

constexpr auto sheet_columns = std::to_array<std::string_view>(
    {"grade", "matters", "best_moves", "read_line", "read_position", "read_mark", "read_ply",
     "read_cell", "read_player", "read_fault", "grade_version", "grade_checksum"});

}  // namespace

void write_as_json(const table::Row& row, const table::ColumnNames& names, std::string& json) {
  json = "{";
  for (std::size_t column = 0; column < row.values.size(); ++column) {
    if (column > 0) json += ',';
    append_string(json, names[column]);
    json += ':';
    append_string(json, row.values[column]);
  }
  json += '}';
}

std::string to_json(const GradedMove& move) {
  std::string json;
  json.reserve(move.fields.size() + 192);
  if (!move.grade) {
    const std::string_view key = move.is_skipped ? "skipped" : "error";
    append_open_object(json, move.fields, {key, "line", "grade"});
    return json + fmt::format(R"("{}":{},"line":{}}})", key, json_line(move.grade.error().message),
                              move.line);
  }
  append_open_object(json, move.fields, {"grade", "matters", "best_moves", "read"});
  json.append(R"("grade":")").append(name_of(*move.grade)).append(R"(","matters":)");
  json.append(move.matters() ? "true" : "false").append(R"(,"best_moves":[)");
  append_cells(json, move.best, ',');
  json.append(R"(],"read":{"line":)").append(std::to_string(move.line));
  json.append(R"(,"position":")").append(to_text(move.board, move.before.marks()));
  json.append(R"(","mark":")").append(1, letter(move.before.to_move()));
  json.append(R"(","ply":)").append(std::to_string(move.before.position.plies() + 1));
  json.append(R"(,"cell":)").append(move.cell ? std::to_string(*move.cell) : "null");
  if (!move.player.empty()) append_string(json.append(R"(,"player":)"), move.player);
  return std::move(json) + "}}";
}

std::string to_json(const GradeReport& report) {
  Json summary = tally_json(report.all);
  summary["skipped"] = report.skipped;
  summary["errors"] = report.errors;
  if (!report.by.empty()) summary["by"] = report.by;
  for (const auto& [name, tally] : report.groups) {
    Json group{{"group", name}};
    group.update(tally_json(tally));
    summary["groups"].push_back(std::move(group));
  }
  summary["guesses"] = json_of(report.guesses);
  return json_line({{"summary", summary}});
}

GradeSheet::GradeSheet(const std::string& file, const table::ColumnNames& names,
                       const std::stop_token& stop)
    : file_(file, stop), columns_(names.size()) {
  std::string header;
  for (const std::string& name : names) {
    const bool is_ours = std::ranges::count(sheet_columns, replace_all(name, kept_prefix, "")) > 0;
    header += csv_cell(is_ours ? std::string(kept_prefix) + name : name) + ",";
  }
  for (const std::string_view name : sheet_columns)
    header.append(name).append(name == sheet_columns.back() ? "\r\n" : ",");
  file_.write(checksum_.add(header));
}

void GradeSheet::add(const table::Row& row, const table::ColumnNames& names,
                     const GradedMove& move) {
  constexpr int version = 1;
  std::string line;
  for (std::size_t column = 0; column < columns_; ++column) line += csv_cell(row[column]) + ",";
  if (move.grade) {
    line += fmt::format("{},{},", name_of(*move.grade), move.matters());
    append_cells(line, move.best, ' ');
    line +=
        fmt::format(",{},{},{},{},{},{},,{}", move.line, to_text(move.board, move.before.marks()),
                    letter(move.before.to_move()), move.before.position.plies() + 1,
                    move.cell ? std::to_string(*move.cell) : "", csv_cell(move.player), version);
  } else {
    line +=
        fmt::format(",,,{},,,,,,{},{}", move.line, csv_cell(move.grade.error().message), version);
  }
  line += ',';
  const std::size_t checksum_place = line.size();
  for (std::size_t column = columns_; column < row.values.size(); ++column) {
    if (!row[column].empty()) line += "," + csv_cell(names[column] + "=" + row.values[column]);
  }
  checksum_.add(line);
  file_.write(line.insert(checksum_place, checksum_.digits()) + "\r\n");
}

}  // namespace noughts::api
