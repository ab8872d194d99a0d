#include "noughts/bots/program/offers.hpp"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>

#include "noughts/base/text.hpp"
#include "noughts/bots/program/level_ranking.hpp"
#include "noughts/bots/program/menu_words.hpp"

namespace noughts {
namespace {

// Finds the offers in one line. It first picks the *keys*, which are the pieces that could be
// typed, such as `1` and `2` in `1) Easy 2) Hard`. It then gives each key the words that go with it
// as its label.
class OfferFinder {
 public:
  explicit OfferFinder(std::string_view line) : line_(line), pieces_(pieces_of(line)) {}

  std::vector<Offer> offers() {
    std::vector<std::size_t> keys;
    for (int at = 0; at < std::ssize(pieces_); ++at) {
      if (pieces_[at].kind == Piece::Kind::number ? is_number_key(at) : is_word_key(at))
        keys.push_back(at);
    }
    if (is_one_item(keys)) keys.resize(1);
    // If the line ends with a list such as `[y/n]`, other keys before it are only mentioned.
    const auto is_listed = [&](std::size_t at) { return is_in_slashed_list(static_cast<int>(at)); };
    if (!keys.empty() && is_listed(keys.back())) std::erase_if(keys, std::not_fn(is_listed));
    std::vector<Offer> offers;
    for (std::size_t key = 0; key < keys.size(); ++key) {
      const Piece& piece = pieces_[keys[key]];
      if (key > 0 && is_range(keys[key - 1], keys[key]))
        add_range(keys[key - 1], keys[key], offers);
      offers.push_back({std::string(piece.text), label_of(keys, key)});
    }
    return offers;
  }

 private:
  // Beyond either end of the line there is a sign that matches nothing.
  [[nodiscard]] Piece piece(int at) const {
    return at >= 0 && at < std::ssize(pieces_) ? pieces_[at]
                                               : Piece{Piece::Kind::sign, "\n", line_.size()};
  }
  // Whether no space lies between this piece and the next.
  [[nodiscard]] bool touches(int at) const {
    return at >= 0 && piece(at).end() == piece(at + 1).at;
  }
  [[nodiscard]] bool is_word(int at, std::string_view words) const {
    return piece(at).kind == Piece::Kind::word && mentions(piece(at).text, words);
  }
  [[nodiscard]] bool starts_line(int at) const {
    return std::ranges::all_of(std::span(pieces_).first(at), [](const Piece& before) {
      return before.kind == Piece::Kind::sign;
    });
  }
  // Whether the piece is in brackets or quotes. An apostrophe inside a word opens no quote.
  [[nodiscard]] bool is_enclosed(int at) const {
    return piece(at - 1).is_one_of("([<{'\"«“") && piece(at + 1).is_one_of(")]>}'\"»”") &&
           (piece(at - 1).text != "'" || piece(at - 2).kind != Piece::Kind::word ||
            !touches(at - 2));
  }

  // The numbers in `3x3`, `Player 1` and `1.5` are no keys. Only an ASCII letter glues a number to
  // a word: `> 0` tests for that, since the bytes of other letters are negative as a signed char.
  [[nodiscard]] bool is_number_key(int at) const {
    const bool is_glued =
        (piece(at - 1).kind == Piece::Kind::word && touches(at - 1) &&
         piece(at - 1).text.back() > 0) ||
        (piece(at + 1).kind == Piece::Kind::word && touches(at) && piece(at + 1).text[0] > 0);
    const bool names_a_player = is_word(at - 1, menu_words::player) &&
                                piece(at).at - piece(at - 1).end() < 2 &&
                                !piece(at + 1).is_one_of(".)-=");
    const bool is_decimal =
        (piece(at + 1).text == "." && touches(at + 1) &&
         piece(at + 2).kind == Piece::Kind::number) ||
        (piece(at - 1).text == "." && touches(at - 2) && piece(at - 2).kind == Piece::Kind::number);
    return piece(at).text.size() <= 2 && !is_glued && !names_a_player && !is_decimal;
  }

  // Whether the line is a single item of a numbered list. In `2. Player V/S CPU`, `V/S` offers
  // nothing.
  [[nodiscard]] bool is_one_item(const std::vector<std::size_t>& keys) const {
    const int first = keys.empty() ? -1 : static_cast<int>(keys[0]);
    const std::optional number = parse_number<int>(piece(first).text);
    if (!number || !starts_line(first) || !piece(first + 1).is_one_of(".)]:->=") ||
        is_range(first, first + 2))
      return false;
    return std::ranges::none_of(keys, [&](std::size_t key) {
      const int at = static_cast<int>(key);
      return at > first + 2 && piece(at).kind == Piece::Kind::number &&
             piece(at + 1).text == piece(first + 1).text;
    });
  }

  [[nodiscard]] bool is_in_slashed_list(int at) const {
    return piece(at).kind == Piece::Kind::word &&
           std::ranges::any_of(std::array{-1, 1}, [&](int step) {
             return piece(at + step).is_one_of("/\\") &&
                    piece(at + (2 * step)).kind == Piece::Kind::word;
           });
  }

  [[nodiscard]] bool is_word_key(int at) const {
    const Piece word = piece(at);
    if (word.kind != Piece::Kind::word) return false;
    if (is_in_slashed_list(at) || is_in_bracketed_list(at)) return true;
    if (!word.is_single_letter()) {
      return (is_enclosed(at) && !piece(at - 1).is_one_of("(")) || is_alternative(at, "yes no");
    }
    if (is_enclosed(at) || is_alternative(at, "")) return true;
    if (touches(at - 1) && piece(at - 1).is_one_of("'’")) return false;
    return (piece(at + 1).is_one_of(".):=-") &&
            (starts_line(at) || !piece(at + 1).is_one_of(".:"))) ||
           (is_word(at + 1, menu_words::key_for) && word.text != "I");
  }

  // Whether the piece is one of two alternatives, as in `X or O`. Both must be among `words`, or be
  // single letters if that is empty.
  [[nodiscard]] bool is_alternative(int at, std::string_view words) const {
    return std::ranges::any_of(std::array{-1, 1}, [&](int step) {
      const Piece partner = piece(at + (2 * step));
      const bool is_like = words.empty() ? partner.is_single_letter() || partner.text == "0"
                                         : is_word(at, words) && is_word(at + (2 * step), words);
      return is_like &&
             (is_word(at + step, menu_words::alternative) || piece(at + step).is_one_of(",|"));
    });
  }

  // Whether the piece is in a list such as `(easy, medium or hard)`.
  [[nodiscard]] bool is_in_bracketed_list(int at) const {
    const auto parts = [&](int place) {
      return piece(place).is_one_of(",|") || is_word(place, menu_words::alternative);
    };
    if (parts(at) && piece(at).text != "O" && piece(at).text != "o") return false;
    int first = at;
    int last = at;
    while (parts(first - 1) && piece(first - 2).kind == Piece::Kind::word) first -= 2;
    while (parts(last + 1) && piece(last + 2).kind == Piece::Kind::word) last += 2;
    return first < last && piece(first - 1).is_one_of("([<:") &&
           (piece(last + 1).is_one_of(")]>?:") || last + 1 == std::ssize(pieces_));
  }

  [[nodiscard]] bool is_range(int from, int to) const {
    const bool is_joined = to == from + 2 && (piece(from + 1).is_one_of("-–~") ||
                                              is_word(from + 1, menu_words::range));
    return piece(from).kind == Piece::Kind::number && piece(to).kind == Piece::Kind::number &&
           (is_joined || (to == from + 3 && piece(from + 1).text == "."));
  }

  // Adds the numbers between the ends of a short range, such as 2 and 3 for `1-4`.
  void add_range(int from, int to, std::vector<Offer>& offers) const {
    const int first = parse_number<int>(piece(from).text).value_or(0);
    const int last = parse_number<int>(piece(to).text).value_or(0);
    for (int number = first + 1; number < last && last - first <= 10; ++number)
      offers.push_back({std::to_string(number)});
  }

  // The name of a level that begins with the key, as in `Random or Perfect? [r/p]`.
  [[nodiscard]] std::string level_by_initial(const Piece& key) const {
    const auto found = std::ranges::find_if(pieces_, [&](const Piece& word) {
      return strength_of(word.text) > 0 && lower_case(word.text).starts_with(lower_case(key.text));
    });
    return found == pieces_.end() ? "" : std::string(found->text);
  }

  // A label follows its key, as in `1 for hard`, or comes before it, as in `Easy (1)`.
  [[nodiscard]] std::string label_of(const std::vector<std::size_t>& keys, std::size_t key) const {
    const int at = static_cast<int>(keys[key]);
    const auto words = [&](std::size_t from, std::size_t to) {
      const std::string_view text = trimmed(line_.substr(from, to - from), " .,:;=->|*#/?![]()'\"");
      return std::ranges::any_of(pieces_of(text),
                                 [](const Piece& part) { return part.kind == Piece::Kind::word; })
                 ? std::string(text)
                 : "";
    };
    if (piece(at).kind == Piece::Kind::word && !piece(at).is_single_letter())
      return std::string(piece(at).text);
    // The key may be the first letter of its label, as in `(E)asy`.
    if (is_enclosed(at) && touches(at + 1) && piece(at + 2).kind == Piece::Kind::word)
      return std::string(piece(at).text) + std::string(piece(at + 2).text);
    const std::size_t next = key + 1 < keys.size() ? pieces_[keys[key + 1]].at : line_.size();
    const std::string after_all = words(pieces_[keys.back()].end(), line_.size());
    const bool levels_lead =
        keys.size() > 1 && strength_of(words(0, pieces_[keys[0]].at)) > 0 &&
        strength_of(words(pieces_[keys[0]].end(), pieces_[keys.back()].at)) > 0 &&
        strength_of(after_all) == 0;
    if (after_all.empty() || levels_lead) {
      const std::size_t lead =
          line_.substr(0, piece(at).at - std::min<std::size_t>(piece(at).at, 3))
              .find_last_of(":>?") +
          1;
      const bool has_own = keys.size() == 1 || is_enclosed(at) || levels_lead;
      return has_own ? words(key > 0 ? pieces_[keys[key - 1]].end() : lead, piece(at).at)
                     : level_by_initial(piece(at));
    }
    const bool is_plain = keys.size() == 1 || starts_line(static_cast<int>(keys[0])) ||
                          piece(at + 1).is_one_of(".:=-") ||
                          is_word(at + (is_enclosed(at) ? 2 : 1), menu_words::key_for);
    return is_plain ? words(piece(at).end(), next) : "";
  }

  std::string_view line_;
  std::vector<Piece> pieces_;
};

void add_offers(const std::vector<Offer>& more, std::vector<Offer>& offers) {
  for (const Offer& offer : more) {
    const auto known = std::ranges::find(offers, lower_case(offer.answer),
                                         [](const Offer& each) { return lower_case(each.answer); });
    if (known == offers.end()) {
      offers.push_back(offer);
    } else if (known->label.empty()) {
      known->label = offer.label;
    }
  }
}

bool may_offer(std::string_view line) {
  const std::vector pieces = pieces_of(line);
  const auto symbols = std::ranges::count_if(
      pieces, [](const Piece& piece) { return piece.kind != Piece::Kind::sign; });
  const auto words = std::ranges::count(pieces, Piece::Kind::word, &Piece::kind);
  // A line with no real word may still be an item such as `1. X`, unless it looks like a row of a
  // board.
  return is_prose(line) || mentions(line, "x_or_o o_or_x x_or_0") ||
         (words > 0 && symbols > 1 && line.find_first_of(".)-/") != std::string_view::npos &&
          std::ranges::count(line, '|') < 2);
}

// The list that ends at most a few lines above the prompt. A line without offers adds 2 to `gap` if
// it is prose and 1 otherwise, so four sentences may lie between the list and the prompt, but only
// one between two items.
std::vector<Offer> list_above(std::span<const std::string> lines) {
  std::vector<std::vector<Offer>> rows;
  int gap = 0;
  for (const std::string& line : std::views::reverse(lines)) {
    std::vector found = may_offer(line) ? OfferFinder(line).offers() : std::vector<Offer>{};
    // A slash in a title, such as `Player V/S CPU`, makes no list.
    if (gap > 0 && rows.empty() && has(line, "/") && std::ranges::none_of(found, is_numbered))
      found.clear();
    gap += is_prose(line) ? 2 : 1;
    if (found.empty() && gap > (rows.empty() ? 8 : 3)) break;
    if (found.empty()) continue;
    rows.push_back(std::move(found));
    gap = 0;
  }
  std::vector<Offer> offers;
  for (const std::vector<Offer>& row : std::views::reverse(rows)) add_offers(row, offers);
  return offers;
}

// The names of levels in the last lines, for a prompt with no keys such as `Easy or hard?`.
std::vector<Offer> levels_named(const ScreenLines& lines) {
  std::vector<Offer> offers;
  for (const std::string& line : std::span(lines).last(std::min<std::size_t>(lines.size(), 6))) {
    for (const Piece& piece : pieces_of(line)) {
      if (strength_of(piece.text) > 0)
        add_offers({{std::string(piece.text), std::string(piece.text)}}, offers);
    }
  }
  return offers;
}

}  // namespace

std::vector<Offer> offers_in(const ScreenLines& lines) {
  if (lines.empty()) return {};
  const std::string& last = lines.back();
  std::vector asked = may_offer(last) || has(last, "(") || has(last, "[")
                          ? OfferFinder(last).offers()
                          : std::vector<Offer>{};
  std::vector listed = list_above(std::span(lines).first(lines.size() - 1));
  const auto is_asked = [&](const Offer& offer) {
    return std::ranges::count(asked, offer.answer, &Offer::answer) > 0;
  };
  std::vector<Offer> offers;
  // A prompt with several offers of its own takes in the list above only if the two seem to be the
  // same menu.
  if (asked.size() < 2 || (std::ranges::any_of(listed, is_asked) &&
                           (is_numbered(asked[0]) || listed.size() == asked.size())))
    offers = listed;
  add_offers(asked, offers);
  // In a numbered list, anything else is a part of some label.
  if (std::ranges::count_if(offers, is_numbered) >= 2 &&
      (asked.size() < 2 || is_numbered(asked[0])))
    std::erase_if(offers, std::not_fn(is_numbered));
  if (const std::vector levels = levels_named(lines); offers.size() < 2 && levels.size() > 1)
    return levels;
  return offers;
}

}  // namespace noughts
