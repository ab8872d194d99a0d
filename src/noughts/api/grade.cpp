#include "noughts/api/grade.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <map>

#include "noughts/api/detail/grade_output.hpp"
#include "noughts/api/detail/grader.hpp"
#include "noughts/api/detail/outputs.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/sorting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/table/row_reader.hpp"

namespace noughts::api {
namespace {

// The rows by which the columns and their habits are judged.
std::vector<table::Row> take_sample(table::RowReader& reader) {
  constexpr std::size_t most_rows = 1000;
  constexpr std::size_t most_bytes = std::size_t{8} << 20U;
  std::vector<table::Row> rows;
  std::size_t bytes = 0;
  for (table::Row row; rows.size() < most_rows && bytes < most_bytes && reader.next(row);) {
    for (const std::string& value : row.values) bytes += value.size();
    rows.push_back(std::exchange(row, {}));
  }
  return rows;
}

class Groups {
 public:
  Groups(const GradeRequest& request, const table::Names& names, const table::Layout& layout) {
    if (!request.by) return;
    const Result<table::Indexes> columns = table::columns_wished(names, *request.by, request.board);
    by_ = lower_case(*request.by);
    if (!columns && (by_ == "mark" || by_ == "ply" || (by_ == "player" && layout.answer.empty())))
      return;
    columns_ = require(columns);
    by_.clear();
    for (const std::size_t column : columns_) by_ += (by_.empty() ? "" : ", ") + names[column];
  }

  void add(const table::Row& row, const GradedMove& move) {
    constexpr std::size_t most_groups = 10'000;
    if (by_.empty()) return;
    std::string name;
    for (const std::size_t column : columns_)
      name.append(name.empty() ? "" : ", ").append(row[column]);
    if (columns_.empty() && by_ == "ply") name = std::to_string(move.before.position.plies() + 1);
    if (columns_.empty() && by_ != "ply") {
      name = by_ == "player" && !move.player.empty() ? std::string(move.player)
                                                     : std::string{letter(move.before.to_move())};
    }
    if (places_.size() >= most_groups && !places_.contains(name)) name = "(all others)";
    const auto [place, is_new] = places_.try_emplace(name, tallies_.size());
    if (is_new) tallies_.emplace_back(name, GradeTally{});
    tallies_[place->second].second.add(move);
  }

  void finish(GradeReport& report) {
    const auto number_of = [](const auto& group) { return parse_number<double>(group.first); };
    if (std::ranges::all_of(tallies_, [&](const auto& group) {
          return std::isfinite(number_of(group).value_or(NAN));
        }))
      sort_by(tallies_, number_of);
    report.by = by_;
    report.groups = std::move(tallies_);
  }

 private:
  std::string by_;
  table::Indexes columns_;
  std::map<std::string, std::size_t> places_;
  std::vector<std::pair<std::string, GradeTally>> tallies_;
};

ByteSource source_of(const GradeRequest& request, const std::stop_token& stop) {
  check_outputs({{request.csv, OutputFormat::grade_sheet}}, request.force,
                {.files = {request.text || request.file == "-" ? "/dev/stdin" : request.file}});
  if (!request.text) return bytes_of_file(request.file, stop);
  return [text = std::string_view(*request.text)]() mutable { return std::exchange(text, {}); };
}

void count_in(GradeReport& report, const GradedMove& move) {
  if (move.grade) {
    report.all.add(move);
  } else if (move.is_skipped) {
    ++report.skipped;
  } else if (report.errors++ == 0) {
    report.first_error = {move.line, move.grade.error()};
  }
}

GradeReport grade_table(const GradeRequest& request,
                        const std::function<void(const GradedMove&)>& on_move,
                        const Control& control) {
  if (request.base.value_or(0) != 0 && request.base != 1) refuse("cells count from 0 or from 1");
  table::RowReader reader(source_of(request, control.stop), request.board);
  const std::vector sample = take_sample(reader);
  throw_if_stopped(control.stop);
  std::vector whole = sample;
  std::erase_if(whole, [](const table::Row& row) { return !row.fault.empty(); });
  if (sample.empty())
    refuse("found no rows to grade; give CSV or JSON Lines with a position and an answer a row");
  if (whole.empty()) refuse(fmt::format("line {}: {}", sample[0].line, sample[0].fault));

  const table::Layout layout = require(table::find_layout(
      reader.names(), whole, {request.position, request.answer, request.moves, request.turn},
      {request.board}));
  Grader grader(request, layout, whole, control.stop);
  Groups groups(request, reader.names(), layout);
  std::optional<GradeSheet> sheet;
  if (request.csv) sheet.emplace(*request.csv, reader.names(), control.stop);

  GradeReport report;
  std::string fields;
  std::uint64_t rows = 0;
  const auto take = [&](const table::Row& row) {
    control.report({"row", rows++});
    if (on_move && row.json.empty()) write_as_json(row, reader.names(), fields);
    grader.grade(row, [&](GradedMove& move) {
      move.line = row.line;
      move.fields = row.json.empty() ? fields : row.json;
      count_in(report, move);
      if (move.grade) groups.add(row, move);
      if (sheet) sheet->add(row, reader.names(), move);
      if (on_move) on_move(move);
    });
  };
  std::ranges::for_each(sample, take);
  for (table::Row row; reader.next(row) && !control.stop.stop_requested();) take(row);
  throw_if_stopped(control.stop);
  if (sheet) sheet->commit();
  groups.finish(report);
  report.guesses = grader.guesses();
  return report;
}

}  // namespace

std::string_view name_of(Grade grade) {
  constexpr std::array<std::string_view, 4> names{"sound", "blunder", "illegal", "unreadable"};
  return names[static_cast<std::size_t>(grade)];
}

void GradeTally::add(const GradedMove& move) {
  if (!move.grade) return;
  ++*std::array{&sound, &blunder, &illegal, &unreadable}[static_cast<std::size_t>(*move.grade)];
  if (!move.matters()) return;
  ++matters;
  sound_where_it_matters += move.grade == Grade::sound ? 1 : 0;
  sound_at_random +=
      static_cast<double>(count(move.best)) / count(move.board.free(move.before.position));
}

double GradeTally::accuracy() const {
  return static_cast<double>(sound_where_it_matters) / static_cast<double>(matters);
}

double GradeTally::random_accuracy() const {
  return sound_at_random / static_cast<double>(matters);
}

std::pair<double, double> GradeTally::interval() const {
  constexpr double z = 1.959964;
  const auto trials = static_cast<double>(matters);
  const double share = accuracy();
  const double middle = share + (z * z / (2 * trials));
  const double spread =
      z * std::sqrt((share * (1 - share) / trials) + (z * z / (4 * trials * trials)));
  const double scale = 1 + (z * z / trials);
  return {share == 0 ? 0 : (middle - spread) / scale, share == 1 ? 1 : (middle + spread) / scale};
}

Result<GradeReport> grade(const GradeRequest& request,
                          const std::function<void(const GradedMove&)>& on_move,
                          const Control& control) {
  return attempt([&] { return grade_table(request, on_move, control); });
}

}  // namespace noughts::api
