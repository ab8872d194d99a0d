#pragma once

#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <unordered_map>

#include "noughts/api/grade.hpp"
#include "noughts/api/grade/answer_numbering.hpp"
#include "noughts/api/grade/stated_numbering.hpp"
#include "noughts/notation/table/layout.hpp"
#include "noughts/search/analyser.hpp"

namespace noughts::api {

/// Turns a table's rows into graded moves.
class Grader {
 public:
  using Sink = std::function<void(GradedMove&)>;

  /// Settles the numbering of cells from `sample`, or throws a Failure. The request and the layout
  /// must outlive it.
  Grader(const GradeRequest& request, const table::Layout& layout,
         std::span<const table::Row> sample, std::stop_token stop);

  /// Gives `sink` at least one, without its line and fields.
  void grade(const table::Row& row, const Sink& sink);

  /// The notes on how the table was read. It throws a Failure if the rows after the sample put its
  /// numbering in doubt.
  [[nodiscard]] std::vector<Guess> finish() const;

 private:
  /// What is kept for each size of board.
  struct Judge {
    Geometry geometry;
    Analyser analyser;
    std::unordered_map<Position, Result<Cells>> best = {};
  };

  const Result<BoardLog>& board_in(const table::Row& row);
  Result<WrittenMoves> moves_in(const table::Row& row, const Geometry& geometry);
  Result<Judge*> judge_for(const table::Row& row);
  Result<Setup> set_up_row(const table::Row& row, const Geometry& geometry, Marks marks,
                           std::optional<Mark> to_move);
  Result<void> grade_answer(const table::Row& row, Judge& judge, GradedMove& move);
  Result<void> grade_game(const table::Row& row, Judge& judge, GradedMove& move, const Sink& sink);
  Result<Setup> after_moves(const table::Row& row, const Geometry& geometry);
  [[nodiscard]] std::optional<Cell> cell_in(const Mention& mention, const Geometry& geometry,
                                            const Numbering& shown) const;
  /// How the row itself names cells in this form. Not known unless it does and may decide.
  Numbering shown_for(const table::Row& row, const Numbering& on_board, CellName::Form form);
  [[nodiscard]] std::optional<Mark> first_in(const table::Row& row) const;
  /// Whether the mentions all mean one cell, which the move is given if it is on the board.
  bool find_sole_cell(const table::Row& row, const std::vector<Mention>& mentions,
                      const Numbering& on_board, GradedMove& move);
  Setup game_before(const table::Row& row);
  void compare_sides(Judge& judge, const GradedMove& move);
  void count_sample(const table::Row& row);
  void count_answer(const table::Row& row, const BoardLog& log,
                    const std::vector<Mention>& mentions);

  const GradeRequest& request_;
  const table::Layout& layout_;
  std::stop_token stop_;
  AnswerNumbering numbering_;
  StatedNumbering stated_;
  /// Where a row is one move: its game, and how that stands.
  std::optional<std::string> game_;
  Setup game_so_far_;
  std::map<std::string, Judge, std::less<>> judges_;
  std::unordered_map<std::string, Result<BoardLog>> boards_;
  std::size_t board_bytes_ = 0;
  std::string key_;
  std::vector<std::string> reading_guesses_;
  /// How many unfinished boards have more of X's marks, and how many more of O's.
  std::uint64_t x_leads_ = 0;
  std::uint64_t o_leads_ = 0;
  /// How many boards were taken to be X's turn because nothing said whose it was.
  std::uint64_t turns_assumed_ = 0;
  /// How many of the answers there are blunders, and how many would be if they were O's. Only the
  /// note uses these, and only on 3x3, where judging twice costs nothing.
  std::uint64_t blunders_for_x_ = 0;
  std::uint64_t blunders_for_o_ = 0;
};

}  // namespace noughts::api
