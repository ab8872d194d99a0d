#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/game/result.hpp"

namespace noughts {

/// The program and the arguments of a command. Quotes and backslashes work as in a shell, but
/// nothing is expanded. Fails unless the program can be run.
Result<std::vector<std::string>> command_words(std::string_view command);

/// `python`, `node` or `ruby`, if `program` is one of those, with or without a version, as
/// `/usr/bin/python3.11` is. Otherwise empty.
std::string_view interpreter_family(const std::string& program);

inline bool is_interpreter(const std::string& program) {
  return !interpreter_family(program).empty();
}

/// The real path of the file that holds a command's own code: `bot.py` for `python3 bot.py`, or the
/// program itself if that is neither an interpreter nor one of the system's.
std::optional<std::filesystem::path> file_of_command(std::string_view command);

}  // namespace noughts
