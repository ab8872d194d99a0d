#pragma once

#include <string_view>

#include "noughts/bots/gui/scene.hpp"

/// Reads pictures of canvases, which have no elements to inspect. The agent shrinks each picture to
/// a square, and sends its red, green and blue bytes row by row.
namespace noughts::gui {

/// The features of a picture of one cell: its background colour, the pixels that have ink, and the
/// hue of that ink.
CellFeatures features_of_pixels(std::string_view pixels);

/// The areas in which a picture shows a grid of three by three plain fields, in fractions of the
/// picture and the largest first. The grid needs no frame. A larger grid gives several areas of one
/// size.
std::vector<Box> grids_in(std::string_view pixels);

}  // namespace noughts::gui
