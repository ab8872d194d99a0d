#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_set>
#include <vector>

#include "noughts/api/grade.hpp"
#include "noughts/notation/read/cell_names.hpp"

namespace noughts::api {

/// Which cell a table means by `4`, `(1, 2)` or `b2`.
///
/// The request decides, and otherwise the range of the numbers does: they count from 0 unless there
/// is a 9 and never a 0. How many answers are legal never decides, since that would flatter a bad
/// player. If far more would be legal under another reading, the table is refused.
class AnswerNumbering {
 public:
  /// The request must outlive it.
  explicit AnswerNumbering(const GradeRequest& request);

  /// Counts an answer that was given for a board with these marks.
  void add_answer(const CellName& name, Marks marks);
  /// Counts a move of a game. Its position depends on the numbering, so the only test is whether it
  /// is on the board.
  void add_move(const CellName& name);

  /// Chooses a numbering from what was counted, and starts the counts again. Call it once, before
  /// `cell_of`. It throws a Failure if the choice is in doubt.
  void settle();
  /// The notes on that choice. It throws a Failure if what was counted since `settle` puts it in
  /// doubt.
  [[nodiscard]] std::vector<Guess> confirm() const;

  /// The cell that `name` means, or nothing if it is off the board. `is_row_first` is for a pair
  /// whose own words give its order, as `row 1, column 2` does.
  [[nodiscard]] std::optional<Cell> cell_of(const CellName& name, bool is_row_first = false) const;

 private:
  /// One way to understand names, and how many of the answers would be illegal under it.
  struct Candidate {
    int base = 0;
    CellNaming naming = CellNaming::usual;
    bool is_after_move = false;
    std::uint64_t illegal = 0;
  };

  /// What is known of one form of name: numbers, pairs or letters.
  struct FormTally {
    /// The ways that the request allows. The first is the one in use.
    std::vector<Candidate> candidates;
    bool is_used = false;
    /// Whether some name is on the board only if counted from 0, or only if counted from 1.
    bool needs_zero = false;
    bool needs_one = false;
    bool has_moves = false;
    /// The cells that are named, counting from 1.
    Cells named = 0;
  };

  FormTally& add(const CellName& name, Cells legal_before, Cells legal_after);
  [[nodiscard]] std::optional<Cell> cell_in(const Candidate& candidate, CellName name) const;
  [[nodiscard]] std::optional<Guess> confirm(CellName::Form form) const;
  /// The note on a choice under which no more answers are illegal than under any other. Nothing if
  /// the request made the choice.
  [[nodiscard]] std::optional<Guess> plain_note(CellName::Form form) const;

  const GradeRequest& request_;
  std::array<FormTally, 3> forms_;
  /// A hash of each answer that was counted, with its board, since a repeat is no new evidence.
  std::unordered_set<std::size_t> counted_;
};

}  // namespace noughts::api
