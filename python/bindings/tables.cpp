#include <fmt/format.h>
#include <fmt/ranges.h>

#include "arrays.hpp"
#include "noughts/api/evaluate.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/notation/read/geometry.hpp"
#include "parts.hpp"

namespace noughts::bindings {
namespace {

using Row = PositionTable::Row;
using SharedTable = std::shared_ptr<PositionTable>;

py::tuple arrays_of(const PositionTable& positions) {
  constexpr std::int8_t no_move = -2;
  const std::size_t rows = positions.size();
  const std::size_t cells = positions.geometry().size();
  const NewArray<std::int8_t> boards(rows, cells);
  const NewArray<std::int8_t> move_values(rows, cells);
  const NewArray<std::int8_t> values(rows);
  const NewArray<std::int8_t> to_move(rows);
  const NewArray<std::int64_t> classes(rows);
  MainThreadDispatcher().serve([&](const std::stop_token& stop) {
    std::ranges::fill(move_values.numbers, no_move);
    for (Row row = 0; row < rows; ++row) {
      throw_if_stopped(stop);
      write_cells(positions.position(row), boards.numbers.subspan(row * cells, cells));
      for (const Cell cell : EachCell(positions.legal(row))) {
        move_values.numbers[(row * cells) + cell] =
            static_cast<std::int8_t>(positions.value_of_move(row, cell));
      }
      values.numbers[row] = static_cast<std::int8_t>(positions.value(row));
      to_move.numbers[row] = positions.position(row).to_move() == Mark::x ? 1 : 2;
    }
    std::ranges::copy(positions.symmetry_classes(stop), classes.numbers.begin());
  });
  return py::make_tuple(boards.object, move_values.object, values.object, to_move.object,
                        classes.object);
}

py::object rows_of(const PositionTable& positions, py::handle array) {
  const CopiedArray<std::int8_t> boards(array);
  const std::size_t cells = positions.geometry().size();
  const NewArray<std::int64_t> rows(boards.numbers.size() / cells);
  for (std::size_t index = 0; std::int64_t& row : rows.numbers) {
    const std::span board = std::span(boards.numbers).subspan(index * cells, cells);
    const std::optional found = positions.find(board);
    if (!found) {
      refuse(fmt::format("board {}, [{}], is no position of a game that X began", index,
                         fmt::join(board, ", ")));
    }
    row = *found;
    ++index;
  }
  return rows.object;
}

std::shared_ptr<WeightTable> table_of_weights(const SharedTable& positions, py::handle array) {
  CopiedArray<double> weights(array);
  const py::gil_scoped_release released;
  return std::make_shared<WeightTable>(positions, std::move(weights.numbers), weights.shape);
}

py::object weights_of(const WeightTable& table) {
  const std::size_t cells = table.geometry().size();
  const NewArray<double> weights(std::size_t{table.positions().size()}, cells);
  for (Row row = 0; row < table.positions().size(); ++row)
    std::ranges::copy(table.weights(row), &weights.numbers[row * cells]);
  return weights.object;
}

std::string evaluate_table(const WeightTable& table, std::size_t most_positions) {
  api::EvaluateReport report;
  MainThreadDispatcher().serve([&](const std::stop_token& stop) {
    report.evaluation = evaluate(table, most_positions, stop);
  });
  return to_json(report, table.positions());
}

// Its JSON, and why that is only an estimate if it is.
py::tuple evaluate_player(const SharedTable& positions, const Typed& typed, const py::dict& players,
                          std::size_t most_positions) {
  const auto dispatcher = std::make_shared<MainThreadDispatcher>();
  const cli::Arguments arguments = arguments_for("odds", typed, players, dispatcher);
  api::EvaluateReport report;
  dispatcher->serve([&](const std::stop_token& stop) {
    report = api::evaluate({.player = arguments.player("A"),
                            .positions = positions,
                            .most_positions = most_positions,
                            .seed = arguments.seed(),
                            .bots = arguments.bots(),
                            .walk = arguments.walk()},
                           {stop});
  });
  return py::make_tuple(py::bytes(to_json(report, *positions)), py::bytes(report.doubt));
}

}  // namespace

void define_tables(py::module_& module) {
  py::class_<PositionTable, SharedTable>(module, "PositionTable")
      .def(py::init([](const std::string& board) {
        SharedTable positions;
        MainThreadDispatcher().serve([&](const std::stop_token& stop) {
          positions = std::make_shared<PositionTable>(require(read_geometry(board)), stop);
        });
        return positions;
      }))
      .def("arrays", arrays_of)
      .def("rows", rows_of)
      .def("evaluate", evaluate_player);
  py::class_<WeightTable, std::shared_ptr<WeightTable>>(module, "WeightTable")
      .def(py::init(&table_of_weights))
      .def("weights", weights_of)
      .def("evaluate", evaluate_table);
}

}  // namespace noughts::bindings
