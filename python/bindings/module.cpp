#include "cli/command.hpp"
#include "cli/render/advice.hpp"
#include "noughts/base/printable.hpp"
#include "noughts/base/spelling.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/function/exchange.hpp"
#include "noughts/bots/function/hosted_function.hpp"
#include "noughts/notation/any_game.hpp"
#include "noughts/notation/read/geometry.hpp"
#include "noughts/strategy/weight_table.hpp"
#include "parts.hpp"

namespace noughts::bindings {
namespace {

py::handle bot_error() {
  static const py::handle type = PyErr_NewExceptionWithDoc(
      "noughts.BotError", "A player gave no legal move, where that is no result.",
      PyExc_RuntimeError, nullptr);
  return type;
}

void raise_failure(const Error& error) {
  std::string message = printable(advised(error));
  for (const std::string& output : {error.said, error.error_output}) {
    for (const std::string_view line : split(trimmed(output, "\r\n"), '\n')) {
      if (!line.empty()) message += "\n" + printable(line);
    }
  }
  PyObject* type = error.cause == Error::Cause::player ? bot_error().ptr() : PyExc_OSError;
  PyErr_SetString(error.cause == Error::Cause::input ? PyExc_ValueError : type, message.c_str());
}

api::PlayerSpec player_of(const std::string& label, py::handle player,
                          const std::shared_ptr<MainThreadDispatcher>& dispatcher) {
  if (py::isinstance<WeightTable>(player))
    return {label, SharedPolicy(player.cast<std::shared_ptr<WeightTable>>())};
  api::PlayerSpec spec(label);
  spec.function = std::make_shared<HostedFunction>(
      HostedFunction{player.attr("name").cast<std::string>(),
                     [dispatcher, player](const std::string& request, TimeLimit limit) {
                       return dispatcher->ask(player, request, limit);
                     }});
  return spec;
}

}  // namespace

std::string advised(const Error& error) {
  if (error.remedy == Error::Remedy::convention)
    return error.message + "; pin the call with convention=, or wrap it in a function of one board";
  return cli::advised(error);
}

cli::Arguments arguments_for(const std::string& verb, const Typed& typed, const py::dict& players,
                             const std::shared_ptr<MainThreadDispatcher>& dispatcher) {
  const std::vector commands = cli::all_commands();
  const auto command = std::ranges::find(commands, verb, &cli::Command::name);
  if (command == commands.end()) throw py::value_error("there is no verb " + verb);
  std::map<std::string, cli::Arguments::Entry> entries;
  for (const cli::Option& option : command->options)
    entries[option.name].fallback = option.fallback;
  for (const auto& [name, texts] : typed) entries.at(name).typed = texts;
  std::vector<api::PlayerSpec> own;
  for (const auto& [label, player] : players)
    own.push_back(player_of(label.cast<std::string>(), player, dispatcher));
  const py::object python = py::module_::import("sys").attr("executable");
  return cli::Arguments(
      std::move(entries), std::move(own),
      py::bool_(python) ? std::optional(python.cast<std::string>()) : std::nullopt);
}

}  // namespace noughts::bindings

PYBIND11_MODULE(_core, module) {  // NOLINT: pybind11's own code
  using namespace noughts;
  using namespace noughts::bindings;
  module.attr("version") = NOUGHTS_VERSION;
  module.attr("move_fields") = move_field_names();
  module.attr("BotError") = bot_error();
  py::module_::import("atexit").attr("register")(py::cpp_function(MainThreadDispatcher::close_all));
  py::register_local_exception_translator(
      [](std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
        try {
          if (thrown) std::rethrow_exception(thrown);
        } catch (const Failure& failure) {
          raise_failure(failure.error());
        }
      });
  module.def("read_board", [](const std::string& text) {
    const AnyBoard board = require(read_board(text));
    return std::tuple(to_text(board), board.width());
  });
  module.def("dimensions", [](const std::string& board) {
    const Geometry geometry = require(read_geometry(board));
    return std::tuple(geometry.width(), geometry.height(), geometry.line_length());
  });
  define_verbs(module);
  define_tables(module);
  define_environments(module);
}
