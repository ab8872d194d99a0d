#pragma once

#include "noughts/bots/console/dialogue/fitting.hpp"

/// Making out a program that goes wrong at its first reply, before it has shown a proper board.
namespace noughts::console {

/// The board of a program that covers most of it with X and O after one move. Nothing if it does
/// not.
std::optional<Layout> layout_if_filled(const std::array<Probe, 9>& probes);

/// Whether there are enough marks in these lines for that.
bool may_be_filled(const Lines& lines);

/// Tells one crash from another by where it happened, whatever was typed.
std::string place_of_crash(const Screen& screen);

/// Whether a crash could have come from taking apart a move that was typed in the wrong form.
bool may_be_a_misreading(const Screen& screen);

}  // namespace noughts::console
