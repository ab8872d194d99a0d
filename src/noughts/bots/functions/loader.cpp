#include "noughts/bots/functions/loader.hpp"

#include <fmt/format.h>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/functions/exchange.hpp"
#include "noughts/bots/functions/hosted_function.hpp"
#include "noughts/bots/process/sandbox.hpp"

namespace noughts {
namespace {

bool any_line(std::string_view /*line*/) { return true; }

}  // namespace

Launch launch_of(const Source& source, const BotOptions& options) {
  const Language& language = *source.language;
  const std::string interpreter =
      &language == &python && options.python ? *options.python : std::string(language.interpreter);
  if (!find_program(interpreter)) {
    refuse(fmt::format("it needs {}, which is not installed; install the package {}", interpreter,
                       language.package));
  }
  Launch launch{.words = {interpreter, std::string(language.script_option)},
                .setting = "PYTHONUNBUFFERED=1",
                .private_channel = true};
  if (!language.starter.empty()) launch.words.emplace_back(language.starter);
  launch.words.insert(launch.words.end(), {std::string(*language.loader), source.file, source.entry,
                                           source.is_expression() ? "expression" : "function",
                                           source.root, move_field_names()});
  const Runtime runtime = runtime_of(interpreter, !options.no_sandbox);
  launch.words.front() = runtime.program;
  if (options.no_sandbox) return launch;
  return sandboxed(launch, {source.root, runtime, hidden_from(source.file, options)});
}

OrFault<void> Loader::load() {
  if (hosted_ || channel_.is_open()) return {};
  const OrFault<std::string> line = channel_.ask("", start_time_, any_line);
  if (!line && line.error().kind == Fault::Kind::timeout && !is_contest_ &&
      !stop_.stop_requested()) {
    throw Failure(
        {.message = fmt::format("it did not load within {:g} s. If it plays or trains as it "
                                "loads, move that under a main guard",
                                start_time_.count()),
         .remedy = Error::Remedy::time,
         .error_output = line.error().error_output});
  }
  if (!line) {
    Fault fault = line.error();
    fault.message = "while loading, " + fault.message;
    return tl::unexpected(fault);
  }
  const OrFault<Json> hello = read(*line, "while loading, ");
  if (!hello) return tl::unexpected(end_with(hello.error()));
  return {};
}

OrFault<Json> Loader::ask(const Json& request, TimeLimit limit) {
  const std::string line = json_line(request) + '\n';
  const auto exchange = [&] {
    return hosted_ ? hosted_->ask(line, limit.length) : channel_.ask(line, limit, any_line);
  };
  return load().and_then(exchange).and_then(
      [&](const std::string& reply) { return read(reply, ""); });
}

OrFault<Json> Loader::ask_for_move(const Json& request, Seconds limit, MoveRequest& move) {
  OrFault<Json> answer = ask(request, {limit, move.limit});
  if (!hosted_) move.taken = channel_.last_wait();
  return answer;
}

OrFault<Json> Loader::try_out(Json request, Seconds limit) {
  request["trial"] = trial_;
  OrFault<Json> answer = ask(request, limit);
  if (first_error_.empty() && !answer) first_error_ = answer.error().message;
  has_varied_ = has_varied_ || answer || answer.error().message != first_error_;
  return answer;
}

Fault Loader::end_with(const Fault& fault) {
  return channel_.is_open() ? channel_.fail(fault.kind, fault.message).value() : fault;
}

OrFault<Json> Loader::read(const std::string& line, std::string_view when) {
  Json message = parse_json(line).value_or(Json());
  if (!message.is_object()) return fault(Fault::Kind::crash, "wrote to the loader's own channel");
  if (!message.contains("error")) return message;
  const std::string error = string_at(message, "error");
  if (!message.contains("setup")) {
    return tl::unexpected(
        Fault{.message = std::string(when) + error, .error_output = string_at(message, "output")});
  }
  channel_.close();
  if (!is_sandboxed_ || !has(error, "supply")) refuse(error);
  refuse(error +
             ". The sandbox holds only its own folder; if its project has more, name the project's "
             "folder",
         Error::Remedy::function);
}

}  // namespace noughts
