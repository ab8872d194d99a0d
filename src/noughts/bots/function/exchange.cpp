#include "noughts/bots/function/exchange.hpp"

#include <algorithm>
#include <cmath>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cell_names.hpp"

namespace noughts {
namespace {

// The fields of a returned object that may hold the move: a row and a column, or a single field.
// The first that the object has is used.
constexpr auto move_fields = std::to_array<std::string_view>(
    {"row,col", "row,column", "r,c", "i,j", "y,x", "index", "move", "bestMove", "best_move", "cell",
     "position", "pos", "square", "action", "idx", "id"});

// In seconds, as Kaggle's tic-tac-toe environment has them. Agents read them to plan their time.
constexpr int kaggle_act_timeout = 1;
constexpr int kaggle_overage_time = 2;
constexpr int kaggle_run_timeout = 1200;

Json json_of(const Symbol& symbol, Cell cell = 0) {
  using enum Symbol::Kind;
  if (symbol.kind == text) return symbol.text;
  if (symbol.kind == code) return {{"$", symbol.text}};
  if (symbol.kind == digit) return std::to_string(cell + 1);
  if (symbol.numbers_cells()) return symbol.kind == index ? cell : cell + 1;
  if (symbol.text == "null") return nullptr;
  const std::optional whole = parse_number<int>(symbol.text);
  return whole ? Json(*whole) : Json(symbol.text == "true");
}

// The position as the bot is to see it. The mover's cells are written with the symbol for `own`,
// which is how a bot that only plays O can be asked for a move of X's.
struct BotView {
  const Geometry& geometry;
  Position position;
  Mark own;

  [[nodiscard]] Json board(const Call& call) const {
    Json::array_t cells;
    cells.reserve(geometry.size() + 1);
    // The unused item 0 must not look like a free cell.
    if (call.shape == Call::Shape::padded) cells.emplace_back(call.free.text == "#" ? "?" : "#");
    for (const Cell cell : EachCell(geometry.all())) {
      const Mark mark = contains(position.mover, cell) ? own : other(own);
      cells.push_back(
          json_of(contains(position.taken(), cell) ? call.marks.of(mark) : call.free, cell));
    }
    if (call.shape == Call::Shape::string) {
      std::string text;
      for (const Json& cell : cells)
        text += cell.is_string() ? cell.get<std::string>() : json_line(cell);
      return text;
    }
    if (!call.is_in_rows()) return cells;
    Json::array_t rows;
    for (auto row = cells.begin(); row != cells.end(); row += geometry.width())
      rows.emplace_back(Json::array_t(row, row + geometry.width()));
    return rows;
  }

  [[nodiscard]] Json free_cells(bool as_pairs, int base) const {
    Json cells = Json::array();
    for (const Cell cell : EachCell(geometry.free(position))) {
      cells.push_back(as_pairs ? Json::array({cell / geometry.width(), cell % geometry.width()})
                               : Json(cell + base));
    }
    return cells;
  }

  [[nodiscard]] Json action_mask() const {
    Json::array_t flags;
    for (const Cell cell : EachCell(geometry.all()))
      flags.emplace_back(contains(position.taken(), cell) ? 0 : 1);
    return {{"$int8", flags}};
  }

  [[nodiscard]] Json value(const Argument& argument, const Call& call) const {
    using enum Argument::Kind;
    switch (argument.kind) {
      case board:
        return {{"$board", nullptr}};
      case mark:
        return json_of(call.marks.of(own));
      case opponent:
        return json_of(call.marks.of(other(own)));
      case depth:
        return count(geometry.free(position));
      case plies:
        return position.plies();
      case free:
        return free_cells(call.is_in_rows(), call.counts_from_1() ? 1 : 0);
      case mask:
        return action_mask();
      case info:
        return {{"action_mask", action_mask()},
                {"mark", json_of(call.marks.of(own))},
                {"illegal", false}};
      case obs:
        return {{"board", this->board(call)},
                {"mark", json_of(call.marks.of(own))},
                {"step", position.plies()},
                {"remainingOverageTime", kaggle_overage_time}};
      case config:
        return {{"rows", geometry.height()},        {"columns", geometry.width()},
                {"inarow", geometry.line_length()}, {"episodeSteps", geometry.size() + 1},
                {"actTimeout", kaggle_act_timeout}, {"agentTimeout", kaggle_overage_time},
                {"runTimeout", kaggle_run_timeout}};
      case constant:
        break;
    }
    return json_of(argument.constant);
  }

  // The variables that an expression may use.
  [[nodiscard]] Json names() const {
    const BotView as_plus_one{geometry, position, Mark::x};
    return {{"board", board({})},
            {"cells", board({.shape = Call::Shape::flat})},
            {"state",
             as_plus_one.board({.marks = {Symbol::of(1), Symbol::of(-1)}, .free = Symbol::of(0)})},
            {"position", board({.shape = Call::Shape::string, .free = Symbol::of(".")})},
            {"free", free_cells(false, 0)},
            {"depth", count(geometry.free(position))},
            {"mark", std::string{letter(own)}},
            {"opponent", std::string{letter(other(own))}},
            {"player", 1}};
  }
};

void collect_numbers(const Json& value, std::vector<int>& numbers) {
  if (value.is_array()) {
    for (const Json& item : value) collect_numbers(item, numbers);
  } else if (value.is_object()) {
    for (const std::string_view fields : move_fields) {
      const std::vector keys = split(fields, ',');
      if (!std::ranges::all_of(keys, [&](std::string_view key) { return value.contains(key); }))
        continue;
      for (const std::string_view key : keys) collect_numbers(value[key], numbers);
      return;
    }
  } else if (value.is_string()) {
    const std::string spaced = replace_all(value.get<std::string>(), ",", " ");
    for (const std::string_view word : split_words(spaced))
      numbers.push_back(parse_number<int>(word).value_or(-1));
  } else {
    const double number = value.is_number() ? value.get<double>() : -1;
    numbers.push_back(
        std::abs(number) < 1e6 && number == std::floor(number) ? static_cast<int>(number) : -1);
  }
}

void collect_cells(const Json& board, std::vector<Json>& cells) {
  if (board.is_structured()) {
    for (const Json& item : board) collect_cells(item, cells);
  } else {
    cells.push_back(board);
  }
}

// Nothing unless the two boards differ in exactly one cell.
std::optional<Reply::Change> one_change(const Json& given, const Json& changed, int size,
                                        Position position) {
  const std::vector before = cells_in(given);
  const std::vector after = cells_in(changed);
  const int padding = std::ssize(before) - size;
  if (before.size() != after.size() || padding < 0) return std::nullopt;
  std::optional<Reply::Change> found;
  for (Cell cell = 0; cell < size; ++cell) {
    if (before[cell + padding] == after[cell + padding]) continue;
    if (found) return std::nullopt;
    found = {cell};
  }
  if (!found) return found;
  for (const Cell cell : EachCell(position.taken())) {
    if (before[cell + padding] == after[found->cell + padding])
      found->mark = contains(position.held_by(Mark::x), cell) ? Mark::x : Mark::o;
  }
  return found;
}

}  // namespace

std::string move_field_names() {
  std::string names;
  for (const std::string_view fields : move_fields) names.append(fields).push_back(',');
  names.pop_back();
  return names;
}

Json request_for(const Call& call, const Source& source, const Geometry& geometry,
                 Position position, bool tracks_board) {
  const BotView view{geometry, position, call.plays.value_or(position.to_move())};
  Json request = json_object(6);
  if (tracks_board) request["track_board"] = true;
  if (source.is_expression()) {
    request["names"] = view.names();
    return request;
  }
  constexpr auto containers = std::to_array<std::string_view>(
      {"", "", "", "keyed", "keyed-text", "", "tuple", "numpy", "numpy", "int8", "float", "float"});
  request["board"] = view.board(call);
  if (const std::string_view name = containers[static_cast<std::size_t>(call.shape)]; !name.empty())
    request["container"] = name;
  for (const Argument& argument : call.arguments)
    request["args"].push_back(view.value(argument, call));
  for (const Argument& argument : call.constructor)
    request["new"].push_back(view.value(argument, call));
  for (const auto& [variable, kind] : call.bindings)
    request["set"][variable] = view.value({kind}, call);
  return request;
}

std::optional<Cell> Reply::decode(const Decoder& decoder, const Geometry& geometry) const {
  if (decoder.form == Decoder::AnswerForm::changed_board)
    return change ? std::optional(change->cell) : std::nullopt;
  const bool is_cell = decoder.form == Decoder::AnswerForm::cell;
  const bool is_plain = is_cell ? value.is_number()
                                : value.is_array() && std::ranges::all_of(value, &Json::is_number);
  if (numbers.size() != decoder.size() || (decoder.strict && !is_plain)) return std::nullopt;
  const auto first = numbers.begin() + (decoder.score == Decoder::ScorePlace::first ? 1 : 0);
  std::vector<int> name(first, first + (is_cell ? 1 : 2));
  if (decoder.form == Decoder::AnswerForm::column_row) std::ranges::reverse(name);
  return find_cell(name, decoder.base, geometry);
}

Reply reply_of(const Json& answer, const Geometry& geometry, Position position) {
  Reply reply{.value = answer.value("value", Json())};
  collect_numbers(reply.value, reply.numbers);
  const auto boards = answer.find("boards");
  if (boards == answer.end() || !boards->is_array()) return reply;
  for (const Json& board : *boards) {
    if (reply.change || !board.is_array() || board.size() != 2) continue;
    reply.change = one_change(board[0], reply.value, geometry.size(), position);
    if (!reply.change) reply.change = one_change(board[0], board[1], geometry.size(), position);
  }
  return reply;
}

std::vector<Json> cells_in(const Json& board) {
  std::vector<Json> cells;
  if (!board.is_string()) {
    collect_cells(board, cells);
    return cells;
  }
  for (const std::string_view symbol : split_characters(board.get_ref<const std::string&>()))
    cells.emplace_back(symbol);
  return cells;
}

}  // namespace noughts
