// A position and its mark on a line, and a cell on a line in answer.
#include <fmt/format.h>

#include <array>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/protocols/program_bot.hpp"
#include "noughts/bots/protocols/protocol.hpp"
#include "noughts/notation/print.hpp"

namespace noughts {
namespace {

class LineBot final : public ProgramBot {
 public:
  using ProgramBot::ProgramBot;

  [[nodiscard]] Depends move_depends() const override { return Depends::on_position; }

  OrFault<Cell> move(const Game& game, Rng& /*rng*/) override {
    std::string request = to_text(game.geometry(), game.position());
    request += {' ', letter(game.position().to_move()), '\n'};
    return ask_for_move(request, [](std::string_view line) { return is_integer(trimmed(line)); })
        .and_then(
            [&](std::string_view line) { return legal_move(game, std::array{trimmed(line)}); });
  }
};

void speak_line(Engine& engine, const Wire& wire) {
  while (const std::optional line = wire.read_line()) {
    const std::vector words = split_words(*line);
    if (words.empty()) continue;
    const Setup setup = require(read_setup(engine.geometry(), words));
    wire.write(fmt::format("{}\n", engine.move(setup.position)));
  }
}

}  // namespace

const Protocol line_protocol{"line", make_program_bot<LineBot>, speak_line};

}  // namespace noughts
