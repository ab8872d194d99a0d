#include "noughts/search/proof/threats.hpp"

namespace noughts::proof {
namespace {

constexpr bool is_pair(Cells cells) { return several(cells) && !several(cells & (cells - 1)); }

class ThreatSearch {
 public:
  ThreatSearch(const Lines& own, const Lines& rival, std::vector<Cell>* run)
      : own_(own), rival_(rival), run_(run) {}

  // `played` and `replies` are the two sides' moves so far. The next threat must be in a line
  // through `focus`, so that unrelated threats are not tried in every order.
  Cells search(Cells free, Cells played, Cells replies, Cells focus, int moves) {
    if (moves < 2 || --steps_left_ < 0) return 0;
    std::array<Cells, max_cells> partners;
    Cells threats = 0;
    Cells candidates = 0;
    Cells forks = 0;
    for (const Cells line : own_) {
      const Cells needs = line & free;
      if (!is_pair(needs) || (line & replies) != 0) continue;
      if ((line & focus) != 0) candidates |= needs;
      forks |= add_partners(needs, threats, partners);
      threats |= needs;
    }
    for (const Cell cell : EachCell(forks != 0 ? forks : candidates)) {
      const Cells rest = free & ~only(cell);
      Cells zone = only(cell) | partners[cell];
      if (!add_counter_threats(rest, played | only(cell), zone)) continue;
      const Cells later = forks != 0 ? zone
                                     : search(rest & ~partners[cell], played | only(cell),
                                              replies | partners[cell], only(cell), moves - 1);
      if (later == 0) continue;
      if (run_ != nullptr) run_->insert(run_->begin(), cell);
      return zone | later;
    }
    return 0;
  }

 private:
  // `needs` has the last two cells of a line, and each becomes the other's partner: the forced
  // reply to it. Returns those that now have several partners, which are forks. `partners` holds
  // values only for the cells of `threats`.
  static Cells add_partners(Cells needs, Cells threats, std::array<Cells, max_cells>& partners) {
    Cells forks = 0;
    for (const Cell cell : EachCell(needs)) {
      partners[cell] = (contains(threats, cell) ? partners[cell] : 0) | (needs & ~only(cell));
      if (several(partners[cell])) forks |= only(cell);
    }
    return forks;
  }

  // Returns false if the rival, who is to move, can win at once. Otherwise adds to `zone` the cells
  // on which one more mark would have let it.
  bool add_counter_threats(Cells free, Cells played, Cells& zone) const {
    for (const Cells line : rival_) {
      const Cells needs = line & free;
      if (several(needs & (needs - 1)) || (line & played) != 0) continue;
      if (!several(needs)) return false;
      zone |= needs;
    }
    return true;
  }

  const Lines& own_;
  const Lines& rival_;
  std::vector<Cell>* run_;
  int steps_left_ = 64;
};

}  // namespace

Cells find_threat_sequence(const Lines& own, const Lines& rival, Cells free, int moves,
                           std::vector<Cell>* run) {
  return ThreatSearch(own, rival, run).search(free, 0, 0, ~Cells{0}, moves);
}

}  // namespace noughts::proof
