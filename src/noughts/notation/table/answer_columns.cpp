#include "noughts/notation/table/answer_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"

namespace noughts::table {
namespace {

class AnswerColumnFinder {
 public:
  AnswerColumnFinder(const SampledColumns& columns, const Geometry& geometry)
      : columns_(columns), names_(columns.names), sample_(columns.sample), geometry_(geometry) {}

  [[nodiscard]] AnswerColumns find(bool may_be_vague) const {
    const ColumnIndexes pair = find_pair();
    ColumnIndexes called = clear_answers(!pair.empty());
    const bool is_vague = called.empty();
    if (is_vague && pair.size() == 2) return {pair};
    if (is_vague && may_be_vague) {
      if (pair.size() > 2) refuse_rivals(pair[0], pair[2]);
      if (const ColumnIndexes weights = find_weights(); !weights.empty()) return {weights};
    }
    if (may_be_vague) std::ranges::copy(vague_answers(), std::back_inserter(called));
    // Without a header, the one column that is left must be the answer.
    if (called.empty() && may_be_vague && columns_.is_unnamed() &&
        columns_.unused(false).size() == 1)
      called = columns_.unused(false);
    if (called.empty()) return {};
    called.erase(std::remove(called.begin() + 1, called.end(), called.front()), called.end());
    require_moves_in_first(called, is_vague);
    return {{called.front()}, called.size() > 1 ? std::optional(called[1]) : std::nullopt};
  }

 private:
  // The columns whose names plainly mean an answer, likeliest first. A model's output comes before
  // `answer`, since beside such a column `answer` is the expected one.
  [[nodiscard]] ColumnIndexes clear_answers(bool has_pair) const {
    ColumnIndexes called = columns_called(
        names_,
        {"modelanswer",   "modelmove",  "modelresponse", "modeloutput", "prediction", "predicted",
         "predictedmove", "pred",       "filteredresps", "resps",       "response",   "answer",
         "reply",         "completion", "output",        "assistant",   "gpt",        "move",
         "action",        "choice",     "nextmove",      "chosen"});
    // A `move` beside a `cell`, or beside a row and a column, may only count the moves.
    const auto is_move = [&](std::size_t column) { return lower_case(names_[column]) == "move"; };
    const ColumnIndexes cells = columns_called(names_, {"cell", "square"});
    if (!cells.empty()) std::ranges::replace_if(called, is_move, cells.front());
    if (has_pair) std::erase_if(called, is_move);
    std::erase_if(called, [&](std::size_t column) { return columns_.is_used(column); });
    return called;
  }

  // The columns with an answer's row and column, or two such pairs if their names do not show which
  // is meant.
  [[nodiscard]] ColumnIndexes find_pair() const {
    for (const bool in_part : {false, true}) {
      const ColumnIndexes rows = columns_called(names_, {"row"}, in_part);
      const ColumnIndexes columns = columns_called(names_, {"col", "column"}, in_part);
      if (rows.empty() || columns.empty()) continue;
      if (rows.size() > 1 && columns.size() > 1) return {rows[0], columns[0], rows[1], columns[1]};
      return {rows.front(), columns.front()};
    }
    const auto is_number = [](std::string_view text) {
      return parse_number<int>(trimmed(text)).has_value();
    };
    const std::optional x =
        columns_.first_where(columns_called(names_, {"x", "movex", "actionx"}), is_number);
    const std::optional y =
        columns_.first_where(columns_called(names_, {"y", "movey", "actiony"}), is_number);
    return x && y ? ColumnIndexes{*y, *x} : ColumnIndexes();
  }

  // A series with a weight for each cell, such as `policy_0` to `policy_8`.
  [[nodiscard]] ColumnIndexes find_weights() const {
    for (const ColumnSeries& series : series_in(names_, geometry_)) {
      if (std::cmp_equal(series.columns.size(), geometry_.size()) &&
          !columns_.is_used(series.columns[0]) &&
          has_any(series.stem, {" move", " action", " answer", " label", " target", " best",
                                " policy", " y ", " m ", " out", " pred", " prob"})) {
        return series.columns;
      }
    }
    return {};
  }

  // The columns whose names might mean an answer, without those such as `move_number` or
  // `last_move`.
  [[nodiscard]] ColumnIndexes vague_answers() const {
    ColumnIndexes found =
        columns_called(names_, {"bestmove", "optimalmove", "best", "cell", "square", "position",
                                "label", "target", "y", "policy"});
    std::ranges::copy(
        columns_called(names_, {"answer", "response", "prediction", "output", "move", "action"},
                       true),
        std::back_inserter(found));
    const ColumnIndexes counts = columns_called(
        names_,
        {"number", "count", "time", "id", "no", "num", "total", "player", "last", "previous",
         "prev", "tokens", "row", "col", "column", "outcome", "legal", "valid"},
        true);
    std::erase_if(found, [&](std::size_t column) {
      return columns_.is_used(column) || std::ranges::count(counts, column) > 0;
    });
    return found;
  }

  // Refuses the first of `called` if it is unlikely to hold one move a row.
  void require_moves_in_first(const ColumnIndexes& called, bool is_vague) const {
    // `answer.0` and `answer.1`, or many nested keys, come from a table that is one JSON object.
    const std::string& name = names_[called.front()];
    if (called.size() > 1 &&
        (name.ends_with(".0") || (std::set(called.begin(), called.end()).size() > 4 &&
                                  std::ranges::count(name, '.') > 1))) {
      refuse_many_answers("each row holds many answers, such as " +
                          describe(names_, {called[0], called[1]}));
    }
    require_no_rival(called, is_vague);
    if (is_vague && holds_results(called.front())) {
      refuse(fmt::format("column {} seems to hold results or sides, and not moves",
                         describe(names_, {called.front()})),
             Error::Remedy::answer_column);
    }
    if (lower_case(name) == "move" && counts_moves(called.front())) {
      refuse("column 'move' seems to count the moves, and not to name their cells",
             Error::Remedy::answer_column);
    }
  }

  // Whether a column runs 1, 2, 3 through each game, as the boards change.
  [[nodiscard]] bool counts_moves(std::size_t column) const {
    int last = 0;
    int highest = 0;
    std::string last_board;
    for (std::string board; const Row& row : sample_) {
      const int number = parse_number<int>(trimmed(row[column])).value_or(-1);
      if (columns_.layout.board) columns_.layout.board->write_key(row, board);
      const bool goes_on = number == last + 1 && (!columns_.layout.board || board != last_board);
      if (number != 0 && number != 1 && !goes_on) return false;
      highest = std::max(highest, last = number);
      last_board = board;
    }
    return highest > 2;
  }

  // Whether a column whose name says little has only the few values of a result or a side. Moves in
  // many different positions would have more.
  [[nodiscard]] bool holds_results(std::size_t column) const {
    constexpr std::size_t many = 10;
    std::set<std::string> boards;
    bool has_negative = false;
    for (std::string key; const Row& row : sample_) {
      const double value = parse_number<double>(trimmed(row[column])).value_or(0);
      if (value > 2 || (value == 0 && !consists_of(trimmed(row[column]), "-0."))) return false;
      has_negative = has_negative || value < 0;
      if (columns_.layout.board) columns_.layout.board->write_key(row, key);
      boards.insert(key);
    }
    return has_negative || boards.size() >= many;
  }

  // Refuses a table in which a second column could be the answers and differs from the first. Of
  // `best_move` and `agent_move`, or of `answer` and `llm_response`, the first may be the answer
  // key, and grading that would give a perfect score.
  void require_no_rival(const ColumnIndexes& called, bool is_vague) const {
    const ColumnIndexes exact = columns_called(names_, {"answer", "move", "action", "choice"});
    if (!is_vague && std::ranges::count(exact, called.front()) == 0) return;
    const ColumnIndexes outputs = columns_called(
        names_, {"response", "prediction", "output", "model", "llm", "predicted", "pred"}, true);
    const Layout first{.answer = {called.front()}};
    for (const std::size_t column : called) {
      if (!is_vague && std::ranges::count(outputs, column) == 0) continue;
      const Layout rival{.answer = {column}};
      std::size_t answers = 0;
      bool differs = false;
      for (const Row& row : columns_.first_rows()) {
        const std::vector mentions = rival.answer_in(row, geometry_);
        answers += mentions.empty() ? 0 : 1;
        differs = differs || (!mentions.empty() && mentions != first.answer_in(row, geometry_));
      }
      if (differs && 2 * answers > columns_.first_rows().size())
        refuse_rivals(called.front(), column);
    }
  }

  [[noreturn]] void refuse_rivals(std::size_t one, std::size_t another) const {
    refuse(
        fmt::format("either of {} could hold the moves to grade", describe(names_, {one, another})),
        Error::Remedy::answer_column);
  }

  const SampledColumns& columns_;
  const ColumnNames& names_;
  std::span<const Row> sample_;
  const Geometry& geometry_;
};

}  // namespace

AnswerColumns find_answer_columns(const SampledColumns& columns, const Geometry& geometry,
                                  bool may_be_vague) {
  return AnswerColumnFinder(columns, geometry).find(may_be_vague);
}

void refuse_many_answers(std::string_view cause) {
  refuse(
      fmt::format("{}; give an array of objects with one answer in each, as pandas does with "
                  "orient='records'",
                  cause));
}

}  // namespace noughts::table
