#include "cli/render/advice.hpp"

#include <utility>

namespace noughts::cli {

std::string advised(const std::string& words, Error::Remedy remedy) {
  using enum Error::Remedy;
  switch (remedy) {
    case board:
      return words + " (--board sets another size)";
    case base:
      return words + " (--base 1 counts from 1)";
    case first:
      return words + " (--first O if it was O)";
    case time:
      return words + "; if it is only slow, raise --move-time or --start-time";
    case max_positions:
      return words + "; sample with 'noughts match', or raise --max-positions";
    case sample:
      return words + "; sample with 'noughts match'";
    case solve:
      return words + "; 'noughts solve' searches longer, for the value and one best move";
    case resume:
      return words +
             "; add --resume to continue it, name another file, or add --force to replace it";
    case force:
      return words + "; name another file, or add --force to replace it";
    case force_append:
      return words + "; name another file, or add --force to append to it";
    case force_folder:
      return words + "; name a new folder, or add --force to write in this one";
    case force_new_start:
      return words + "; to replace it and start again, give --force in place of --resume";
    case other_output:
      return words + "; give the output a name of its own, as --force does not allow this";
    case convention:
      return words +
             "; pin the call with --convention, or write it as an expression, such as "
             "'FILE:NAME(Board(cells), mark)'";
    case convention_or_time:
      return words + "; pin the call with --convention, or if it is only slow, raise --move-time";
    case expression:
      return words +
             "; write the call as 'FILE:NAME(...)', from the names board, cells, state, position, "
             "free, depth, mark, opponent and player";
    case function:
      return words + "; add --function NAME to look for a function in it";
    case whole_games:
      return words + "; for a bot that keeps state during a game, add --whole-games";
    case whole_games_or_time:
      return words + "; add --whole-games if it keeps state, or raise --move-time if it is slow";
    case budget:
      return words + "; raise --budget";
    case dialogue:
      return words +
             "; if that is where it asks for a move, name its nine cells with --keys, and its "
             "marks with --marks, "
             "and if not, give the lines that start a game with --answers";
    case answers:
      return words + "; give the lines that start a game against the computer with --answers";
    case no_sandbox:
      return words + ", or add --no-sandbox to run it with all your rights";
    case cells:
      return words +
             "; name a page's nine cells with --cells, or what to click first with --answers";
    case clicks:
      return words + "; name what to click for a game against the computer with --answers";
    case network:
      return words + "; add --allow-network to let it in";
    case browser:
      return words + "; --browser names another";
    case against:
      return words + "; for your own moves against a bot, add --against PLAYER";
    case moves:
      return words + "; if these are moves, give them with --moves";
    case first_x:
      return words + " (with --first X this board is impossible)";
    case seed:
      return words + " (--seed chooses another)";
    case columns:
      return words + "; name them with --position and --answer, or with --moves";
    case answer_column:
      return words + "; name the column to grade with --answer";
    case turn:
      return words + " (--turn O if every row is O's move, or --first O if O began)";
    case turn_column:
      return words + "; name a column that says so with --turn";
    case either_base:
      return words + "; say which with --base 0 or --base 1";
    case naming:
      return words + "; say which with --naming usual, keypad, column-first, chess or row-letters";
    case after_move:
      return words + "; say which with --before or --after";
    case none:
      break;
  }
  return words;
}

std::string advised(const Error& error) {
  if (error.remedy != Error::Remedy::board || error.detail.empty())
    return advised(error.message, error.remedy);
  // "use 4,4,4" becomes "use --board 4,4,4".
  return std::string(error.message).insert(error.message.rfind(error.detail), "--board ");
}

void add_advice(Error& error) {
  error.message = advised(error);
  error.remedy = Error::Remedy::none;
}

void add_advice(std::vector<api::Guess>& guesses) {
  for (api::Guess& guess : guesses)
    guess.text = advised(guess.text, std::exchange(guess.remedy, {}));
}

}  // namespace noughts::cli
