#include "noughts/bots/protocols/program_bot.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/command_words.hpp"
#include "noughts/bots/protocols/protocol.hpp"
#include "noughts/host/sandbox/sandbox.hpp"
#include "noughts/notation/any_game.hpp"
#include "noughts/notation/read/cell_names.hpp"
#include "noughts/os/paths.hpp"

namespace noughts {
namespace {

// The line in which an interpreter says that it lacks something.
std::optional<std::string_view> want_in(std::string_view error_output) {
  for (const std::string_view line : split(error_output, '\n')) {
    for (const std::string_view sign :
         {"ModuleNotFoundError", "can't open file", "Cannot find module", "Cannot find package",
          "(LoadError)", "Could not find or load main class",
          "error while loading shared libraries"}) {
      if (has(line, sign)) return trimmed(line);
    }
  }
  return std::nullopt;
}

Launch in_sandbox(Launch launch, std::string_view command, const BotOptions& options) {
  SandboxView view{.runtime = runtime_of(launch.words.front(), true)};
  if (view.runtime.folders.empty()) view.runtime.program = real_path(view.runtime.program);
  if (const std::optional file = file_of_command(command)) {
    view.own = *file;
    view.copied = {file->parent_path()};
    view.hidden = hidden_from(*file, options);
  }
  for (std::string& word : launch.words) {
    if (word.starts_with('/') && is_file(word)) word = real_path(word);
  }
  launch.words.front() = view.runtime.program;
  return sandboxed(std::move(launch), view);
}

}  // namespace

std::optional<std::filesystem::path> file_of_command(std::string_view command) {
  const std::vector words = command_words(command).value_or(std::vector<std::string>{});
  for (const std::string& word : words) {
    const bool is_program = &word == words.data();
    if (is_program && (!has(word, "/") || is_interpreter(word))) continue;
    // As in `java Main` and `python3 -m bot`.
    for (const char* ending : {"", ".class", ".py"}) {
      std::filesystem::path path = real_path(word + ending);
      if (is_file(path) && !(is_program && is_in_system(path))) return path;
    }
  }
  return std::nullopt;
}

Result<Bot> program_bot(const Protocol& protocol, std::string_view command,
                        const BotOptions& options) {
  return attempt([&] {
    const auto program = std::make_shared<Program>();
    program->options = options;
    program->parting.words = protocol.last_words;
    program->launch = {.words = require(command_words(command)),
                       .setting = "NOUGHTS_BOARD=" + to_text(options.board())};
    if (options.sandbox) program->launch = in_sandbox(program->launch, command, options);
    // The sandbox would hide the watchers' files.
    program->is_watched = options.watches_rng && !options.sandbox;
    const auto facts = [program] {
      if (!program->prints_strays) return BotFacts{};
      return BotFacts{
          .assumptions = {
              "it prints more than one number for a position, and the first is its move"}};
    };
    return Bot{[program, make = protocol.make_player] { return make(program); }, facts};
  });
}

OrFault<std::string> ProgramBot::ask(std::string_view request, TimeLimit limit,
                                     const Channel::Recogniser& is_answer) {
  OrFault<std::string> line = channel_.ask(request, limit, is_answer);
  if (line) ++program_->answers;
  if (line || program_->answers > 0 || line.error().kind != Fault::Kind::crash) return line;
  // A watcher may be the cause, as it is for a program that is built with AddressSanitizer.
  if (watch_) {
    program_->is_watched = false;
    watch_.reset();
    channel_.start_with(program_->launch);
    return ask(request, limit, is_answer);
  }
  if (const std::optional want = want_in(line.error().error_output))
    refuse(fmt::format("it could not start: {}; install or supply that", *want));
  return line;
}

OrFault<std::string> ProgramBot::ask_for_move(std::string_view request, MoveRequest& move,
                                              const Channel::Recogniser& is_answer) {
  const Seconds start_time = channel_.is_open() ? Seconds(0) : options().start_time;
  if (watch_ && move.watch != nullptr) watch_->begin_move(move.watch->is_steered);
  OrFault<std::string> line =
      ask(request, {options().move_time + start_time, move.limit}, is_answer);
  if (watch_ && move.watch != nullptr) move.watch->drawn = watch_->drawn();
  move.taken = channel_.last_wait();
  return line;
}

OrFault<Cell> ProgramBot::legal_move(const AnyGame& game, std::span<const std::string_view> words) {
  std::vector<int> name;
  for (const std::string_view word : words) name.push_back(parse_number<int>(word).value_or(-1));
  return legal_move(game, find_cell(name, 0, game.board()),
                    fmt::format("{}", fmt::join(words, " ")));
}

OrFault<Cell> ProgramBot::legal_move(const AnyGame& game, std::optional<Cell> cell,
                                     std::string_view answer) {
  const Result<void> legal = game.check(cell.value_or(-1));
  if (cell && legal) return *cell;
  return channel_.fail(Fault::Kind::illegal_move,
                       fmt::format("answered {}, which is {}", quoted_excerpt(answer),
                                   cell ? legal.error().detail : "no cell of the board"));
}

tl::unexpected<Fault> ProgramBot::stray(std::string_view line) {
  return channel_.fail(Fault::Kind::illegal_move,
                       fmt::format("printed {} where its move was due", quoted_excerpt(line)));
}

bool ProgramBot::is_integer(std::string_view word) {
  if (word.starts_with('-')) word.remove_prefix(1);
  return !word.empty() && consists_of(word, "0123456789");
}

}  // namespace noughts
