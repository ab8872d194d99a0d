#include <algorithm>

#include "fuzz.hpp"
#include "noughts/base/text.hpp"
#include "noughts/championship/host_dialogue.hpp"
#include "noughts/championship/wire.hpp"
#include "noughts/strategy/catalogue.hpp"

namespace noughts::fuzz {
namespace {

std::string reply_to(std::string_view bytes, std::size_t piece) {
  static const HostRules rules{.rounds = 3, .max_line = 40, .max_name = 30};
  static const SharedPolicy random = make_policy("random").value();
  HostDialogue host(rules, std::make_unique<PolicyPlayer>(random), Rng(1));
  for (std::size_t at = 0; at < bytes.size(); at += piece) host.receive(bytes.substr(at, piece));
  const bool won =
      host.ending() == MatchEnding::finished && host.score().wins > host.score().losses;
  insist(has(host.output(), "\n" + std::string(wire::flag_start)) == won);
  return host.output();
}

}  // namespace

// The server says only plain lines, the same for any split, and the flag only to a winner.
void try_input(std::string_view bytes) {
  const std::string reply = reply_to(bytes, bytes.size());
  insist(reply == reply_to(bytes, 1));
  for (const std::string_view line : split(reply, '\n')) insist(printable(line) == line);
}

}  // namespace noughts::fuzz
