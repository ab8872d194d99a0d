#include "noughts/notation/table/layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/any_game.hpp"
#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/read/plain_text.hpp"
#include "noughts/notation/table/answer_columns.hpp"
#include "noughts/notation/table/json_row.hpp"

namespace noughts::table {
namespace {

// The cells with the highest weight. Weights that are all zero choose none.
std::vector<Mention> heaviest(const std::vector<double>& weights) {
  std::vector<Mention> cells;
  const double most = std::ranges::max(weights);
  if (most == 0 && std::ranges::min(weights) == 0) return cells;
  for (std::size_t cell = 0; cell < weights.size(); ++cell) {
    if (weights[cell] == most) cells.push_back({{}, static_cast<Cell>(cell), true});
  }
  return cells;
}

// Whether a column of bare numbers counts something, such as rounds, though it is named like a list
// of moves. A game may be written `40817`, but then it has five moves or more, all different.
bool holds_counts(std::size_t column, std::span<const Row> sample) {
  constexpr std::size_t shortest_game = 5;
  std::size_t numbers = 0;
  std::size_t others = 0;
  std::size_t with_repeats = 0;
  std::size_t longest = 0;
  for (const Row& row : sample) {
    const std::string_view text = trimmed(row[column]);
    if (!parse_number<double>(text)) {
      others += text.empty() ? 0 : 1;
      continue;
    }
    ++numbers;
    longest = std::max(longest, text.size());
    with_repeats += std::set(text.begin(), text.end()).size() < text.size() ? 1 : 0;
  }
  return numbers > 10 * others && (longest < shortest_game || 10 * with_repeats > numbers);
}

class LayoutFinder {
 public:
  LayoutFinder(const ColumnNames& names, std::span<const Row> sample, const ReadOptions& options)
      : names_(names), sample_(sample), options_(options), geometry_(options.geometry) {}

  Layout find(const ColumnOptions& requested) {
    if (!requested.position && sample_.size() == 1 && is_whole_table(sample_.front(), options_))
      refuse_many_answers("its one object holds many boards");
    if (requested.position) layout_.board = selected_board(*requested.position);
    if (requested.answer) layout_.answer = selected(*requested.answer);
    if (requested.moves) layout_.moves = selected(*requested.moves);
    if (layout_.answer.size() > 2 && std::cmp_not_equal(layout_.answer.size(), geometry_.size()))
      refuse("an answer is one column, a row and a column, or a column for each cell");
    layout_.size = find_size();

    const ColumnIndexes moves = requested.moves ? layout_.moves : find_moves();
    if (!requested.position && !requested.moves && !layout_.size)
      layout_.board = find_board_columns(names_, sample_, options_);
    if (!layout_.board && moves.empty() && !has_a_column_for_boards()) {
      layout_.game =
          first_of(columns_called(names_, {"gameid", "game", "gamenumber", "matchid", "episode"}));
    }
    if (!requested.answer && !requested.moves) {
      const bool may_be_vague = (layout_.board || layout_.game) && moves.empty();
      const AnswerColumns found = find_answer_columns(columns_, geometry_, may_be_vague);
      layout_.answer = found.columns;
      rival_ = found.rival;
    }
    // Beside a game's moves and no answer, a board is most likely the final one, and is not used.
    if (layout_.answer.empty() && !requested.position && !moves.empty()) layout_.board.reset();
    if (!layout_.board || layout_.answer.empty()) layout_.moves = moves;
    if (layout_.moves.empty() && (!layout_.game || layout_.answer.empty()))
      require_position_and_answer();
    layout_.first = marks_called({"first", "firstplayer", "starter", "startingplayer"});
    find_turns(requested.turn);
    if (layout_.answer.empty()) {
      layout_.x = first_of(columns_called(names_, {"x", "playerx", "xplayer", "player1"}));
      layout_.o = first_of(columns_called(names_, {"o", "playero", "oplayer", "player2"}));
    }
    note_choices(requested);
    return std::move(layout_);
  }

 private:
  [[nodiscard]] ColumnIndexes selected(std::string_view selector) const {
    return require(select_columns(names_, selector, geometry_));
  }

  [[nodiscard]] BoardColumns selected_board(std::string_view selector) const {
    const ColumnIndexes columns = selected(selector);
    if (std::optional planes = named_planes(names_, geometry_);
        planes && std::cmp_greater(columns.size(), geometry_.size()) &&
        std::ranges::count(columns, planes->columns.front()) > 0)
      return *planes;
    if (std::optional board = boards_in(columns, sample_, options_)) return *board;
    if (columns.size() == 1 || std::cmp_equal(columns.size(), geometry_.size())) return {columns};
    refuse(fmt::format("cannot tell how the {} columns {} hold a board of {} cells", columns.size(),
                       describe(names_, columns), geometry_.size()));
  }

  // Finds the column of a game record that names its board, such as `4,4,4` or `ultimate`.
  [[nodiscard]] std::optional<std::size_t> find_size() const {
    const auto is_size = [](std::string_view text) { return read_board(text).has_value(); };
    const auto is_ultimate = [&](std::string_view text) {
      return !has(text, ",") && is_size(text);
    };
    const std::optional named = columns_.first_where(columns_called(names_, {"board"}), is_size);
    return named ? named
                 : columns_.first_where(
                       columns_called(names_, {"game", "variant", "mode", "rules"}), is_ultimate);
  }

  // Finds a column with a list of moves, or a series such as `move1` to `move9`.
  [[nodiscard]] ColumnIndexes find_moves() const {
    const auto is_list = [&](std::string_view text) {
      const Result<WrittenMoves> moves = read_written_moves(text, geometry_);
      return trimmed(text).empty() || (moves && moves->order != WrittenMoves::Order::unsure);
    };
    ColumnIndexes called = columns_called(names_, {"moves", "movelist", "movehistory", "history",
                                                   "movesequence", "sequence", "actions"});
    std::erase_if(called, [&](std::size_t column) { return holds_counts(column, sample_); });
    if (const std::optional column = columns_.first_where(called, is_list)) return {*column};
    for (const ColumnSeries& series : series_in(names_, geometry_)) {
      // Columns such as `move0` to `move8` that hold only 0 and 1 are a one-hot answer instead.
      const auto is_later_move = [&](const Row& row) {
        return std::ranges::any_of(series.columns, [&](std::size_t column) {
          return parse_number<double>(row[column]).value_or(2) > 1;
        });
      };
      // Columns named only by numbers are moves if their values all differ, as a board's never do.
      const auto is_game = [&](const Row& row) {
        std::set<double> cells;
        return std::ranges::all_of(
                   series.columns,
                   [&](std::size_t column) {
                     const double cell = parse_number<double>(row[column]).value_or(-1);
                     return cell < 0 || (cell == std::floor(cell) && cells.insert(cell).second);
                   }) &&
               cells.size() > 2;
      };
      const bool is_named = has_any(series.stem, {" move ", " ply ", " turn "});
      if (is_named
              ? std::ranges::any_of(sample_, is_later_move)
              : series.stem == " " && std::cmp_equal(series.columns.size(), geometry_.size()) &&
                    std::ranges::all_of(sample_, is_game)) {
        return series.columns;
      }
    }
    return {};
  }

  // Finds what says whose turn it is: the user's `X` or `O`, or a column.
  void find_turns(const std::optional<std::string>& selector) {
    const std::string mark = lower_case(selector.value_or(""));
    if (mark == "x" || mark == "o") {
      if (!layout_.board) {
        refuse(
            "the table has no boards, so its moves show whose turn it is once it is known who "
            "began",
            Error::Remedy::first);
      }
      layout_.mover = mark == "x" ? Mark::x : Mark::o;
    } else if (layout_.board) {
      layout_.turn = find_turn(*layout_.board, selector);
    } else if (layout_.game) {
      layout_.turn = selector ? TurnColumn{selected(*selector).front()}
                              : marks_called({"player", "mark", "symbol", "side", "turn"});
    }
  }

  [[nodiscard]] std::optional<TurnColumn> find_turn(
      const BoardColumns& board, const std::optional<std::string>& selector) const {
    ColumnIndexes columns = columns_called(
        names_, {"tomove", "turn", "currentplayer", "nextplayer", "playertomove", "playerturn",
                 "sidetomove", "player", "mover", "side", "mark", "symbol"});
    if (columns_.is_unnamed()) columns = columns_.unused(true);
    for (const std::size_t column : selector ? selected(*selector) : columns) {
      if (std::optional turns =
              columns_.is_used(column) ? std::nullopt : turns_in(column, board, sample_, options_))
        return turns;
    }
    if (selector) {
      refuse(
          fmt::format("the values in {} do not say whose turn it is", quoted_excerpt(*selector)));
    }
    return std::nullopt;
  }

  // The first column with one of these names that mostly holds X or O.
  [[nodiscard]] std::optional<TurnColumn> marks_called(
      std::initializer_list<std::string_view> words) const {
    const std::optional column = columns_.first_where(columns_called(names_, words), is_mark_word);
    return column ? std::optional(TurnColumn{*column}) : std::nullopt;
  }

  [[nodiscard]] bool has_a_column_for_boards() const {
    return !columns_called(names_, {"board", "state", "prompt"}, true).empty();
  }

  // Unless a board and an answer were both found, throws the Failure that best explains what is
  // missing.
  void require_position_and_answer() const {
    std::string list;
    for (std::size_t column = 0; column < std::min<std::size_t>(names_.size(), 12); ++column)
      list += (column == 0 ? "" : ", ") + quoted_excerpt(names_[column]);
    if (names_.size() > 12) list += " and more";
    if (layout_.board && layout_.answer.empty())
      refuse("found no answers among the columns " + list, Error::Remedy::columns);
    if (layout_.board) return;
    for (const std::size_t column :
         columns_called(names_, {"position", "board", "state", "prompt"}, true)) {
      const Result<BoardLog> log = BoardColumns{{column}}.read(sample_.front(), options_);
      if (log) continue;
      Error error = log.error();
      error.message = fmt::format("column {}, line {}: {}", describe(names_, {column}),
                                  sample_.front().line, error.message);
      throw Failure(error);
    }
    refuse("found no positions or games among the columns " + list, Error::Remedy::columns);
  }

  void note_choices(const ColumnOptions& requested) {
    std::string words;
    const auto add = [&](bool was_requested, std::string_view what, const ColumnIndexes& columns) {
      if (!was_requested && !columns.empty()) {
        words += fmt::format("{} {} from {}", words.empty() ? "took" : ",", what,
                             describe(names_, columns));
      }
    };
    add(requested.position.has_value(), "positions",
        layout_.board ? layout_.board->columns : ColumnIndexes());
    add(requested.moves.has_value(), "moves", layout_.moves);
    add(requested.turn.has_value(), "turns",
        layout_.turn ? ColumnIndexes{layout_.turn->column} : ColumnIndexes());
    add(requested.answer.has_value(), "answers", layout_.answer);
    if (rival_ && !layout_.answer.empty()) words += ", not from " + describe(names_, {*rival_});
    if (!words.empty()) layout_.guesses.push_back(words);
    if (layout_.answer.size() == 2 && lower_case(names_[layout_.answer[0]]).ends_with('y'))
      layout_.guesses.emplace_back("took x for the column and y for the row");
    if (layout_.game) {
      layout_.guesses.push_back("took the rows with one " + describe(names_, {*layout_.game}) +
                                " for a game's moves, in order");
    }
    const auto has_several_answers = [](const Row& row) {
      return row.json.find("\"assistant\"") != row.json.rfind("\"assistant\"");
    };
    if (std::ranges::any_of(sample_, has_several_answers))
      layout_.guesses.emplace_back("graded only the last answer of each chat");
  }

  const ColumnNames& names_;
  std::span<const Row> sample_;
  const ReadOptions& options_;
  const Geometry& geometry_;
  Layout layout_;
  SampledColumns columns_{names_, sample_, layout_};
  std::optional<std::size_t> rival_;
};

}  // namespace

std::vector<Mention> Layout::answer_in(const Row& row, const AnyBoard& rules) const {
  if (answer.size() == 2) {
    const std::vector one = find_answer(trimmed(row[answer[0]]), rules);
    const std::vector two = find_answer(trimmed(row[answer[1]]), rules);
    const auto is_number = [](const std::vector<Mention>& mentions) {
      return mentions.size() == 1 && !mentions[0].cell &&
             mentions[0].name.form == CellName::Form::number;
    };
    if (!is_number(one) || !is_number(two)) return {};
    return {{CellName::pair(one[0].name.number, two[0].name.number)}};
  }
  std::string text(trimmed(row[answer[0]]));
  for (std::size_t index = 1; index < answer.size(); ++index)
    text.append(" ").append(row[answer[index]]);
  if (text.size() > 2) {
    if (const std::vector weights = numbers_in(text);
        weights.size() > 2 && std::cmp_equal(weights.size(), rules.size()))
      return heaviest(weights);
    if (answer.size() > 2) return {};
    if (std::ranges::any_of(text, [](unsigned char byte) { return byte >= 0x80; }))
      text = plain_text(text, text.size()).value_or("");
  }
  return find_answer(text, rules);
}

Result<WrittenMoves> Layout::moves_in(const Row& row, const AnyBoard& rules) const {
  std::string text;
  for (const std::size_t column : moves) {
    const std::string_view move = trimmed(row[column]);
    // With a column for each move, those after the game's end hold a filler such as `-1` or `?`.
    if (moves.size() == 1 || (std::ranges::any_of(move, is_digit) && move != "-1"))
      text.append(text.empty() ? "" : "\n").append(move);
  }
  if (text.empty()) return WrittenMoves{};
  // A record's list of cells needs none of the general reader's work.
  if (text.starts_with('[') && consists_of(text.substr(1), "0123456789,]") && text.ends_with(']')) {
    WrittenMoves written;
    // The cap keeps a huge number within an `int`, and still off every board.
    for (const double number : numbers_in(text))
      written.names.push_back({static_cast<int>(std::min(number, 1e9))});
    return written;
  }
  Result<WrittenMoves> written = plain_text(text).and_then(
      [&](const std::string& plain) { return read_written_moves(plain, rules); });
  if (written && written->order != WrittenMoves::Order::turns)
    return failure("its moves are not plainly both sides' in turn");
  return written;
}

Result<Layout> find_layout(const ColumnNames& names, std::span<const Row> sample,
                           const ColumnOptions& requested, const ReadOptions& options) {
  return attempt([&] { return LayoutFinder(names, sample, options).find(requested); });
}

}  // namespace noughts::table
