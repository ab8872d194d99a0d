#include "noughts/bots/bots.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "noughts/bots/function_bot.hpp"
#include "noughts/bots/program_bots.hpp"
#include "noughts/notation/text.hpp"

namespace noughts {
namespace {

bool is_file(std::string_view path) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(path, ignored);
}

// Quotes and backslashes work as in a shell, but nothing is expanded.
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

Result<Bot> find_program(const Protocol& protocol, std::string_view command,
                         const BotOptions& options) {
  // A path alone needs no quotes, whatever it holds.
  Result<std::vector<std::string>> words =
      is_file(command) ? std::vector{std::string(command)} : split_command(command);
  if (!words) return tl::unexpected(words.error());
  std::string& program = words->front();
  if (!can_run(program) && !has(program, "/") && is_file(program)) program.insert(0, "./");
  if (!can_run(program)) {
    return failure(fmt::format(
        "cannot run '{}': {}", program,
        is_file(program) ? "it is not executable; put its interpreter first, or chmod +x it"
                         : "there is no such program"));
  }
  return Bot{.make_player = [=, words = *words] { return protocol.make_player(words, options); },
             .plays_whole_games = protocol.plays_whole_games};
}

const Protocol* protocol_of(std::string_view name) {
  const auto found = std::ranges::find_if(
      protocols(), [&](const Protocol& each) { return name.starts_with(each.prefix); });
  return found == protocols().end() ? nullptr : &*found;
}

// A path and an expression may both hold colons, so the part before one must look like a source
// file, and had better exist.
std::optional<std::string_view> file_in(std::string_view name) {
  std::optional<std::string_view> first;
  for (std::size_t end = 0; end <= name.size(); ++end) {
    const std::string_view file = name.substr(0, end);
    if ((end < name.size() && name[end] != ':') || language_of(file) == nullptr) continue;
    if (is_file(file)) return file;
    if (!first) first = file;
  }
  return first;
}

}  // namespace

bool names_a_bot(std::string_view name) {
  return file_in(name) || (has(name, ":") && !lower_case(name).starts_with("mcts:"));
}

Result<Bot> find_bot(std::string_view name, const BotOptions& options) {
  if (const Protocol* protocol = protocol_of(name)) {
    return find_program(*protocol, name.substr(protocol->prefix.size()), options);
  }
  const std::optional file = file_in(name);
  if (!file) {
    return failure(
        fmt::format("unknown kind of bot '{}'; write FILE:FUNCTION for a .py, .js or .rb file, or "
                    "exec:, codingame: or ugi: and a command",
                    name));
  }
  if (!is_file(*file)) return failure(fmt::format("there is no file '{}'", *file));
  const std::string_view entry = trimmed(name.substr(std::min(file->size() + 1, name.size())));
  if (entry.empty())
    return failure(fmt::format("name the function too, such as {}:minimax", *file));
  const Language& language = *language_of(*file);
  if (!can_run(std::string(language.interpreter))) {
    return failure(
        fmt::format("'{}' needs {}, which is not installed", *file, language.interpreter));
  }
  return function_bot({.language = &language,
                       .file = std::filesystem::absolute(*file),
                       .entry = std::string(entry)},
                      options);
}

}  // namespace noughts
