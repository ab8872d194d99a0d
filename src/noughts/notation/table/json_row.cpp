#include "noughts/notation/table/json_row.hpp"

#include <algorithm>

#include "noughts/base/json.hpp"
#include "noughts/base/json_scanner.hpp"
#include "noughts/notation/read/games.hpp"

namespace noughts::table {
namespace {

// Names are cut to this length, since a key is copied into the name of every value under it.
constexpr std::size_t longest_name = 1000;

// Turns an object into a row's values. A nested object's keys are joined by dots, and an array is
// written out again as text. It takes nlohmann's SAX events, which is several times quicker than
// building each object.
class Flattener {
 public:
  Flattener(Row& row, ColumnNames& names) : row_(row), names_(names) {}

  bool null() { return add(arrays_ > 0 ? "null" : ""); }
  bool boolean(bool value) { return add(value ? "true" : "false"); }
  bool number_integer(std::int64_t value) { return add(std::to_string(value)); }
  bool number_unsigned(std::uint64_t value) { return add(std::to_string(value)); }
  bool number_float(double /*value*/, const std::string& text) { return add(text); }
  static bool binary(const Json::binary_t& /*bytes*/) { return false; }

  bool string(const std::string& text) {
    if (arrays_ == 0) return add(text);
    if (inner_key_ == "role" || inner_key_ == "from") role_ = text;
    if (inner_key_ == "content" || inner_key_ == "text" || inner_key_ == "value") content_ = text;
    return add(Json(text).dump());
  }

  bool start_object(std::size_t /*size*/) {
    arrays_ > 0 ? open('{') : starts_.push_back(path_.size());
    return true;
  }

  bool key(const std::string& name) {
    if (arrays_ > 0) {
      inner_key_ = name;
      add(Json(name).dump() + ":");
    } else {
      path_.resize(starts_.back());
      path_.append(path_.empty() ? "" : ".").append(name);
      if (path_.size() > longest_name) path_.resize(longest_name);
    }
    return true;
  }

  bool end_object() {
    if (arrays_ == 0) {
      starts_.pop_back();
      return true;
    }
    array_ += '}';
    if (!role_.empty() && !content_.empty())
      set(path_ + "." + std::exchange(role_, {}), std::exchange(content_, {}));
    return true;
  }

  bool start_array(std::size_t /*size*/) {
    open('[');
    ++arrays_;
    return !starts_.empty();
  }

  bool end_array() {
    array_ += ']';
    if (--arrays_ == 0) set(path_, std::exchange(array_, {}));
    return true;
  }

  static bool parse_error(std::size_t /*at*/, const std::string& /*token*/,
                          const Json::exception& /*error*/) {
    return false;
  }

 private:
  // Begins an item of the array being written, after a comma if one is due. A `bracket` of 0 is
  // none.
  void open(char bracket) {
    if (!array_.empty() && !array_.ends_with('[') && !array_.ends_with('{') &&
        !array_.ends_with(':'))
      array_ += ',';
    if (bracket != 0) array_ += bracket;
  }

  bool add(std::string_view text) {
    if (arrays_ == 0) {
      set(path_, text);
    } else {
      open(0);
      array_ += text;
    }
    return !starts_.empty();
  }

  void set(const std::string& name, std::string_view text) {
    // Most rows have their keys in one order, so the column after the last one set is tried first.
    if (column_ >= names_.size() || names_[column_] != name)
      column_ = std::ranges::find(names_, name) - names_.begin();
    // Without this limit, rows that each bring new keys, such as ids, would add names without end.
    if (column_ == max_columns) return;
    if (column_ == names_.size()) names_.push_back(name);
    if (row_.values.size() <= column_) row_.values.resize(names_.size());
    row_.values[column_++] = text;
  }

  Row& row_;
  ColumnNames& names_;
  std::size_t column_ = 0;
  // The dotted name of the current value, and its length at the start of each open object.
  std::string path_;
  std::vector<std::size_t> starts_;
  // How many arrays are open, and the text so far of the outermost.
  int arrays_ = 0;
  std::string array_;
  // Within an array: the last key, and the role and content of a chat's message.
  std::string inner_key_;
  std::string role_;
  std::string content_;
};

// Replaces `NaN` and `Infinity`, which Python writes but JSON does not allow, with `null`.
std::string with_nulls(std::string_view text) {
  std::string valid;
  for (JsonScanner scanner; const char symbol : text) {
    scanner.take(symbol);
    valid += symbol;
    for (const std::string_view word : {"NaN", "-Infinity", "Infinity"}) {
      if (!scanner.in_string() && valid.ends_with(word))
        valid.replace(valid.size() - word.size(), word.size(), "null");
    }
  }
  return valid;
}

// Whether `value` is one board, as a string or a list.
bool is_board(const Json& value, const ReadSettings& settings) {
  if (value.is_string()) return read_last_board({value.get<std::string>()}, settings).has_value();
  // A list of boards is ruled out first, since it might read as the log of one game.
  return value.is_array() && !value.empty() && !value.front().is_object() &&
         !is_board(value.front(), settings) && read_last_board({json_line(value)}, settings);
}

// Roughly how many boards `value` holds; it stops counting after two. A chat's message counts for
// none, since a chat is one row however many boards it shows.
int boards_within(const Json& value, const ReadSettings& settings) {
  constexpr int items_tried = 10;
  if (is_board(value, settings)) return 1;
  if (!value.is_structured() || value.contains("role") || value.contains("from")) return 0;
  int boards = 0;
  for (int tried = 0; const Json& item : value) {
    if (boards > 1 || ++tried > items_tried) break;
    boards += boards_within(item, settings);
  }
  return boards;
}

}  // namespace

void read_json_row(Row& row, ColumnNames& names) {
  const auto parses = [&] {
    for (std::string& value : row.values) value.clear();
    Flattener flattener(row, names);
    return Json::sax_parse(row.json, &flattener);
  };
  if (parses()) return;
  row.json = with_nulls(row.json);
  if (parses()) return;
  row = {.line = row.line, .error = "it is not a whole JSON object"};
}

bool is_list_of_boards(std::string_view json, const ReadSettings& settings) {
  const Json array = parse_json(json).value_or(Json());
  return array.size() > 1 && is_board(array.front(), settings) && is_board(array.back(), settings);
}

bool is_whole_table(const Row& row, const ReadSettings& settings) {
  const Json object = parse_json(row.json).value_or(Json());
  if (!object.is_object() || object.contains("moves")) return false;
  int most_in_one = 0;
  int objects_with_boards = 0;
  for (const Json& value : object) {
    if (is_board(value, settings)) return false;
    const int boards = boards_within(value, settings);
    most_in_one = std::max(most_in_one, boards);
    const bool is_like_first = value.is_object() && object.front().is_object() &&
                               !object.front().empty() &&
                               value.contains(object.front().begin().key());
    objects_with_boards += boards > 0 && is_like_first ? 1 : 0;
  }
  return most_in_one > 1 || objects_with_boards > 1;
}

}  // namespace noughts::table
