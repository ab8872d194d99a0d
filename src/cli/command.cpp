#include "cli/command.hpp"

namespace noughts::cli {

std::vector<Command> all_commands() {
  return {match_command(), odds_command(),  explain_command(), solve_command(),
          play_command(),  serve_command(), connect_command(), players_command()};
}

Option board_option() {
  return {"--board", "W,H,K", "Width, height and line length; 64 cells at most", "3,3,3"};
}

Option seed_option() { return {"--seed", "N", "Fix the dice, to repeat a run"}; }

Option threads_option() { return {"--threads", "N", "How many threads [default: one a core]"}; }

Option json_option() { return {"--json", "", "Print JSON, one object a line"}; }

}  // namespace noughts::cli
