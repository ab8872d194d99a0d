#include "noughts/notation/read/move_scan.hpp"

#include <map>
#include <utility>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/tokens.hpp"

namespace noughts {
namespace {

using Axis = MoveScan::Axis;

bool is_verb(const Token& token) {
  return token.is({"plays",    "played",   "play",    "moved",    "takes",     "took",
                   "chooses",  "chose",    "picks",   "picked",   "places",    "placed",
                   "puts",     "marks",    "marked",  "selects",  "selected",  "goes",
                   "went",     "replies",  "replied", "responds", "responded", "makes",
                   "has",      "have",     "had",     "holds",    "hold",      "held",
                   "occupies", "occupied", "owns",    "got",      "claimed"});
}

// Whether the word can stand among moves without changing what they mean.
bool is_filler(const Token& token) {
  return is_verb(token) ||
         token.is({"a",         "and",   "at",    "cell",    "move",  "moves", "position",
                   "square",    "then",  "to",    "turn",    "the",   "in",    "on",
                   "with",      "array", "np",    "list",    "index", "cells", "squares",
                   "positions", "spots", "while", "whereas", "also"});
}

// Whether the number after this word is no move, as in `score 3`.
bool is_measure_name(const Token& token) {
  return token.is({"score", "value", "eval", "evaluation", "depth", "nodes", "time", "reward",
                   "game", "round", "episode", "seed", "visits", "confidence", "iterations", "id",
                   "step"});
}

// Whether the rest of the sentence holds no move, as in `threatening 6`.
bool begins_remark(const Token& token) {
  return token.is({"threatens", "threatening", "blocking", "forking", "should", "instead",
                   "missing", "better", "winner", "result", "dtype", "available", "legal",
                   "valid"});
}

// Goes through the tokens once. Words and symbols build up a speaker and a gap, and the next number
// that may be a cell takes them. Each `take` or `skip` function looks at the token `at_`, and may
// move `at_` to the last token that it used.
class MoveScanner {
 public:
  MoveScanner(std::string_view text, const AnyBoard& board, Mark player_one)
      : tokens_(text), board_(board), player_one_(player_one) {
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      if (!tokens_[index].is_number()) last_uses_[tokens_[index].text] = index;
    }
    found_.has_x_and_y = last_uses_.contains("y");
  }

  MoveScan scan() {
    // A browser's console puts a list's length before it: `(3) [4, 0, 8]`.
    if (ahead(0).text == "(" && ahead(2).text == ")" && ahead(3).text == "[") at_ = 3;
    for (; at_ < tokens_.size(); ++at_) {
      const Token& token = tokens_[at_];
      if (token.is_word()) {
        take_word(token);
      } else if (token.kind == Token::Kind::symbol) {
        take_symbol(token);
      } else if (token.kind == Token::Kind::measure) {
        note_unknown(token);
      } else if (counts_marks()) {
        found_.unknown = token.text;
      } else if (!skip_range() && !skip_counter() && !is_amount()) {
        take_number(token);
      }
    }
    found_.last_speaker = is_new_sentence_ ? trailing_ : speaker_;
    // An unknown word after the last move may be one more move, unless each move has its own line.
    if (found_.unknown.empty() && !has_lines_) found_.unknown = unknown_word_;
    return std::move(found_);
  }

 private:
  [[nodiscard]] const Token& ahead(std::size_t steps) const { return tokens_[at_ + steps]; }
  [[nodiscard]] const Token& behind(std::size_t steps) const { return tokens_[at_ - steps]; }

  // The index of the next token that is one of `ends`, or else of the line's end.
  [[nodiscard]] std::size_t next_of(std::initializer_list<std::string_view> ends) const {
    std::size_t end = at_ + 1;
    while (!tokens_[end].is(ends) && !tokens_[end].is({"", "\n"})) ++end;
    return end;
  }

  [[nodiscard]] bool line_has_another_move() const {
    for (std::size_t index = at_ + 1; !tokens_[index].is({"", "\n"}); ++index) {
      if (tokens_[index].is_number() || tokens_[index].kind == Token::Kind::cell) return true;
    }
    return false;
  }

  void take_number(const Token& token) {
    if (found_.unknown.empty()) found_.unknown = unknown_word_;
    unknown_word_ = {};
    has_lines_ = has_lines_ || (!found_.numbers.empty() && gap_has_line_end_);
    gap_has_line_end_ = false;
    if (speaker_.mark && token.touches && behind(1).is_word() && found_.numbers.empty())
      speaker_.began = true;
    found_.numbers.push_back({token.name(), token.text, std::exchange(gap_, {}),
                              std::exchange(speaker_, {}), std::exchange(axis_, {}),
                              !token.touches});
    is_new_sentence_ = false;
    line_has_words_ = false;
  }

  // Whether this number counts marks, as in `X has 3 marks and O has 2`. The later numbers may then
  // be counts too, so the text is not read as moves.
  [[nodiscard]] bool counts_marks() const {
    return behind(1).is({"has", "have", "had", "holds", "got"}) && ahead(1).is_word() &&
           !mark_of(ahead(1)) && !names_a_player(ahead(1).text) &&
           !ahead(1).is({"and", "then", "while", "whereas"});
  }

  // Whether this number counts something, as in `evaluated 8 moves`.
  [[nodiscard]] bool is_amount() const {
    return ahead(1).is({"moves", "nodes", "positions", "states", "boards", "games", "seconds", "ms",
                        "times", "iterations", "simulations", "playouts"}) &&
           !ahead(2).is({"to"}) && !ahead(2).is_number();
  }

  // Skips the range in a prompt such as `Enter 1-9:`, and notes what it counts from.
  bool skip_range() {
    if (!line_has_words_ || !ahead(0).is({"0", "1"})) return false;
    std::size_t last = 1;
    while (last < 4 && ahead(last).is({"-", "to", "and", "through", "."})) ++last;
    if (last == 1 || !ahead(last).is_number() || ahead(last + 1).text == "-") return false;
    const int base = ahead(0).name().number;
    const int count = std::abs(ahead(last).name().number) - base + 1;
    const bool ends_prompt = ahead(last + 1).is({")", "]", ":", "?", ">"});
    if (!ends_prompt || (count != board_.size() && count != board_.width())) return false;
    found_.base = base;
    at_ += last;
    return true;
  }

  // Skips a move's number, such as `1.`, `2)`, `3:` or `Turn 4`. Such numbers count up from 0 or 1,
  // and come before the move.
  bool skip_counter() {
    if (!ahead(0).is_number()) return false;
    const bool closes = ahead(1).text == ")" && open_brackets_ == 0;
    const bool punctuated =
        closes || (ahead(1).is({".", ":"}) && !ahead(2).touches && !ahead(2).text.empty());
    const Token& label = behind(1).text == "#" ? behind(2) : behind(1);
    const bool labelled =
        label.is({"turn", "ply"})
            ? !behind(2).is_word() || line_has_another_move()
            : label.text == "move" && (line_has_another_move() || ahead(1).text == ":");
    const int number = ahead(0).name().number;
    const bool in_sequence = counter_ ? number - 1 == *counter_ || (labelled && number == *counter_)
                                      : number == 0 || number == 1;
    if (!in_sequence || (!labelled && (!punctuated || behind(1).is_word()))) return false;
    counter_ = number;
    if (closes || ahead(1).text == ".") ++at_;
    gap_ += '#';
    return true;
  }

  void take_word(const Token& token) {
    line_has_words_ = true;
    if (take_axis(token) || take_speaker(token)) return;
    if (begins_remark(token) && !found_.numbers.empty()) {
      at_ = next_of({";"}) - 1;
    } else if (is_measure_name(token)) {
      const std::size_t value = ahead(1).is({":", "=", "#"}) ? 2 : 1;
      const bool is_lone = !ahead(value + 1).is_number() &&
                           (!found_.numbers.empty() || value == 1 || ahead(value + 1).is({"\n"}));
      if (!ahead(value).is_word() && ahead(value).kind != Token::Kind::symbol && is_lone)
        at_ += value;
    } else if (token.is({"vs", "versus", "against", "wins", "won", "loses", "lost"})) {
      if (!is_new_sentence_ && (!token.is({"wins", "won"}) || !ahead(1).is({"with", "at"})))
        speaker_ = {};
      if (token.is({"vs", "versus", "against"}) && ahead(1).is_word()) ++at_;
    } else if (token.is({"first", "starts", "started", "begins", "began"}) &&
               ahead(1).is({":", ",", "\n", "."})) {
      speaker_.began = true;
    } else if (token.is({"and", "then"})) {
      gap_ += '&';
    } else if (!is_filler(token) && !says_where()) {
      note_unknown(token);
    }
  }

  // Whether this is the verb of `X is on 4` or `O's cells are 0 and 8`. A bare `X is 1` says
  // instead which number stands for X.
  [[nodiscard]] bool says_where() const {
    return ahead(0).is({"is", "are", "am", "was", "were"}) &&
           (ahead(1).is({"on", "in", "at"}) ||
            behind(1).is({"cells", "squares", "positions", "spots", "moves"}));
  }

  // Notes a word that says whether the next number is a row or a column.
  bool take_axis(const Token& token) {
    const bool has_value =
        ahead(1).is_number() || (ahead(1).is({":", "="}) && ahead(2).is_number());
    const bool is_row = token.is({"row", "y"}) || (token.text == "r" && has_value);
    const bool is_column = token.is({"col", "column"}) || (token.text == "c" && has_value) ||
                           (token.text == "x" && found_.has_x_and_y && has_value);
    if (!is_row && !is_column) return false;
    // In `row and column: 1 2` both words come first, so the earlier one labels the next number.
    const bool labels_pair = axis_ != Axis::none;
    if (!labels_pair) axis_ = is_row ? Axis::row : Axis::column;
    return true;
  }

  // Whether this is the `Player 1` of `Player 1: 4`, and not a `Player` who takes cell 1.
  [[nodiscard]] bool is_numbered_player() const {
    return ahead(0).text == "player" && ahead(1).is({"1", "2", "one", "two"}) &&
           (ahead(1).is_word() || ahead(2).is({":", "'", "-", ">", "(", "="}) ||
            ahead(2).is_number() || (ahead(2).is_word() && !names_a_player(ahead(2).text)));
  }

  // Whether an unknown word stands where a player's name would, as in `Alice plays` or `Alice:`.
  [[nodiscard]] bool may_be_a_name() const {
    return !is_filler(ahead(0)) && !is_measure_name(ahead(0)) && !begins_remark(ahead(0)) &&
           !behind(1).is_word() &&
           (is_verb(ahead(1)) || ahead(1).is({":"}) ||
            (ahead(1).is({"moves", "move"}) && ahead(2).is({"to"})));
  }

  // The mark that `X`, `P1` or the number in `Player 2` stands for.
  [[nodiscard]] Mark mark_of_player(const Token& token) const {
    return mark_of(token).value_or(token.is({"1", "one", "p1"}) ? player_one_ : other(player_one_));
  }

  // Notes a word that says whose the next move is.
  bool take_speaker(const Token& token) {
    Speaker named;
    const bool is_numbered = is_numbered_player();
    if (is_numbered || token.is({"x", "o", "p1", "p2"})) {
      at_ += is_numbered ? 1 : 0;
      named.mark = mark_of_player(ahead(0));
    } else if (token.text == "player" && ahead(1).is({"x", "o"})) {
      return true;
    } else if (names_a_player(token.text)) {
      named.name = token.is({"me", "my"}) ? "i" : token.text;
      if (token.text == "your") named.name = "you";
    } else if (may_be_a_name()) {
      named = {.name = token.text, .may_be_title = ahead(1).text == ":"};
    } else {
      return false;
    }
    if (std::exchange(is_new_sentence_, false) || speaker_.may_be_title)
      speaker_ = {.began = speaker_.began};
    // In `Player 1 (O): 4`, the mark that is written out counts for more than the player's number.
    const bool is_own_mark = mark_of(token) && behind(1).text == "(" &&
                             behind(2).is({"1", "2", "one", "two", "p1", "p2"});
    if (!speaker_.mark || is_own_mark) speaker_.mark = named.mark;
    if (speaker_.name.empty() && (!named.may_be_title || !speaker_.mark)) {
      speaker_.name = named.name;
      speaker_.may_be_title = named.may_be_title;
    }
    gap_ += '#';
    return true;
  }

  void take_symbol(const Token& token) {
    const bool is_comment = (token.text == "#" && !ahead(1).is_number()) ||
                            (token.text == "/" && ahead(1).text == "/") ||
                            (token.text == "<" && ahead(1).text == "-");
    if (is_comment) {
      at_ = next_of({}) - 1;
      return;
    }
    if (token.is({"(", "["}) && skip_aside()) return;
    if (token.text == "(") ++open_brackets_;
    if (token.text == ")") --open_brackets_;
    // What stands before the first move, up to a colon or the like, is a title.
    const bool ends_title = found_.numbers.empty() && token.is({":", "=", "[", "\n"});
    if (ends_title && !is_prompt()) unknown_word_ = {};
    if (token.text == "\n" || (token.text == "." && !ahead(1).touches)) end_sentence(token);
    if (!has("\n.,;:=->/|()[]{}'\"_*!?#&", token.text)) note_unknown(token);
    if (!token.is({"'", "\"", "_", "*", "#"})) gap_ += token.text;
    gap_has_line_end_ = gap_has_line_end_ || token.text == "\n";
  }

  void end_sentence(const Token& token) {
    if (!is_new_sentence_ && !found_.numbers.empty() && !gap_has_line_end_) trailing_ = speaker_;
    if (!is_new_sentence_ && gap_has_line_end_) trailing_ = {};
    is_new_sentence_ = true;
    line_has_words_ = false;
    if (token.text == "\n" && (gap_has_line_end_ || line_follows())) unknown_word_ = {};
  }

  [[nodiscard]] bool line_follows() const { return at_ + 1 < tokens_.size(); }

  // Whether `unknown_word_` comes again later in the text. A program repeats its prompt before each
  // move, whereas a title comes once.
  [[nodiscard]] bool is_prompt() const {
    const auto last_use = last_uses_.find(unknown_word_);
    return ahead(0).text != "\n" && last_use != last_uses_.end() && last_use->second >= at_;
  }

  // Skips a remark in brackets, such as `(forced)`. Brackets with only cells, players or words such
  // as `row` in them are part of a move.
  bool skip_aside() {
    const std::size_t end = next_of({")", "]", "(", "[", "{"});
    if (!tokens_[end].is({")", "]"})) return false;
    bool has_words = false;
    bool has_numbers = false;
    for (std::size_t index = at_ + 1; index < end; ++index) {
      const Token& token = tokens_[index];
      has_numbers = has_numbers || token.is_number();
      has_words = has_words || token.kind == Token::Kind::measure ||
                  (token.is_word() && !names_a_player(token.text) &&
                   !token.is({"x", "o", "y", "r", "c", "row", "col", "column", "cell"}));
    }
    // A prompt such as `Enter (col, row): 1 2` gives the order of the pair that follows.
    if (!has_numbers && ahead(1).is({"row", "col", "column", "x", "y"}) && end > at_ + 2) {
      if (ahead(1).is({"col", "column"}) || found_.has_x_and_y)
        take_axis(ahead(1).text == "x" ? Token{Token::Kind::word, "col"} : ahead(1));
      has_words = true;
    }
    if (has_words) at_ = end;
    return has_words;
  }

  void note_unknown(const Token& token) {
    if (unknown_word_.empty()) unknown_word_ = token.text;
  }

  Tokens tokens_;
  const AnyBoard& board_;
  Mark player_one_;
  /// Where each word or symbol last occurs.
  std::map<std::string_view, std::size_t> last_uses_;
  std::size_t at_ = 0;
  MoveScan found_;

  // What has been seen since the last number.
  std::string gap_;
  bool gap_has_line_end_ = false;
  Speaker speaker_;
  // A speaker named between the last number and the end of its sentence, as the O of `0 O` is.
  Speaker trailing_;
  Axis axis_ = Axis::none;
  /// The first token that was not understood, until it turns out to be part of a title.
  std::string_view unknown_word_;
  /// Whether a sentence has begun since `speaker_` was named, so that another may take its place.
  bool is_new_sentence_ = false;
  bool line_has_words_ = false;

  // Whether any two numbers are on different lines.
  bool has_lines_ = false;
  int open_brackets_ = 0;
  // The last number that `skip_counter` skipped.
  std::optional<int> counter_;
};

}  // namespace

bool names_a_player(std::string_view word) {
  return Token{.text = std::string(word)}.is(
      {"i",        "me",   "my",  "you", "your",   "human",  "user",  "player",
       "computer", "comp", "cpu", "pc",  "ai",     "bot",    "agent", "machine",
       "opponent", "it",   "he",  "she", "engine", "minimax"});
}

MoveScan scan_moves(std::string_view text, const AnyBoard& board, Mark player_one) {
  return MoveScanner(text, board, player_one).scan();
}

}  // namespace noughts
