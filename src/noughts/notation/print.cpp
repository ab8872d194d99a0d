#include "noughts/notation/print.hpp"

#include <fmt/format.h>

#include <array>

namespace noughts {

std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 4> names{"ongoing", "x_won", "o_won", "draw"};
  return names[static_cast<std::size_t>(status)];
}

std::string to_text(const Geometry& geometry) {
  return fmt::format("{},{},{}", geometry.width(), geometry.height(), geometry.line_length());
}

std::string to_text(const Geometry& geometry, Position position) {
  return to_text(geometry, Setup{position}.marks());
}

std::string to_text(const Geometry& geometry, Marks marks) {
  std::string text(geometry.size(), '.');
  for (const Mark mark : {Mark::x, Mark::o}) {
    for (const Cell cell : EachCell(marks.of(mark))) text[cell] = letter(mark);
  }
  return text;
}

}  // namespace noughts
