#pragma once

#include <optional>
#include <string>
#include <string_view>

/// Reads what a program printed as it failed, to tell a bug of its own from something that this
/// machine lacks. The phrases are those of the languages' own runtimes.
namespace noughts {

/// On a terminal, Ruby and Python 3.13 colour the parts of an error. The functions below need the
/// text without those codes.
std::string without_colours(std::string_view output);

/// Whether the output has a stack trace or the like. An exit code alone does not show a crash:
/// `void main` leaves any code, and some programs end a normal game with 1.
bool shows_an_uncaught_error(std::string_view output);

/// If a script failed because it is in a dialect that noughts does not run, such as Python 2 or
/// JSX, the words that say so to the user.
std::optional<std::string> other_dialect(std::string_view source, std::string_view output);

/// Whether the program failed for want of a module, a file or a display, which is not its fault.
bool lacks_something(std::string_view output);

}  // namespace noughts
