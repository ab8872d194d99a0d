#include "noughts/notation/read/answer.hpp"

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/tokens.hpp"

namespace noughts {
namespace {

// How plainly a sentence gives a cell as its move, from least to most. Only the most certain
// mentions in an answer count.
enum class Certainty : std::uint8_t {
  // `not 2`
  denied,
  none,
  // `3. It blocks 5`
  opening,
  // `I play 3`
  chosen,
  // `3` alone on the first line, before an explanation
  headline,
  // `Answer: 3`
  marked
};

class AnswerFinder {
 public:
  AnswerFinder(std::string_view text, const AnyBoard& board) : tokens_(text), board_(board) {
    while (tokens_[first_word_].is({"\n", "*", "`", "\"", "'", "$", "#", "(", "["})) ++first_word_;
  }

  std::vector<Mention> find() {
    std::vector<Mention> mentions;
    Certainty highest = Certainty::none;
    bool has_own_move = false;
    for (; at_ < tokens_.size(); ++at_) {
      // After a word such as `actually`, any later mention may replace those before it.
      if (ahead(0).is({"wait", "actually", "sorry", "correction", "mean"}))
        highest = Certainty::none;
      const std::size_t start = at_;
      const std::optional mention = take_mention();
      if (!mention) continue;
      Certainty certainty = certainty_of(start);
      // `3` and then `I play 2` contradict each other, so both are kept.
      if (highest == Certainty::headline && certainty == Certainty::chosen &&
          is_own_move_now(start))
        certainty = highest;
      if (certainty < highest) continue;
      // After `My move: 2`, a `Your move: 3?` speaks to the opponent and is skipped. With no such
      // move before it, `Your move: 3` is advice or an echo of the prompt, and counts.
      if (has_own_move && highest >= Certainty::chosen && is_others_move(start)) continue;
      has_own_move = certainty == Certainty::headline || is_said_of(start, {"i", "my", "answer"});
      // Of answers that are marked as such, the last is the final one.
      if (certainty > highest || certainty == Certainty::marked) mentions.clear();
      highest = certainty;
      mentions.push_back(*mention);
      add_alternatives(mentions);
    }
    if (highest == Certainty::none && reports_a_failure()) mentions.clear();
    return mentions;
  }

 private:
  [[nodiscard]] const Token& ahead(std::size_t steps) const { return tokens_[at_ + steps]; }

  // A number in an apology or in an error message, such as `Error code: 1`, is no move.
  [[nodiscard]] bool reports_a_failure() const {
    for (std::size_t index = 0; index < tokens_.size(); ++index) {
      if (tokens_[index].is({"error", "failed", "timeout", "exception", "sorry", "apologize",
                             "cannot", "unable"}))
        return true;
    }
    return false;
  }

  // Whether the words that lead up to the mention at `start`, within its sentence, have an `I` and
  // no word such as `if` or `then` that points to a later move.
  [[nodiscard]] bool is_own_move_now(std::size_t start) const {
    constexpr std::size_t longest_sentence = 30;
    bool is_own = false;
    for (std::size_t back = 1; back < longest_sentence && !tokens_[start - back].is({".", "\n"});
         ++back) {
      if (tokens_[start - back].is({"if", "then", "next", "later", "after", "once", "when"}))
        return false;
      is_own = is_own || tokens_[start - back].text == "i";
    }
    return is_own;
  }

  // Adds the other cells of a list such as `2 or 6`, so that the answer settles on none of them.
  void add_alternatives(std::vector<Mention>& mentions) {
    while (ahead(1).is({"or", "/", ",", "and"})) {
      const std::size_t before = at_;
      at_ += ahead(2).is({"or"}) ? 3 : 2;
      while (ahead(0).is({"the", "cell", "square", "position", "maybe", "perhaps"})) ++at_;
      const std::optional another = take_mention();
      if (!another || ahead(1).is({"is", "would", "loses"})) {
        at_ = before;
        return;
      }
      mentions.push_back(*another);
    }
  }

  // The certainty of the mention that runs from the token `start` to the current one.
  [[nodiscard]] Certainty certainty_of(std::size_t start) const {
    std::size_t next = 1;
    while (ahead(next).is({"is", "was", "would", "will", "be", "already", "a"})) ++next;
    const bool is_rejected =
        (next > 1 && ahead(next).is({"bad", "taken", "occupied", "lose", "wrong", "illegal",
                                     "mistake", "blunder", "not"})) ||
        ahead(1).is({"loses"});
    if (is_rejected) return Certainty::denied;
    return start == first_word_ ? certainty_of_opening() : certainty_before(start);
  }

  // The certainty of a mention that begins the answer, and ends at the current token.
  [[nodiscard]] Certainty certainty_of_opening() const {
    std::size_t next = 1;
    while (ahead(next).is({"*", "`", "\"", "'", "$", "]"}) ||
           (ahead(next).text == ")" && tokens_[first_word_ - 1].text == "("))
      ++next;
    const Token& sign = ahead(next);
    if (begins_steps(next)) return Certainty::denied;
    std::size_t word = next + (sign.is({".", "!"}) ? 1 : 0);
    const bool ends_line = ahead(word).text == "\n";
    while (ahead(word).text == "\n") ++word;
    if (ends_line) {
      // More numbers below it are a list or a board, unless they number the explanation's steps.
      const bool is_step = ahead(word + 1).is({".", ")"}) && !ahead(word + 2).is({"\n", ""});
      return ahead(word).is_number() && !is_step ? Certainty::none : Certainty::headline;
    }
    if (ahead(next + 1).is_number() && sign.text != ".") return Certainty::none;
    if (sign.is({"-", "(", "because", "since", "to"})) return Certainty::chosen;
    return sign.is({".", ")", ":", ",", ";", "!", "blocks", "wins"}) ? Certainty::opening
                                                                     : Certainty::none;
  }

  // Whether the current `1` numbers the first of a list of steps, and is no cell. Its dot is `sign`
  // tokens ahead. In `1. That blocks X` it is a cell, since `That` refers back to it.
  [[nodiscard]] bool begins_steps(std::size_t sign) const {
    if (ahead(0).text != "1" || !ahead(sign).is({".", ")"}) || tokens_[first_word_ - 1].text == "(")
      return false;
    // The step's first word may be in bold, and `**` is two tokens.
    const Token& word = ahead(sign + (ahead(sign + 1).text == "*" ? 3 : 1));
    if (word.is_word() && !word.is({"this", "that", "it", "because", "since"})) return true;
    for (std::size_t step = sign + 1; at_ + step < tokens_.size(); ++step) {
      if (ahead(step - 1).is({"\n", ".", "*"}) && ahead(step).text == "2" &&
          ahead(step + 1).text == ahead(sign).text)
        return true;
    }
    return false;
  }

  // Whether the noun at this index is about some other move, as in `second best move` or
  // `opponent's move`.
  [[nodiscard]] bool is_another_move(std::size_t noun) const {
    const Token& kind = tokens_[noun - (tokens_[noun - 1].is({"best", "next", "likely"}) ? 2 : 1)];
    return kind.is({"last", "previous", "opponent", "legal", "possible", "second", "2nd", "third",
                    "alternative", "another", "other", "worst", "bad", "losing", "their"});
  }

  // The index of the word that introduces the mention at `start`, past any filler: `play` in
  // `I play X in cell 3`, or `move` in `Move: 3`.
  [[nodiscard]] std::size_t lead_word_of(std::size_t start) const {
    constexpr std::size_t furthest = 12;
    std::size_t index = start - 1;
    while (
        start - index < furthest &&
        tokens_[index].is({":",        "=",      ">",     "{",    "(",     "[",    "*",    "\"",
                           "'",        "$",      "\n",    "#",    "\\",    "text", "the",  "my",
                           "an",       "a",      "x",     "o",    "mark",  "in",   "at",   "on",
                           "to",       "for",    "is",    "be",   "would", "will", "cell", "square",
                           "position", "number", "index", "spot", "space"}))
      --index;
    return index;
  }

  // Whether one of `words` introduces the mention at `start`, or comes up to two words before that,
  // as `my` does in `my best move is 3`.
  [[nodiscard]] bool is_said_of(std::size_t start,
                                std::initializer_list<std::string_view> words) const {
    const std::size_t lead = lead_word_of(start);
    for (std::size_t back = 0; back < 3 && tokens_[lead - back].is_word(); ++back) {
      if (tokens_[lead - back].is(words)) return true;
    }
    return false;
  }

  // Whether the mention at `start` follows words such as `Your move:` or `your turn`.
  [[nodiscard]] bool is_others_move(std::size_t start) const {
    return tokens_[lead_word_of(start)].is({"move", "turn"}) && is_said_of(start, {"your"});
  }

  // The certainty of the mention at `start`, judged by the words that lead up to it.
  [[nodiscard]] Certainty certainty_before(std::size_t start) const {
    const std::size_t index = lead_word_of(start);
    bool has_colon = false;
    for (std::size_t at = index + 1; at != start; ++at)
      has_colon = has_colon || tokens_[at].is({":", "=", ">", "{"});
    const Token& verb = tokens_[index];
    const bool is_noun = verb.is({"move", "action", "choice", "answer"});
    if (is_noun && is_another_move(index)) return Certainty::denied;
    if (verb.is({"answer", "boxed", "final"}) || (has_colon && is_noun)) return Certainty::marked;
    bool is_supposed = false;
    for (std::size_t back = 0; back < 4 && !tokens_[index - back].is({".", ",", ";", "\n"});
         ++back) {
      const Token& token = tokens_[index - back];
      if (token.is({"not", "cannot", "never", "avoid", "than", "instead", "without"}))
        return Certainty::denied;
      is_supposed =
          is_supposed || token.is({"if", "could", "can", "might", "opponent", "they", "last"});
    }
    const bool chooses =
        verb.is({"play", "choose", "take", "pick", "place", "put", "select", "go", "move", "choice",
                 "playing", "placing"}) ||
        (verb.text == "block" && tokens_[index + 1].is({"at", "on", "in"})) ||
        (verb.text == "with" && tokens_[index - 1].is({"go", "respond", "reply", "block"}));
    return chooses && !is_supposed ? Certainty::chosen : Certainty::none;
  }

  // Reads the mention that begins at the current token, if there is one, and leaves `at_` on its
  // last token.
  std::optional<Mention> take_mention() {
    if (ahead(0).kind == Token::Kind::cell) return Mention{ahead(0).name()};
    if (ahead(0).is_word()) {
      const std::optional labelled = take_row_and_column();
      return labelled ? labelled : take_place();
    }
    if (!ahead(0).is_number()) return std::nullopt;
    // The numbers in `row 2`, `player 1`, `3 in a row` and `3x3` are no cells.
    if (tokens_[at_ - 1].is({"row", "column", "col", "player", "step"}) || ahead(1).is({"in"}) ||
        (ahead(1).text == "x" && ahead(1).touches) ||
        (tokens_[at_ - 1].text == "x" && tokens_[at_ - 1].touches &&
         tokens_[at_ - 2].is_number())) {
      return std::nullopt;
    }
    if (tokens_[at_ - 1].is({"move", "turn"}) && ahead(1).text == ":") return std::nullopt;
    // A count, as in `3 marks are on the board`, is no cell either.
    if (ahead(1).is({"marks", "moves", "cells", "squares", "corners", "rows", "columns", "options",
                     "ways", "times", "seconds", "retries", "attempts", "tokens"}))
      return std::nullopt;
    // `2.` at the start of a line numbers a step, if the answer goes on after it.
    if (at_ != first_word_ && tokens_[at_ - 1].text == "\n" && ahead(1).is({".", ")"}) &&
        at_ + 3 < tokens_.size())
      return std::nullopt;
    std::size_t next = 1;
    if (ahead(1).is({",", "-", ";"})) next = 2;
    if (ahead(1).text == "]" && ahead(2).text == "[") next = 3;
    const bool is_pair = ahead(next).is_number() && !tokens_[at_ - 2].is_number() &&
                         !(ahead(next + 1).is({",", "-"}) && ahead(next + 2).is_number()) &&
                         !ahead(next + 1).is({"or", "and"}) && !ahead(next + 1).is_number();
    if (!is_pair) return Mention{ahead(0).name()};
    const CellName pair = CellName::pair(ahead(0).name().number, ahead(next).name().number);
    const bool in_brackets = tokens_[at_ - 1].is({"(", "["});
    if (!in_brackets && (pair.number > board_.height() || pair.column > board_.width()))
      return Mention{ahead(0).name()};
    at_ += next;
    return Mention{pair};
  }

  // Reads `row 1, column 2` or `column 2, row 1`.
  std::optional<Mention> take_row_and_column() {
    const auto is_row = [](const Token& token) { return token.is({"row", "r"}); };
    const auto is_column = [](const Token& token) { return token.is({"column", "col", "c"}); };
    const auto after_signs = [&](std::size_t step) {
      while (ahead(step).is({":", "=", ",", "\"", "'", "and", "\n", "*", "-", ";"})) ++step;
      return step;
    };
    const bool row_first = is_row(ahead(0));
    if (!row_first && !is_column(ahead(0))) return std::nullopt;
    const std::size_t first = after_signs(1);
    const std::size_t label = after_signs(first + 1);
    const std::size_t second = after_signs(label + 1);
    if (!ahead(first).is_number() || !ahead(second).is_number() ||
        !(row_first ? is_column(ahead(label)) : is_row(ahead(label)))) {
      return std::nullopt;
    }
    const int row = ahead(row_first ? first : second).name().number;
    const int column = ahead(row_first ? second : first).name().number;
    at_ += second;
    return Mention{.name = CellName::pair(row, column), .names_its_row = true};
  }

  // Reads a cell of a 3x3 board in words: `top left`, `left middle` or `centre`. A side alone, as
  // in `the top row`, is no cell.
  std::optional<Mention> take_place() {
    if (board_ != Geometry()) return std::nullopt;
    const auto is_place = [](const Token& token) {
      return token.is(
          {"top", "upper", "bottom", "lower", "left", "right", "middle", "center", "centre"});
    };
    if (!is_place(ahead(0))) return std::nullopt;
    std::size_t next = ahead(1).is({"-", "_"}) ? 2 : 1;
    if (ahead(1).is({"row", "column"})) next = ahead(2).is({","}) ? 3 : 2;
    std::optional<Cell> cell;
    if (is_place(ahead(next)) &&
        (ahead(1).is({"row", "column"}) || !ahead(next + 1).is({"row", "column", "diagonal"}))) {
      cell = cell_in_words(ahead(0).text + ahead(next).text);
      if (!cell) cell = cell_in_words(ahead(next).text + ahead(0).text);
      at_ += next;
    } else if (ahead(0).is({"middle", "center", "centre"}) && !ahead(1).is({"row", "column"}) &&
               !is_relative()) {
      cell = 4;
    }
    return cell ? std::optional(Mention{{}, cell}) : std::nullopt;
  }

  // Whether the current `centre` only helps to describe another cell, as in `left of the centre` or
  // `the centre square in the right column`.
  [[nodiscard]] bool is_relative() const {
    const std::size_t word = at_ - (tokens_[at_ - 1].text == "the" ? 2 : 1);
    const std::size_t next = ahead(1).is({"square", "cell", "position", "spot"}) ? 2 : 1;
    return tokens_[word].is({"of", "above", "below", "beside", "near"}) ||
           tokens_[word - 1].is({"next", "adjacent"}) ||
           (ahead(next).is({"of", "in", "on"}) && !ahead(next + 2).is({"board", "grid"}) &&
            !ahead(next + 1).is({"order"}));
  }

  Tokens tokens_;
  const AnyBoard& board_;
  /// The first token that is not a line end, markup, a quote or an opening bracket.
  std::size_t first_word_ = 0;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Mention> find_answer(std::string_view answer, const AnyBoard& board) {
  if (const std::optional number = parse_number<int>(answer)) return {{{*number}}};
  // A model's reasoning in tags is not its answer. If a tag is never closed, the model was cut off
  // before it answered.
  for (const std::string_view end : {"</think>", "</thinking>", "</reasoning>"}) {
    if (const std::size_t at = answer.rfind(end); at != std::string_view::npos)
      answer.remove_prefix(at + end.size());
  }
  if (has_any(answer, {"<think>", "<thinking>", "<reasoning>"})) return {};
  return AnswerFinder(answer, board).find();
}

}  // namespace noughts
