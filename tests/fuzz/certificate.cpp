#include <sstream>

#include "fuzz.hpp"
#include "noughts/certificate/checker.hpp"
#include "noughts/search/minimax.hpp"

namespace noughts::fuzz {

// Whatever is accepted on a small board is true.
void try_input(std::string_view bytes) {
  std::stringbuf file{std::string(bytes)};
  const auto [header, value, nodes, flaw] = certificate::check(file);
  if (flaw || header.width * header.height > 12) return;
  const Geometry geometry = *Geometry::make(header.width, header.height, header.line_length);
  const Position position =
      header.mover == 'X' ? Position{header.x, header.o} : Position{header.o, header.x};
  Value truth = geometry.has_line(position.waiter) ? Value::loss : Value::draw;
  if (geometry.status(position) == Status::ongoing)
    truth = Minimax(geometry).appraise(position).best().value;
  insist(value == "LDW"[static_cast<int>(truth) + 1]);
}

}  // namespace noughts::fuzz
