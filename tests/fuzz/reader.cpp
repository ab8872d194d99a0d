#include <array>
#include <tuple>

#include "fuzz.hpp"
#include "noughts/notation/any_game.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/read/games.hpp"
#include "noughts/notation/ultimate.hpp"

namespace noughts::fuzz {

// Whatever is read lies on the board, and reads the same once it is written plainly.
void try_input(std::string_view bytes) {
  static const std::array boards{*Geometry::make(4, 2, 3), *Geometry::make(1, 2, 2),
                                 *Geometry::make(8, 8, 5)};
  if (const std::string text = sometimes_lengthened(bytes); !text.empty()) {
    // Only the fuzzer's limits on time and memory judge these.
    std::ignore = read_prompt(text, {});
    std::ignore = read_games({.moves = text}, {Ultimate()});
  }
  // Every input is read as 3x3, and on one other board in turn.
  for (const Geometry& geometry : {Geometry(), boards[bytes.size() % boards.size()]}) {
    const ReadOptions options{.geometry = geometry};
    if (const Result<Reading> reading = read_position(bytes, options)) {
      const Marks marks = reading->marks;
      insist((marks.x & marks.o) == 0 && ((marks.x | marks.o) & ~geometry.all()) == 0);
      const Result<Reading> again = read_position(to_text(geometry, marks), options);
      insist(again && again->marks == marks);
    }
    if (const Result<BoardLog> asked = read_prompt(bytes, options))
      insist(asked->boards.size() == 1 && (asked->boards[0].x & asked->boards[0].o).none());
    for (const PastedGame& game :
         read_games({.moves = bytes}, options).value_or(std::vector<PastedGame>())) {
      for (const Cell cell : game.moves.value_or(MoveList{}).cells)
        insist(cell >= 0 && cell < game.board.size());
    }
  }
  if (const Result<BoardLog> log = read_last_board({bytes}, {Ultimate()})) {
    const WrittenMarks& marks = log->boards.back();
    const Result<BoardLog> again = read_last_board({to_text(Ultimate(), marks)}, {Ultimate()});
    insist(again && again->boards.back() == marks);
  }
  if (const Result<AnyGame> game = read_cell_list(bytes, AnyGame(Ultimate()))) {
    const Result<BoardLog> log = read_last_board({position_text(*game)}, {Ultimate()});
    insist(log && ultimate::check_marks(ultimate::marks_of(log->boards.back()), log->to_move));
  }
}

}  // namespace noughts::fuzz
