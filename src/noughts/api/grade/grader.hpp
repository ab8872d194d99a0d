#pragma once

#include <functional>
#include <map>
#include <span>
#include <string>
#include <unordered_map>

#include "noughts/api/grade.hpp"
#include "noughts/api/grade/answer_numbering.hpp"
#include "noughts/api/grade/move_judge.hpp"
#include "noughts/api/grade/stated_numbering.hpp"
#include "noughts/notation/table/layout.hpp"

namespace noughts::api {

/// Turns a table's rows into graded moves. For the row `X...O...X,2` it reads the board, works out
/// that O is to move, takes the 2 for a cell with AnswerNumbering, and has a MoveJudge grade that
/// as a blunder. A row with a list of moves gives a graded move for each.
class Grader {
 public:
  using Sink = std::function<void(GradedMove&)>;

  /// Settles the numbering of cells from `sample`, or throws a Failure. The request and the layout
  /// must outlive it.
  Grader(const GradeRequest& request, const table::Layout& layout,
         std::span<const table::Row> sample, std::stop_token stop);

  /// Gives `sink` each move of the row, or one GradedMove that says why there is none. The caller
  /// fills in `line` and `fields`.
  void grade(const table::Row& row, const Sink& sink);

  /// The notes on how the table was read. It throws a Failure if the rows after the sample put its
  /// numbering in doubt.
  [[nodiscard]] std::vector<Guess> finish() const;

 private:
  struct RowSetup {
    Result<Setup> setup;
    /// Whether X was taken to be to move only because nothing said whose turn it was.
    bool is_turn_assumed = false;
  };

  /// The row's board, read once for each distinct text. It is empty if the table has no boards.
  const Result<BoardLog>& board_in(const table::Row& row);
  [[nodiscard]] Result<WrittenMoves> moves_in(const table::Row& row,
                                              const Geometry& geometry) const;
  /// Who began the row's game, if the row or the request says.
  [[nodiscard]] std::optional<Mark> first_in(const table::Row& row) const;
  /// The judge for the row's size of board. Only records have sizes of their own.
  Result<MoveJudge*> judge_for(const table::Row& row);

  /// Decides whose turn it is on the row's board. `to_move` is what the board's own text says.
  [[nodiscard]] RowSetup set_up_row(const table::Row& row, const Geometry& geometry, Marks marks,
                                    std::optional<Mark> to_move) const;
  /// For a table without boards: the position after the row's list of moves, or after the earlier
  /// rows of its game.
  Result<Setup> position_after_moves(const table::Row& row, const Geometry& geometry);
  /// The position after the earlier rows of this row's game. A new game begins if its id changes.
  Setup game_before(const table::Row& row);

  /// The numbering that the row's board or prompt gives for names of this form. It is not known if
  /// there is none, or if the request overrules it.
  Numbering own_numbering(const table::Row& row, const Numbering& on_board, CellName::Form form);
  [[nodiscard]] std::optional<Cell> cell_in(const Mention& mention, const Geometry& geometry,
                                            const Numbering& shown) const;
  /// Whether the mentions all mean one cell. If that is on the board, it becomes the move's `cell`.
  bool find_sole_cell(const table::Row& row, const std::vector<Mention>& mentions,
                      const Numbering& on_board, GradedMove& move);

  Result<void> grade_answer(const table::Row& row, MoveJudge& judge, GradedMove& move);
  Result<void> grade_game(const table::Row& row, MoveJudge& judge, GradedMove& move,
                          const Sink& sink);
  /// Grades a move that was assumed to be X's again as O's, for the note on that assumption.
  void compare_sides(MoveJudge& judge, const GradedMove& move);

  // These gather the evidence of how the table numbers cells, and of which side begins.
  void count_sample(const table::Row& row);
  void count_moves(const WrittenMoves& moves);
  void count_answer(const table::Row& row, const BoardLog& log,
                    const std::vector<Mention>& mentions);

  const GradeRequest& request_;
  const table::Layout& layout_;
  ReadSettings settings_;
  std::stop_token stop_;
  AnswerNumbering numbering_;
  StatedNumbering stated_;
  /// Where each row is one move: the id of the current game, and its position so far.
  std::optional<std::string> game_;
  Setup game_so_far_;
  std::map<std::string, MoveJudge, std::less<>> judges_;
  /// The boards that have been read, by their text, and roughly how much memory they take.
  std::unordered_map<std::string, Result<BoardLog>> boards_;
  std::size_t board_bytes_ = 0;
  std::string key_;
  ReaderGuesses board_guesses_;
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
