#include "noughts/bots/functions/convention.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cell_names.hpp"

namespace noughts {
namespace {

using enum Call::Shape;
using Arguments = Call::Arguments;
using Role = Call::Role;

constexpr std::string_view own_index = "a free cell's own index";
constexpr std::string_view own_number = "a free cell's number from 1";
constexpr std::string_view own_digit = "a free cell's number from 1, as a string";

constexpr Call::Alphabet letters{R"("X")", R"("O")", "null"};
constexpr Call::Alphabet signs{"1", "-1", "0"};
constexpr Call::Alphabet ones_and_twos{"1", "2", "0"};

std::vector<Call::Alphabet> alphabets(const Signature& signature) {
  const auto frees =
      std::to_array<std::string_view>({"null", R"(" ")", R"("")", own_index, R"("_")", R"("-")",
                                       R"(".")", "0", own_number, own_digit});
  std::vector<Call::Alphabet> all;
  all.reserve(3 * frees.size());
  for (const std::string_view free : frees) all.push_back({letters.x, letters.o, free});
  all.insert(all.begin() + 4, {signs, ones_and_twos});
  if (signature.has_symbols) {
    all.insert(all.begin() + 1, {{R"(":x")", R"(":o")", "null"}, {R"(":X")", R"(":O")", "null"}});
  }
  for (const std::string_view free : frees) all.push_back({R"("x")", R"("o")", free});
  all.insert(all.end(), {{"1", "0", "null"}, {"1", "0", "-1"}});
  return all;
}

std::string free_cell(std::string_view symbol, Cell cell) {
  if (symbol == own_index) return std::to_string(cell);
  if (symbol == own_number) return std::to_string(cell + 1);
  return symbol == own_digit ? fmt::format("\"{}\"", cell + 1) : std::string(symbol);
}

// The position from the bot's seat: its own marks are written as `own` would be.
struct View {
  const Geometry& geometry;
  Position position;
  Mark own;

  [[nodiscard]] static std::string_view symbol(const Call::Alphabet& alphabet, Mark mark) {
    return mark == Mark::x ? alphabet.x : alphabet.o;
  }

  [[nodiscard]] std::string board(const Call::Alphabet& alphabet, Call::Shape shape) const {
    const bool in_rows = shape == nested || shape == numpy_nested;
    std::string cells = shape == padded ? R"("#",)" : "";
    for (const Cell cell : EachCell(geometry.all())) {
      if (cell > 0) cells += in_rows && cell % geometry.width() == 0 ? "],[" : ",";
      const Mark mark = contains(position.mover, cell) ? own : other(own);
      cells += contains(position.taken(), cell) ? std::string(symbol(alphabet, mark))
                                                : free_cell(alphabet.free, cell);
    }
    if (shape == text) return replace_all(cells, R"(",")", "");
    return in_rows ? "[[" + cells + "]]" : "[" + cells + "]";
  }

  [[nodiscard]] std::string names() const {
    const View as_plus_one{geometry, position, Mark::x};
    std::vector<Cell> free;
    for (const Cell cell : EachCell(geometry.free(position))) free.push_back(cell);
    return fmt::format(
        R"({{"names":{{"board":{},"cells":{},"state":{},"position":{},"free":[{}],"depth":{},"mark":{},"opponent":{},"player":1}}}})",
        board(letters, nested), board(letters, flat), as_plus_one.board(signs, nested),
        board({letters.x, letters.o, R"(".")"}, text), fmt::join(free, ","), free.size(),
        symbol(letters, own), symbol(letters, other(own)));
  }
};

constexpr std::string_view pattern_of(Arguments arguments) {
  constexpr auto patterns = std::to_array<std::string_view>(
      {"board", "board, mark", "board, opponent", "board, depth, mark", "board, mark, opponent",
       "mark, board", "obs", "obs, config", ""});
  return patterns[static_cast<std::size_t>(arguments)];
}

std::string describe_answer(const Decoder& decoder) {
  constexpr auto forms = std::to_array<std::string_view>(
      {"a cell", "(row, column)", "(column, row)", "the changed board"});
  const std::string_view form = forms[static_cast<std::size_t>(decoder.form)];
  if (decoder.form == Decoder::Form::changed_board) return std::string(form);
  const bool alone = decoder.length == (decoder.form == Decoder::Form::cell ? 1 : 2);
  const std::string_view score = decoder.skip > 0 ? ", after a score" : ", before a score";
  return fmt::format("{} from {}{}", form, decoder.base, alone ? "" : score);
}

void add_calls_with(Arguments arguments, const Signature& signature, std::vector<Call>& calls) {
  if (arguments == Arguments::obs || arguments == Arguments::obs_config) {
    calls.push_back({flat, ones_and_twos, arguments, Role::either});
    return;
  }
  for (const Call::Alphabet& alphabet : alphabets(signature)) {
    for (const Call::Shape shape : {nested, flat, padded, keyed, text, numpy_nested, numpy_flat}) {
      const bool one_character = alphabet.free.size() == 3 && alphabet.free.starts_with('"');
      if ((shape == text && !one_character) || (shape >= numpy_nested && !signature.uses_numpy))
        continue;
      for (const Role role : {Role::either, Role::always_o, Role::always_x})
        calls.push_back({shape, alphabet, arguments, role});
    }
  }
}

}  // namespace

std::string Call::request(const Geometry& geometry, Position position) const {
  const Mark fixed = role == Role::always_x ? Mark::x : Mark::o;
  const View view{geometry, position, role == Role::either ? position.to_move() : fixed};
  if (arguments == Arguments::names) return view.names();
  std::string list;
  for (const std::string_view name : split(pattern_of(arguments), ',')) {
    const std::string_view mark =
        View::symbol(alphabet, name == " opponent" ? other(view.own) : view.own);
    if (!list.empty()) list += ',';
    if (trimmed(name) == "board") {
      list += view.board(alphabet, shape);
    } else if (name == "obs") {
      list += fmt::format(R"({{"board":{},"mark":{},"step":{}}})", view.board(alphabet, shape),
                          mark, position.plies());
    } else if (name == " depth") {
      list += std::to_string(count(geometry.free(position)));
    } else if (name == " config") {
      list += fmt::format(R"({{"rows":{},"columns":{},"inarow":{}}})", geometry.height(),
                          geometry.width(), geometry.line_length());
    } else {
      list += mark;
    }
  }
  const std::string_view special = shape >= numpy_nested ? "numpy" : "keyed";
  return fmt::format(R"({{"args":[{}],"shape":"{}"}})", list,
                     shape == keyed || shape >= numpy_nested ? special : "plain");
}

std::optional<Cell> Decoder::decode(const Reply& reply, const Call& call,
                                    const Geometry& geometry) const {
  if (form == Form::changed_board) {
    return find_cell({reply.changed_index.value_or(-1)}, call.shape == padded ? 1 : 0, geometry);
  }
  if (reply.numbers.size() != length) return std::nullopt;
  const int first = reply.numbers[skip];
  if (form == Form::cell) return find_cell({first}, base, geometry);
  const int second = reply.numbers[skip + 1];
  return find_cell(form == Form::row_column ? CellName{first, second} : CellName{second, first},
                   base, geometry);
}

std::string Convention::describe(const Source& source) const {
  constexpr auto shapes = std::to_array<std::string_view>(
      {"a nested board", "a flat board", "a flat board from index 1", "a board keyed from 1",
       "a string", "a nested NumPy board", "a flat NumPy board"});
  constexpr auto roles = std::to_array<std::string_view>(
      {"", ", always as the first mark (it plays worse as the second, so the marks are exchanged)",
       ", always as the second mark (it plays worse as the first, so the marks are exchanged)"});
  const auto& [shape, alphabet, arguments, role] = call;
  const std::string written =
      arguments == Arguments::names
          ? source.entry
          : fmt::format("{}({}) with {} of {}, {} and {}", source.entry, pattern_of(arguments),
                        shapes[static_cast<std::size_t>(shape)], alphabet.x, alphabet.o,
                        alphabet.free == "null" ? source.language->null_word : alphabet.free);
  return fmt::format("{}{}; it answers {}", written, roles[static_cast<std::size_t>(role)],
                     describe_answer(decoder));
}

std::vector<Call> possible_calls(const Source& source, const Signature& signature) {
  if (source.is_expression())
    return {{.role = Role::either}, {.role = Role::always_o}, {.role = Role::always_x}};
  std::vector<Call> calls;
  for (const Arguments arguments :
       {Arguments::board, Arguments::board_mark, Arguments::obs, Arguments::obs_config,
        Arguments::board_depth_mark, Arguments::board_mark_opponent, Arguments::board_opponent,
        Arguments::mark_board}) {
    const auto count = std::ssize(split(pattern_of(arguments), ','));
    if (count >= signature.least_arguments && count <= signature.most_arguments)
      add_calls_with(arguments, signature, calls);
  }
  return calls;
}

std::vector<Decoder> possible_decoders() {
  using enum Decoder::Form;
  std::vector<Decoder> decoders;
  for (const auto& [form, size] : {std::pair{row_column, 2U}, {cell, 1U}, {column_row, 2U}}) {
    for (const int base : {0, 1}) {
      decoders.insert(
          decoders.end(),
          {{form, base, size, 0}, {form, base, size + 1, 0}, {form, base, size + 1, 1}});
    }
  }
  decoders.push_back({.form = changed_board});
  return decoders;
}

}  // namespace noughts
