#include "noughts/strategy/chain.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include "noughts/base/spelling.hpp"
#include "noughts/strategy/rules.hpp"

namespace noughts {
namespace {

struct Probability {
  std::uint64_t heeded = 1;
  std::uint64_t out_of = 1;
};

struct ChainLink {
  const ChainRule* rule;
  Probability chance;
};

class Chain final : public Policy {
 public:
  // The last link must be a certain `random`. `scale` is the product of all `out_of`.
  Chain(const Geometry& geometry, std::vector<ChainLink> links, std::uint64_t scale)
      : Policy(geometry), links_(std::move(links)), scale_(scale) {}

  [[nodiscard]] Choice choose(Position position) const override {
    // Starting from this product, every division below is exact.
    std::uint64_t undecided = scale_ * count(geometry().free(position));
    Choice choice;
    for (auto link = links_.begin(); undecided > 0; ++link) {
      Cells cells = link->rule->propose(geometry(), position);
      const std::uint64_t share = undecided / link->chance.out_of * link->chance.heeded;
      if (cells == 0 || share == 0) continue;
      if (link->rule != &random_rule()) cells = only(lowest(cells));
      add(choice, cells, share / count(cells), link->rule->name);
      undecided -= share;
    }
    std::uint64_t common = choice.front().weight;
    for (const WeightedMove& move : choice) common = std::gcd(common, move.weight);
    for (WeightedMove& move : choice) move.weight /= common;
    return choice;
  }

  [[nodiscard]] bool is_uniform() const override {
    return links_.front().rule == &random_rule() &&
           links_.front().chance.heeded == links_.front().chance.out_of;
  }

 private:
  // A cell that an earlier rule proposed keeps that rule as its reason.
  static void add(Choice& choice, Cells cells, std::uint64_t weight, std::string_view rule) {
    for (WeightedMove& move : choice) {
      if (contains(cells, move.cell)) move.weight += weight;
    }
    for (const Cell cell : EachCell(cells & ~cells_of(choice))) {
      choice.push_back({.cell = cell, .weight = weight, .rule = rule});
    }
  }

  std::vector<ChainLink> links_;
  std::uint64_t scale_;
};

// Reads `44%` or `12.5%` as an exact fraction.
std::optional<Probability> read_percentage(std::string_view text) {
  constexpr std::size_t longest = 10;
  if (!text.ends_with('%') || text.size() > longest) return std::nullopt;
  text.remove_suffix(1);
  Probability chance{.heeded = 0, .out_of = 100};
  bool after_point = false;
  for (const char symbol : text) {
    if (symbol == '.' && !after_point) {
      after_point = true;
    } else if (symbol >= '0' && symbol <= '9') {
      chance.heeded = (chance.heeded * 10) + (symbol - '0');
      if (after_point) chance.out_of *= 10;
    } else {
      return std::nullopt;
    }
  }
  if (text.empty() || text == "." || chance.heeded > chance.out_of) return std::nullopt;
  const std::uint64_t common = std::gcd(chance.heeded, chance.out_of);
  return Probability{.heeded = chance.heeded / common, .out_of = chance.out_of / common};
}

Result<ChainLink> read_link(std::string_view text) {
  const std::size_t at = text.find('@');
  const std::string name = normal_name(text.substr(0, at));
  const ChainRule* rule = find_rule(name);
  if (name.empty()) return failure("a rule is missing; write a chain like win,block,centre");
  if (rule == nullptr) {
    return failure(
        fmt::format("unknown rule '{}'; {}", name, suggest(name, names_of(all_chain_rules()))));
  }
  if (at == std::string_view::npos) return ChainLink{.rule = rule, .chance = {}};
  const std::optional chance = read_percentage(normal_name(text.substr(at + 1)));
  if (!chance) {
    return failure(fmt::format("bad chance in '{}': write 0% to 100%, such as {}@44%", text, name));
  }
  return ChainLink{.rule = rule, .chance = *chance};
}

}  // namespace

Result<SharedPolicy> make_chain(std::string_view text, const Geometry& geometry) {
  std::vector<ChainLink> links;
  std::uint64_t scale = 1;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find(',', start), text.size());
    const Result<ChainLink> link = read_link(text.substr(start, end - start));
    if (!link) return tl::unexpected(link.error());
    if (link->chance.out_of > max_total_weight / geometry.size() / scale) {
      return failure("the chain has too many chances to keep exact; use fewer or rounder ones");
    }
    scale *= link->chance.out_of;
    links.push_back(*link);
    start = end + 1;
  }
  links.push_back({.rule = &random_rule(), .chance = {}});
  return std::make_shared<Chain>(geometry, std::move(links), scale);
}

}  // namespace noughts
