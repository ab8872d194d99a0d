#include "noughts/bots/draws.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <vector>

namespace noughts {
namespace {

struct DrawSource {
  std::string_view name;
  ChanceUse use;
  std::string_view words;
};

constexpr auto draw_sources = std::to_array<DrawSource>(
    {{"random", ChanceUse::some, "random numbers"},
     {"clock", ChanceUse::some, "the clock"},
     {"set-order", ChanceUse::some, "the order of a set, which differs from run to run"},
     {"hash", ChanceUse::some, "the hash of a string or an object, which differs from run to run"},
     {"processor-time", ChanceUse::unknown, "its processor time"},
     {"unpacking", ChanceUse::unknown, "the order of what may be a set"},
     {"unwatched", ChanceUse::some, "code whose use of chance cannot be watched"}});

}  // namespace

void Draws::add(std::string_view source) {
  const auto* const last = &draw_sources.back();
  const auto* found = std::ranges::find(draw_sources.data(), last, source, &DrawSource::name);
  sources_ |= 1U << static_cast<unsigned>(found - draw_sources.data());
}

ChanceUse Draws::use() const {
  ChanceUse use = ChanceUse::none;
  for (std::size_t index = 0; index < draw_sources.size(); ++index) {
    if (((sources_ >> index) & 1U) != 0) use = std::max(use, draw_sources[index].use);
  }
  return use;
}

std::string Draws::in_words() const {
  std::vector<std::string_view> words;
  for (std::size_t index = 0; index < draw_sources.size(); ++index) {
    if (((sources_ >> index) & 1U) != 0 && draw_sources[index].use == use())
      words.push_back(draw_sources[index].words);
  }
  return fmt::format("it draws on {}", fmt::join(words, " and "));
}

}  // namespace noughts
