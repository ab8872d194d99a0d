#include "noughts/bots/gui/picture.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace noughts::gui {
namespace {

using Colour = std::array<int, 3>;

// A thin line that was shrunk is faint.
constexpr int least_contrast = 14;

int contrast(const Colour& one, const Colour& another) {
  return std::max({std::abs(one[0] - another[0]), std::abs(one[1] - another[1]),
                   std::abs(one[2] - another[2])});
}

class Picture {
 public:
  explicit Picture(std::string_view pixels)
      : pixels_(pixels),
        side_(static_cast<int>(std::sqrt(static_cast<double>(pixels.size()) / 3))) {}

  [[nodiscard]] int side() const { return side_; }
  [[nodiscard]] bool holds(int x, int y) const {
    return x >= 0 && y >= 0 && x < side_ && y < side_;
  }
  [[nodiscard]] Colour at(int x, int y) const {
    const std::string_view bytes = pixels_.substr(static_cast<std::size_t>((y * side_) + x) * 3);
    return {static_cast<unsigned char>(bytes[0]), static_cast<unsigned char>(bytes[1]),
            static_cast<unsigned char>(bytes[2])};
  }

 private:
  std::string_view pixels_;
  int side_;
};

// A cross fills the corners, and a ring the middles of the sides, but neither fills most of both.
Colour ground_of(const Picture& picture) {
  std::vector<Colour> rim;
  const int last = picture.side() - 1;
  for (int step = 0; step < last; ++step) {
    rim.insert(rim.end(), {picture.at(step, 0), picture.at(last, step),
                           picture.at(last - step, last), picture.at(0, last - step)});
  }
  return *std::ranges::max_element(
      rim, {}, [&](const Colour& colour) { return std::ranges::count(rim, colour); });
}

struct Patch {
  int left;
  int top;
  int right;
  int bottom;
  int area = 0;
  Colour colour = {};

  [[nodiscard]] int width() const { return right - left + 1; }
  [[nodiscard]] int height() const { return bottom - top + 1; }
};

std::vector<Patch> patches_of(const Picture& picture) {
  const int side = picture.side();
  std::vector<bool> is_seen(static_cast<std::size_t>(side) * side);
  std::vector<Patch> patches;
  for (int first = 0; first < side * side; ++first) {
    if (is_seen[first]) continue;
    Patch patch{side, side, 0, 0, 0, picture.at(first % side, first / side)};
    is_seen[first] = true;
    for (std::vector open{first}; !open.empty(); ++patch.area) {
      const int x = open.back() % side;
      const int y = open.back() / side;
      open.pop_back();
      patch = {std::min(patch.left, x),
               std::min(patch.top, y),
               std::max(patch.right, x),
               std::max(patch.bottom, y),
               patch.area,
               patch.colour};
      for (const auto& [u, v] : {std::pair{x - 1, y}, {x + 1, y}, {x, y - 1}, {x, y + 1}}) {
        if (!picture.holds(u, v) || is_seen[(v * side) + u] ||
            contrast(picture.at(u, v), patch.colour) >= least_contrast) {
          continue;
        }
        is_seen[(v * side) + u] = true;
        open.push_back((v * side) + u);
      }
    }
    if (std::min(patch.width(), patch.height()) >= side / 12) patches.push_back(patch);
  }
  return patches;
}

// How thick the line is that begins at this point. Nothing if no field of the patch's colour
// follows.
std::optional<int> line_from(const Picture& picture, const Patch& patch, std::pair<int, int> point,
                             std::pair<int, int> way) {
  for (int thickness = 1; thickness < patch.width() / 2; ++thickness) {
    const int x = point.first + (way.first * thickness);
    const int y = point.second + (way.second * thickness);
    if (picture.holds(x, y) && contrast(picture.at(x, y), patch.colour) < least_contrast)
      return thickness;
  }
  return std::nullopt;
}

std::optional<Box> grid_around(const Picture& picture, const Patch& patch) {
  const int x = (patch.left + patch.right) / 2;
  const int y = (patch.top + patch.bottom) / 2;
  const std::array lines{line_from(picture, patch, {patch.left - 1, y}, {-1, 0}),
                         line_from(picture, patch, {patch.right + 1, y}, {1, 0}),
                         line_from(picture, patch, {x, patch.top - 1}, {0, -1}),
                         line_from(picture, patch, {x, patch.bottom + 1}, {0, 1})};
  // It may hold a mark, but must be more than the inside of a ring.
  const bool is_square =
      contrast(picture.at(patch.left + 2, patch.top + 2), patch.colour) < least_contrast;
  if (!is_square || std::ranges::count(lines, std::optional<int>()) > 0) return std::nullopt;
  const double side = picture.side();
  const double across = patch.width() + ((lines[0].value_or(0) + lines[1].value_or(0)) / 2.0);
  const double down = patch.height() + ((lines[2].value_or(0) + lines[3].value_or(0)) / 2.0);
  const Box grid{(patch.left + (patch.width() / 2.0) - (1.5 * across)) / side,
                 (patch.top + (patch.height() / 2.0) - (1.5 * down)) / side, 3 * across / side,
                 3 * down / side};
  const bool fits = std::min(grid.x, grid.y) > -0.06 &&
                    std::max(grid.x + grid.width, grid.y + grid.height) < 1.06;
  return fits ? std::optional(grid) : std::nullopt;
}

}  // namespace

CellFeatures traits_of_pixels(std::string_view pixels) {
  const Picture picture(pixels);
  if (picture.side() < 2) return {};
  const Colour ground = ground_of(picture);
  const auto name = [](const Colour& colour) {
    return fmt::format("{}{}{}", colour[0] / 52, colour[1] / 52, colour[2] / 52);
  };
  CellFeatures look{"ground " + name(ground)};
  Colour strongest = ground;
  for (int place = 0; place < picture.side() * picture.side(); ++place) {
    const Colour colour = picture.at(place % picture.side(), place / picture.side());
    if (contrast(colour, ground) > contrast(strongest, ground)) strongest = colour;
  }
  const int most = contrast(strongest, ground);
  if (most < least_contrast) return look;
  // The hue of ink stays when it is thinned, and tells marks of one shape apart. The steps overlap,
  // so that noise changes few of them.
  for (const int channel : {0, 1, 2}) {
    const double share = static_cast<double>(strongest[channel] - ground[channel]) / most;
    for (const double shift : {0.1, 0.35, 0.6, 0.85})
      look.insert(fmt::format("hue {} {} {}", channel, shift, std::floor((2 * share) + shift)));
  }
  for (int place = 0; place < picture.side() * picture.side(); ++place) {
    const Colour colour = picture.at(place % picture.side(), place / picture.side());
    if (contrast(colour, ground) >= std::max(least_contrast, most / 4))
      look.insert(fmt::format("ink {}", place));
  }
  return look;
}

std::vector<Box> grids_in(std::string_view pixels) {
  const Picture picture(pixels);
  std::vector<Box> grids;
  for (const Patch& patch : patches_of(picture)) {
    if (const std::optional grid = grid_around(picture, patch)) grids.push_back(*grid);
  }
  std::ranges::sort(grids, std::greater(), &Box::width);
  return grids;
}

}  // namespace noughts::gui
