#pragma once

#include "noughts/bots/console/key_forms.hpp"
#include "noughts/bots/console/key_prober.hpp"

/// Handles a program that goes wrong at its first reply, and so never shows a board to learn from.
/// The danger is to blame it when we have only typed a move in the wrong form.
namespace noughts::console {

/// If the program exits with an error code when given the moves that its prompt asks for, returns
/// that last screen. `keys` are those that the user gave, if any.
std::optional<Screen> exit_on_moves(KeyProber& prober, const Dialogue& start,
                                    const std::optional<KeyForm>& keys);

/// If the program fills its board or crashes whichever first move it is given, returns a dialogue
/// that leads the check to that fault. Returns nothing if it does neither for any of `forms`.
std::optional<Dialogue> dialogue_if_broken(KeyProber& prober, Dialogue dialogue,
                                           const std::vector<RankedForm>& forms);

}  // namespace noughts::console
