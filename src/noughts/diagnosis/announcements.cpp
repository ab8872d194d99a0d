#include "noughts/diagnosis/announcements.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/bots/program/offers.hpp"
#include "noughts/diagnosis/result_words.hpp"

namespace noughts::diagnosis {
namespace {

// Stands for an `o` that may not be the mark.
constexpr std::string_view doubtful_o = "o?";
// A longer clause may say anything, and one about `nobody` may do so sooner, as `There is no doubt
// that you win` does.
constexpr std::size_t longest_sure_clause = 8;
constexpr std::size_t longest_about_nobody = 5;

// The clauses of a line, without its questions.
std::vector<std::string> statements_in(std::string_view line) {
  std::string text(line);
  for (const auto& [from, to] :
       {std::pair{"！", "!"}, {"，", ","}, {"。", "."}, {"？", "?"}, {"’", "'"}})
    text = replace_all(text, from, to);
  std::vector<std::string> clauses;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find_first_of(".,;!?\n", start), text.size());
    if (end > start && (end == text.size() || text[end] != '?'))
      clauses.push_back(spaced_words(text.substr(start, end - start)));
    start = end + 1;
  }
  return clauses;
}

// Whether the clause has a number that may be a score. One that names a player is none, and nor is
// the length of the game or of the line, as in `in 5 moves` and `3 in a row`.
bool has_a_score(const std::vector<std::string>& words, const PlayerNames& names) {
  const auto is_a_number = [](const std::string& word) { return is_digit(word[0]); };
  const bool has_one_number = std::ranges::count_if(words, is_a_number) == 1;
  for (std::size_t at = 0; at < words.size(); ++at) {
    if (!is_a_number(words[at])) continue;
    const bool is_a_length = (at > 0 && mentions(words[at - 1], "in after en em")) ||
                             (words[at] == "3" && at + 1 < words.size() && words[at + 1] == "in");
    const bool is_a_mark = has_one_number && names.sure.contains(words[at]) && at == 0;
    if (!is_a_length && !is_a_mark) return true;
  }
  return false;
}

std::optional<Claim> claim_in(const std::string& clause, const std::string& line,
                              const PlayerNames& names) {
  const std::vector words = name_words_in(clause);
  const bool is_short = words.size() <= longest_sure_clause;
  const bool is_win = mentions(clause, result_words::win);
  const bool is_loss = mentions(clause, result_words::loss);
  const bool is_draw = mentions(clause, result_words::draw) ||
                       ((is_win || is_loss) && mentions(clause, result_words::nobody));
  if (is_draw && !mentions(clause, result_words::draw) && words.size() > longest_about_nobody)
    return std::nullopt;
  const bool is_praise = !is_win && !is_loss && mentions(clause, result_words::praise);
  if ((is_win == is_loss && !is_draw && !is_praise) || mentions(clause, result_words::hedges) ||
      has(lower_case(clause), "n't") || has_a_score(words, names) || trimmed(clause).ends_with(':'))
    return std::nullopt;
  auto [named, is_sure] = names.named_in(clause);
  // `X is no winner` and `Win Lose Tie` are not sure to announce a draw.
  const bool may_be_no_draw = is_win && (is_loss || !named.empty());
  if (is_draw) return Claim{Status::draw, is_short && !may_be_no_draw, line};
  // With two players, `you` is the one that the line addresses, as in `Well done, Ann, you win`.
  if (named.empty()) {
    std::tie(named, is_sure) = names.named_in(spaced_words(line));
    is_sure = is_sure && !names.computer && mentions(clause, "you");
  }
  if (named.empty() && names.computer) named = {other(*names.computer)};
  if (named.size() != 1) return Claim{.line = line};
  return Claim{won_by(is_loss ? other(*named.begin()) : *named.begin()),
               is_sure && is_short && !is_praise && !mentions(clause, result_words::opposition),
               line};
}

}  // namespace

std::vector<std::string> name_words_in(std::string_view line) {
  const std::string lower = folded(spaced_words(line));
  const std::vector pieces = pieces_of(lower);
  std::vector<std::string> words;
  for (const Piece& piece : pieces) {
    if (piece.kind == Piece::Kind::sign && (piece.text.size() == 1 || piece.text == "№")) continue;
    const std::string_view before = words.empty() ? "" : std::string_view(words.back());
    // After a colon, as in `Player: 2`, the number is a score.
    const bool follows_a_colon =
        trimmed(std::string_view(lower).substr(0, piece.at)).ends_with(':');
    if (piece.kind == Piece::Kind::number && mentions(before, result_words::numbered_player) &&
        !is_digit(before.back()) && !follows_a_colon) {
      words.back() = fmt::format("player{}", piece.text);
      continue;
    }
    // In Portuguese and Spanish, `o` is also a common word.
    const bool follows_an_o = before == "o" && piece.kind == Piece::Kind::word &&
                              lower.substr(0, piece.at).ends_with("o ");
    if (follows_an_o && mentions(piece.text, result_words::after_an_article)) {
      words.pop_back();
    } else if (follows_an_o && !mentions(piece.text, result_words::after_a_mark) &&
               (words.size() < 2 || !mentions(words.end()[-2], result_words::numbered_player))) {
      words.back() = doubtful_o;
    }
    words.emplace_back(piece.text);
    if (mentions(piece.text, result_words::crosses)) words.back() = "x";
    if (mentions(piece.text, result_words::noughts)) words.back() = "o";
  }
  return words;
}

std::pair<std::set<Mark>, bool> PlayerNames::named_in(std::string_view text) const {
  std::set<Mark> surely;
  std::set<Mark> probably;
  bool is_in_doubt = false;
  for (const std::string& word : name_words_in(text)) {
    is_in_doubt = is_in_doubt || word == doubtful_o;
    if (const auto name = sure.find(word); name != sure.end()) surely.insert(name->second);
    if (const auto name = likely.find(word); name != likely.end()) probably.insert(name->second);
  }
  if (computer) {
    if (mentions(text, result_words::computer)) surely.insert(*computer);
    if (mentions(replace_all(lower_case(text), "thank you", ""), result_words::user))
      surely.insert(other(*computer));
  }
  return surely.empty() ? std::pair(probably, false) : std::pair(surely, !is_in_doubt);
}

std::vector<Claim> claims_in(const std::vector<std::string>& lines, const PlayerNames& names) {
  std::vector<Claim> claims;
  for (const std::string& line : lines) {
    for (const std::string& clause : statements_in(line)) {
      if (const std::optional claim = claim_in(clause, line, names)) claims.push_back(*claim);
    }
  }
  // The winner's name may be on a line of its own.
  const std::set named = names.named_in(fmt::format("{}", fmt::join(lines, " "))).first;
  for (Claim& claim : claims) {
    if (claim.result == Status::ongoing && named.size() == 1 &&
        !mentions(claim.line, result_words::loss))
      claim.result = won_by(*named.begin());
  }
  return claims;
}

bool may_announce_a_result(std::string_view line) {
  const std::string_view text = trimmed(line);
  const bool is_a_prompt =
      text.ends_with(':') || text.ends_with('>') || !offers_in({std::string(text)}).empty();
  const std::vector clauses = statements_in(line);
  return std::ranges::any_of(clauses, [&](const std::string& clause) {
    const bool is_the_prompt = is_a_prompt && &clause == &clauses.back();
    return is_prose(clause) && !is_the_prompt && !mentions(clause, result_words::farewells) &&
           !mentions(clause, menu_words::again);
  });
}

}  // namespace noughts::diagnosis
