#include "noughts/bots/command_words.hpp"

#include <fmt/format.h>

#include "noughts/base/text.hpp"
#include "noughts/os/paths.hpp"
#include "noughts/os/places.hpp"

namespace noughts {
namespace {

Result<std::vector<std::string>> split_command(std::string_view command) {
  std::vector<std::string> words;
  bool in_word = false;
  char quote = 0;
  for (std::size_t at = 0; at < command.size(); ++at) {
    const char symbol = command[at];
    const bool blank = quote == 0 && (symbol == ' ' || symbol == '\t');
    if (!blank && !in_word) words.emplace_back();
    if (quote == 0 && !in_word && has("|&;<>", {&symbol, 1})) {
      return failure(fmt::format(
          "no shell runs the command, so '{}' has no meaning; write sh -c '...'", symbol));
    }
    in_word = !blank;
    const bool escapes = symbol == '\\' && at + 1 < command.size() &&
                         (quote == 0 || (quote == '"' && has("\"\\$`", command.substr(at + 1, 1))));
    if (escapes) {
      words.back() += command[++at];
    } else if (quote == 0 ? symbol == '\'' || symbol == '"' : symbol == quote) {
      quote = quote == 0 ? symbol : '\0';
    } else if (!blank) {
      words.back() += symbol;
    }
  }
  if (quote != 0) return failure(fmt::format("the command has a {} that is not closed", quote));
  if (words.empty())
    return failure("the command is empty; write something like 'exec:python3 bot.py'");
  return words;
}

}  // namespace

Result<std::vector<std::string>> command_words(std::string_view command) {
  // A command that is just the path of a file needs no quotes, even if the path has spaces.
  Result<std::vector<std::string>> words =
      is_file(command) ? std::vector{std::string(command)} : split_command(command);
  if (!words) return words;
  std::string& program = words->front();
  if (!find_program(program) && !has(program, "/") && is_file(program)) program.insert(0, "./");
  if (!find_program(program)) {
    return failure(fmt::format(
        "cannot run '{}': {}", program,
        is_file(program) ? "it is not executable; put its interpreter first, or chmod +x it"
                         : "there is no such program"));
  }
  return words;
}

std::string_view interpreter_family(const std::string& program) {
  const std::string name = std::filesystem::path(program).filename();
  for (const std::string_view family : {"python", "node", "ruby"}) {
    if (name.starts_with(family) && consists_of(name.substr(family.size()), "0123456789."))
      return family;
  }
  return {};
}

std::optional<std::filesystem::path> file_of_command(std::string_view command) {
  const std::vector words = command_words(command).value_or(std::vector<std::string>{});
  for (const std::string& word : words) {
    const bool is_program = &word == words.data();
    if (is_program && (!has(word, "/") || is_interpreter(word))) continue;
    // A word may name its file without the extension, as in `java Main` and `python3 -m bot`.
    for (const char* ending : {"", ".class", ".py"}) {
      std::filesystem::path path = real_path(word + ending);
      if (is_file(path) && !(is_program && is_in_system(path))) return path;
    }
  }
  return std::nullopt;
}

}  // namespace noughts
