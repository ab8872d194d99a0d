#pragma once

#include <stop_token>
#include <vector>

#include "noughts/analysis/game_graph.hpp"
#include "noughts/api/check/logged_player.hpp"

namespace noughts::api {

/// A survey asks a bot about positions out of order, which its own program would never do. A bot
/// that keeps its own copy of the board, for example, would then seem to play illegal moves. So
/// this plays the first fault and the first loss in `graph` again, as real games in a new process.
/// If there is neither, it does that for two moves of the first position in which the bot varied.
///
/// Where a game goes otherwise by chance, the new move is added to the graph. Where it goes
/// otherwise because of the earlier questions, which `logs` hold, the bot keeps state, and a
/// Failure says so.
void confirm(GameGraph& graph, const std::vector<LoggedPlayer::Log>& logs, const Entrant& entrant,
             Rng& rng, const std::stop_token& stop);

}  // namespace noughts::api
