#pragma once

#include <cstdint>
#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace noughts {

/// Why something could not be done. The texts may quote outside text verbatim, so pass them
/// through `printable`, of base/printable.hpp, on their way to a terminal.
struct Error {
  enum class Cause : std::uint8_t {
    /// What was asked for, or the text that was given.
    input,
    /// A player gave no legal move.
    player,
    /// A file, the network or the machine.
    system,
    /// A stop token.
    interruption
  };

  /// What the caller could change. A front end says it in the terms of its own options.
  enum class Remedy : std::uint8_t {
    none,
    /// Name another board. `detail` is its name, such as `4,4,4`, where that is known.
    board,
    /// Say what cells count from.
    base,
    /// Say who moved first.
    first,
    /// Allow a bot more time.
    time,
    /// Allow more positions, or sample by a match.
    max_positions,
    /// Sample by a match.
    sample,
    /// Search longer, by solving the position.
    solve,
    /// Resume the record, name another file, or force the writing over this one.
    resume,
    /// Pin the calling convention, or write the call as an expression.
    convention,
    convention_or_time,
    /// Write the call as an expression.
    expression,
    /// Name the function to look for.
    function,
    /// Have the bot play whole games.
    whole_games,
    whole_games_or_time,
    /// Allow a whole program's check more time.
    budget,
    /// Give the menu answers, keys or marks of a console program (`dialogue`), or only the answers.
    dialogue,
    answers,
    /// Do without the sandbox.
    no_sandbox,
    /// Give the selector of a page's cells, or what to click before its game starts.
    cells,
    clicks,
    /// Let a page use the network.
    network,
    /// Name a browser.
    browser,
    /// Name the player whose replies are missing from the moves.
    against,
    /// Give the text as moves.
    moves,
    /// Say that X moved first.
    first_x,
    /// Choose the seed.
    seed,
    /// Name a table's columns.
    columns,
    /// Name another file, or force the writing over this one.
    force,
    /// The same for a file that would be added to, and for a folder that would be written in.
    force_append,
    force_folder,
    /// Name another record, or force a new start in place of resuming this one.
    force_new_start,
    /// Name another output, since nothing forces this one.
    other_output,
    /// Name the column of the answers.
    answer_column,
    /// Say whose move each row of a table is. With `turn` the reader assumed an answer, and with
    /// `turn_column` it could not.
    turn,
    turn_column,
    /// Say what cells count from, or how else they are named, where a table leaves it in doubt.
    either_base,
    naming,
    /// Say whether a table's boards are from before their moves or after.
    after_move
  };

  /// One sentence for a person.
  std::string message;
  Cause cause = Cause::input;
  Remedy remedy = Remedy::none;
  /// If a bot is the cause: the last of what it printed, on stdout and on stderr.
  std::string said = {};
  std::string error_output = {};
  /// The last words of the message, where a front end may need them alone: the board to use, or
  /// what an illegal cell is, such as `taken`.
  std::string detail = {};
};

template <typename Value>
using Result = tl::expected<Value, Error>;

inline tl::unexpected<Error> failure(std::string message) {
  return tl::unexpected(Error{std::move(message)});
}

inline tl::unexpected<Error> failure(std::string message, Error::Remedy remedy) {
  return tl::unexpected(Error{.message = std::move(message), .remedy = remedy});
}

}  // namespace noughts
