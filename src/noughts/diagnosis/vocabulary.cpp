#include "noughts/diagnosis/vocabulary.hpp"

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/bots/program/prose.hpp"
#include "noughts/diagnosis/result_words.hpp"

namespace noughts::diagnosis {
namespace {

using Words = std::set<std::string>;

// Up to this many marks, no test for a line can mistake any three of one player's cells for one.
constexpr int plies_before_any_line = 4;

bool may_be_a_name(const std::string& word) {
  if (word.ends_with('?')) return false;
  const bool is_a_symbol = !is_letter(word) && !is_digit(word[0]);
  return is_a_symbol || (word.starts_with("player") && is_digit(word.back())) ||
         mentions(word, result_words::player_names);
}

Words possible_names_in(const std::vector<std::string>& lines) {
  Words names;
  for (const std::string& line : lines) {
    for (const std::string& word : name_words_in(line)) {
      if (may_be_a_name(word)) names.insert(word);
    }
  }
  return names;
}

std::vector<std::string> sorted(std::vector<std::string> lines) {
  std::ranges::sort(lines);
  return lines;
}

}  // namespace

Vocabulary::Vocabulary(const GameLog& log, const std::vector<std::string>& answers)
    : opening_words_(log.opening_words()),
      was_given_ann_(std::ranges::count(answers, "Ann") == 1),
      was_given_bob_(std::ranges::count(answers, "Bob") == 1) {
  const std::vector in_play = log.games_in_play();
  learn_names(in_play);
  learn_usual_lines(in_play);
}

// A page that does not stop at the end of a game may show `X wins` while it goes on. Such a line is
// never usual, unless it comes before anyone could have won, as the label of a score does.
void Vocabulary::learn_usual_lines(const std::vector<const PlayedGame*>& in_play) {
  Words seen;
  for (const PlayedGame* game : in_play) {
    usual_turns_.insert(sorted(game->turn.words));
    usual_appearances_.insert(game->turn.appearance);
    for (const std::string& line : game->turn.words) {
      if (!seen.insert(line).second) continue;
      if (game->computer || game->position.plies() <= plies_before_any_line ||
          claims_in({line}, names_in(*game)).empty())
        usual_lines_.insert(without_numbers(line));
    }
  }
}

// A line such as `Ann has moved` names the player who is not to move. So a name must also come
// before the first move, in a line that is shown again on that player's later turns.
void Vocabulary::learn_names(const std::vector<const PlayedGame*>& in_play) {
  std::array<std::set<std::vector<std::string>>, 2> turns;
  Words shapes;
  for (const PlayedGame* game : in_play) {
    if (game->computer || game->position.plies() == 0 ||
        game->position.plies() > plies_before_any_line)
      continue;
    turns[static_cast<std::size_t>(game->position.to_move())].insert(game->turn.words);
    for (const std::string& line : game->turn.words) {
      if (game->position.to_move() == Mark::x) shapes.insert(without_numbers(line));
    }
  }
  std::vector<std::string> first_prompt;
  std::ranges::copy_if(
      opening_words_, std::back_inserter(first_prompt),
      [&](const std::string& line) { return shapes.contains(without_numbers(line)); });
  turns[0].insert(first_prompt);
  std::array<std::map<std::string, std::size_t>, 2> times;
  for (const std::size_t side : {0, 1}) {
    for (const std::vector<std::string>& lines : turns[side]) {
      for (const std::string& name : possible_names_in(lines)) ++times[side][name];
    }
  }
  std::set<Mark> named;
  for (const Mark mark : {Mark::x, Mark::o}) {
    const auto side = static_cast<std::size_t>(mark);
    for (const auto& [name, number] : times[side]) {
      if (number != turns[side].size() || times[1 - side].contains(name)) continue;
      prompted_names_[name] = mark;
      named.insert(mark);
    }
  }
  if (named.size() < 2) prompted_names_.clear();
}

std::vector<std::string> Vocabulary::news_in(const Turn& turn) const {
  std::vector<std::string> news;
  std::ranges::copy_if(turn.words, std::back_inserter(news), [&](const std::string& line) {
    return !line.empty() && !usual_lines_.contains(without_numbers(line));
  });
  return news;
}

PlayerNames Vocabulary::names_in(const PlayedGame& game) const {
  PlayerNames names{.computer = game.computer};
  const Mark first = game.computer ? other(*game.computer) : Mark::x;
  // The players may take turns to start, so in a later game only their marks are known.
  if (!game.is_later) {
    names.sure = prompted_names_;
    names.likely = {{"player1", first},    {"player2", other(first)}, {"one", first},
                    {"two", other(first)}, {"first", first},          {"second", other(first)}};
    if (was_given_bob_) names.likely["bob"] = other(first);
  }
  if (was_given_ann_ && (!game.is_later || game.computer)) names.likely["ann"] = first;
  bool is_contradicted = false;
  std::map<std::string, Mark> by_symbol;
  for (const Mark mark : {Mark::x, Mark::o}) {
    const std::vector words = name_words_in(game.symbols[static_cast<std::size_t>(mark)]);
    if (words.empty() || words.size() > 2) continue;
    const auto prompted = names.sure.find(words[0]);
    is_contradicted = is_contradicted ||
                      (prompted != names.sure.end() && prompted->second != mark) ||
                      !by_symbol.emplace(words[0], mark).second;
    if (words[0] == "0") by_symbol.insert({{"o", mark}, {"player0", mark}});
  }
  // A program that asks for X's move and draws an O could mean either player by `X wins`.
  if (is_contradicted) return {.computer = game.computer};
  names.sure.merge(by_symbol);
  if (!names.sure.contains("x") && !names.sure.contains("o"))
    names.likely.insert({{"x", Mark::x}, {"o", Mark::o}});
  return names;
}

const std::vector<Claim>& Vocabulary::claims_at(const PlayedGame& game) const {
  const auto [known, is_new] =
      claims_.try_emplace({news_in(game.turn), {game.symbols, game.computer, game.is_later}});
  if (is_new) known->second = claims_in(known->first.first, names_in(game));
  return known->second;
}

bool Vocabulary::looks_as_in_play(const Turn& turn) const {
  return usual_turns_.contains(sorted(turn.words)) && usual_appearances_.contains(turn.appearance);
}

bool Vocabulary::has_a_new_appearance(const Turn& turn) const {
  // A page with more appearances than these changes with every move, and then a new one means
  // nothing.
  constexpr std::size_t most_appearances = 6;
  return usual_appearances_.size() <= most_appearances &&
         !usual_appearances_.contains(turn.appearance);
}

}  // namespace noughts::diagnosis
