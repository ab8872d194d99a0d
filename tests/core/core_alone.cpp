// Runs the verbs in a program that has the portable core and no host. It uses no test framework,
// so that it can be built for any platform that the core can.
#include <iostream>
#include <memory>
#include <string>
#include <string_view>

#include "noughts/api/check.hpp"
#include "noughts/api/explain.hpp"
#include "noughts/api/odds.hpp"
#include "noughts/api/solve.hpp"
#include "noughts/base/json.hpp"
#include "noughts/bots/function/hosted_function.hpp"

namespace noughts {
namespace {

bool expect(std::string_view what, const std::string& found, std::string_view wanted) {
  if (found.find(wanted) != std::string::npos) return true;
  std::cerr << what << " should give " << wanted << ", but gave " << found << '\n';
  return false;
}

template <typename Report>
std::string json_or_error(const Result<Report>& report) {
  return report ? api::to_json(*report) : report.error().message;
}

// Answers as a loader would for `def move(board)`, which returns the row and the column of the
// first free cell.
OrFault<std::string> first_free_loader(const std::string& line, TimeLimit /*limit*/) {
  const Json request = Json::parse(line);
  if (request.contains("describe")) return R"json({"signature": "(board)", "hosted": true})json";
  for (int cell = 0; cell < 9; ++cell) {
    if (request.at("board").at(cell / 3).at(cell % 3).is_null())
      return json_line({{"value", {cell / 3, cell % 3}}});
  }
  return R"({"error": "raised ValueError: the board is full"})";
}

std::string check_of(const HostedFunction& function) {
  api::PlayerSpec player(function.name);
  player.function = std::make_shared<HostedFunction>(function);
  const auto reports = api::check({.players = {player}, .seed = 1, .bots = {.convention = "cs50"}});
  return reports ? api::to_json(reports->front()) : reports.error().message;
}

bool runs_the_verbs() {
  bool passes = expect("explain", json_or_error(api::explain({.position = "XX./OO./..."})),
                       R"("value":"win")");
  passes &= expect("solve", json_or_error(api::solve({.memory = 1U << 20U})), R"("value":"draw")");
  passes &= expect("odds", json_or_error(api::odds({.x = "random", .o = "random"})), "737/1260");
  return passes;
}

bool checks_a_function_in_this_process() {
  const auto raising_loader = [](const std::string& /*line*/, TimeLimit /*limit*/) {
    return OrFault<std::string>(R"({"error": "raised KeyError: 3"})");
  };
  bool passes = expect("a check of a weak function", check_of({"move", first_free_loader}),
                       R"("verdict":"beatable")");
  passes &= expect("a check of a function that raises", check_of({"move", raising_loader}),
                   "raised KeyError: 3");
  return passes;
}

bool refuses_outside_programs() {
  bool passes = true;
  for (const char* name : {"exec:true", "bot.py:move", "console:true"}) {
    passes &=
        expect(name, json_or_error(api::odds({.x = name, .o = "random"})), "NOUGHTS_HOST=none");
  }
  passes &=
      expect("a request for a sandbox",
             json_or_error(api::odds({.x = "random", .o = "random", .bots = {.sandbox = true}})),
             "has no sandbox");
  return passes;
}

}  // namespace
}  // namespace noughts

int main() {
  bool passes = noughts::runs_the_verbs();
  passes &= noughts::checks_a_function_in_this_process();
  passes &= noughts::refuses_outside_programs();
  return passes ? 0 : 1;
}
