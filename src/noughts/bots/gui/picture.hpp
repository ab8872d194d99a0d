#pragma once

#include <string_view>

#include "noughts/bots/gui/scene.hpp"

/// Pixels are square, with three bytes each, row by row.
namespace noughts::gui {

/// Its ground colour, where it has ink, and in what colours.
CellFeatures traits_of_pixels(std::string_view pixels);

/// Where it shows three by three plain fields, in fractions, the largest first. The outer ones need
/// no rim. A part of a larger grid does not count.
std::vector<Box> grids_in(std::string_view pixels);

}  // namespace noughts::gui
