#include "fuzz.hpp"
#include "noughts/base/text.hpp"
#include "noughts/championship/guest_dialogue.hpp"
#include "noughts/strategy/catalogue.hpp"

namespace noughts::fuzz {
namespace {

std::string reply_to(std::string_view bytes, std::size_t piece) {
  static const SharedPolicy clever = make_policy("clever").value();
  PolicyPlayer player(clever);
  GuestDialogue guest("", player, Rng(1));
  for (std::size_t at = 0; at < bytes.size(); at += piece) {
    if (!guest.receive(bytes.substr(at, piece))) return guest.output();
  }
  guest.receive_end();
  // No sequence of boards can talk this player into a loss.
  insist(guest.standing().score.losses == 0);
  return guest.output();
}

}  // namespace

// The client says only cell numbers, the same for any split.
void try_input(std::string_view bytes) {
  std::string opening;
  wire::write_greeting(opening);
  wire::write_rules(opening, 2);
  wire::write_round_header(opening, "me", {});
  for (const std::string& text : {std::string(bytes), opening.append(bytes)}) {
    const std::string reply = reply_to(text, text.size());
    insist(consists_of(reply, "012345678\n") && reply == reply_to(text, 1));
  }
}

}  // namespace noughts::fuzz
