#pragma once

#include "noughts/bots/console/key_forms.hpp"
#include "noughts/bots/console/prober.hpp"

/// Making out a program that goes wrong at its first reply, before it has shown a proper board.
namespace noughts::console {

/// Its last screen, if it exits with an error code on the first moves that its prompt asks for.
/// `keys` are those that the user gave, if any.
std::optional<Screen> exit_on_moves(Prober& prober, const Dialogue& start,
                                    const std::optional<KeyForm>& keys);

/// How to play a program that fills its board, or crashes, whichever first move it is given.
/// Nothing if it does neither in any of these forms.
std::optional<Dialogue> dialogue_if_broken(Prober& prober, Dialogue dialogue,
                                           const std::vector<RankedForm>& forms);

}  // namespace noughts::console
