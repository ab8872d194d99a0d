#pragma once

#include "noughts/bots/function/function_bot.hpp"

namespace noughts {

/// A bot for ultimate tic-tac-toe. A function is called as `f(cells, moves)`, and it or an
/// expression gives a cell, or a row and a column. No convention is searched for, since the test
/// positions exist only for plain boards.
Bot ultimate_function_bot(const Source& source, const BotOptions& options,
                          const LoaderStarter& start_loader);

}  // namespace noughts
