#include "cli/fault_report.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/terminal.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

void print_tail(std::FILE* stream, std::string_view label, std::string_view text) {
  constexpr std::size_t most_lines = 6;
  constexpr std::size_t longest_line = 160;
  text = trimmed(text, "\r\n");
  if (text.empty()) return;
  const std::vector lines = split(text, '\n');
  fmt::print(stream, "    {}\n", label);
  for (const std::string_view line : std::span(lines).last(std::min(lines.size(), most_lines))) {
    fmt::print(stream, "    | {}{}\n", printable(line.substr(0, longest_line)),
               line.size() > longest_line ? "..." : "");
  }
}

}  // namespace

std::string fault_headline(const Fault& fault, const Game& before) {
  return fmt::format("{} at {}: {}", name_of(fault.kind),
                     to_text(before.geometry(), before.position()), fault.message);
}

void print_last_words(std::FILE* stream, const Fault& fault) {
  print_tail(stream, "It said:", fault.said);
  print_tail(stream, "Its stderr ends:", fault.error_output);
}

void complain_of(std::string_view player, const Fault& fault, const Game& before) {
  complain(fmt::format("{}: {}", player, fault_headline(fault, before)));
  print_last_words(stderr, fault);
}

Json to_json(const Fault& fault, const Game& before) {
  return Json::object({{"message", fault.message},
                       {"position", to_text(before.geometry(), before.position())},
                       {"said", fault.said},
                       {"stderr", fault.error_output}});
}

void Forfeits::add(const Geometry& geometry, const PlayedGame& game) {
  if (++count_ > 1 || !game.fault) return;
  Game before(geometry);
  for (const Cell cell : game.record.moves()) before.play(cell);
  first_ = {*game.fault, before};
}

void Forfeits::report(std::string_view player) const {
  if (!first_) return;
  complain_of(fmt::format("{} forfeited {}; the first", player, counted(count_, "game")),
              first_->first, first_->second);
}

}  // namespace noughts::cli
