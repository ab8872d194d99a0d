#pragma once

#include "noughts/bots/function/function_bot.hpp"
#include "noughts/bots/source/language.hpp"

namespace noughts {

/// A function that is called as `f(cells, moves)`, or an expression, and gives a cell or a row and
/// a column. Nothing is guessed, since every puzzle that shows a convention is for a W,H,K board.
Bot ultimate_function_bot(const Source& source, const BotOptions& options,
                          const LoaderStarter& start_loader);

}  // namespace noughts
