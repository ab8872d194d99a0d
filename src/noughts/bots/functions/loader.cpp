#include "noughts/bots/functions/loader.hpp"

#include <algorithm>
#include <cmath>

#include "noughts/base/json.hpp"
#include "noughts/base/text.hpp"

namespace noughts {
namespace {

constexpr Language python{"python3", "-c", &python_loader, "None"};
constexpr Language javascript{"node", "-e", &javascript_loader, "null"};
constexpr Language ruby{"ruby", "-e", &ruby_loader, "nil"};

bool any_line(std::string_view /*line*/) { return true; }

Json parse(const std::string& line) {
  const Json parsed = parse_json(line).value_or(Json());
  return parsed.is_object() ? parsed : Json{{"error", "wrote to the loader's own channel"}};
}

void collect_numbers(const Json& value, std::vector<int>& numbers) {
  if (value.is_array()) {
    for (const Json& item : value) collect_numbers(item, numbers);
  } else if (value.is_object()) {
    using Keys = std::vector<const char*>;
    for (const Keys& keys : {Keys{"row", "col"},
                             {"row", "column"},
                             {"r", "c"},
                             {"i", "j"},
                             {"y", "x"},
                             {"index"},
                             {"move"},
                             {"bestMove"},
                             {"best_move"},
                             {"cell"},
                             {"position"},
                             {"pos"},
                             {"square"},
                             {"action"},
                             {"idx"},
                             {"id"}}) {
      if (!std::ranges::all_of(keys, [&](const char* key) { return value.contains(key); }))
        continue;
      for (const char* key : keys) collect_numbers(value[key], numbers);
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

void collect_cells(const Json& board, std::vector<Json>& cells, bool outermost = true) {
  if (board.is_structured()) {
    for (const Json& item : board) collect_cells(item, cells, false);
  } else if (board.is_string() && outermost) {
    for (const char symbol : board.get<std::string>()) cells.emplace_back(symbol);
  } else {
    cells.push_back(board);
  }
}

std::optional<int> one_difference(const Json& given, const Json& changed) {
  std::vector<Json> before;
  std::vector<Json> after;
  collect_cells(given, before);
  collect_cells(changed, after);
  if (before.size() != after.size()) return std::nullopt;
  std::optional<int> found;
  for (std::size_t index = 0; index < before.size(); ++index) {
    if (before[index] == after[index]) continue;
    if (found) return std::nullopt;
    found = index;
  }
  return found;
}

std::optional<int> changed_index(const Json& request, const Json& reply) {
  const Json value = reply.value("value", Json());
  const Json given = request.contains("names") ? request["names"] : request["args"];
  for (const Json& board : given) {
    const bool is_one_mark = board.is_string() && json_line(board).size() <= 4;
    if (is_one_mark || (!board.is_array() && !board.is_string())) continue;
    if (const std::optional index = one_difference(board, value)) return index;
    if (const std::optional index = one_difference(board, reply.value("board", Json())))
      return index;
  }
  return std::nullopt;
}

}  // namespace

const Language* language_of(std::string_view file) {
  if (file.ends_with(".py")) return &python;
  if (file.ends_with(".rb")) return &ruby;
  return file.ends_with(".js") || file.ends_with(".mjs") || file.ends_with(".cjs") ? &javascript
                                                                                   : nullptr;
}

bool Source::is_expression() const {
  // `Bot().move` names a function too.
  return !std::ranges::all_of(replace_all(entry, "().", "."), [](char symbol) {
    return is_ascii_letter(symbol) || is_digit(symbol) || has("_.$?!:", {&symbol, 1}) ||
           static_cast<unsigned char>(symbol) >= 0x80;
  });
}

Loader::Loader(const Source& source, const BotOptions& options)
    : start_time_(options.start_time),
      channel_({.words = {std::string(source.language->interpreter),
                          std::string(source.language->script_option),
                          std::string(*source.language->loader), source.file, source.entry,
                          source.is_expression() ? "expression" : "function"},
                .setting = "PYTHONUNBUFFERED=1",
                .private_channel = true},
               options.stop) {}

OrFault<Signature> Loader::load() {
  if (channel_.is_open()) return signature_;
  OrFault<std::string> line = channel_.ask("", start_time_, any_line);
  if (!line) {
    line.error().message = "while loading, " + line.error().message +
                           ". If the file runs a game as it loads, move that under a main guard";
    return tl::unexpected(line.error());
  }
  const Json hello = parse(*line);
  if (hello.contains("error"))
    return channel_.fail(Fault::Kind::crash, "while loading, " + hello.value("error", ""));
  signature_ = {.least_arguments = hello.value("least", 0),
                .most_arguments = hello.value("most", 0),
                .uses_numpy = hello.value("numpy", false),
                .has_symbols = hello.value("symbols", false)};
  return signature_;
}

OrFault<Reply> Loader::call(const std::string& request, Seconds limit) {
  const OrFault<std::string> line =
      load().and_then([&](Signature) { return channel_.ask(request + '\n', limit, any_line); });
  if (!line) return tl::unexpected(line.error());
  const Json answer = parse(*line);
  if (answer.contains("error")) return fault(Fault::Kind::crash, answer.value("error", ""));
  const Json value = answer.value("value", Json());
  Reply reply{.numbers = {},
              .changed_index = changed_index(parse(request), answer),
              .text = json_line(value)};
  collect_numbers(value, reply.numbers);
  return reply;
}

}  // namespace noughts
