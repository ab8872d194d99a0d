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
  RngUse use;
  std::string_view words;
};

constexpr auto draw_sources = std::to_array<DrawSource>(
    {{"random", RngUse::some, "random numbers"},
     {"clock", RngUse::some, "the clock"},
     {"set-order", RngUse::some, "the order of a set, which differs from run to run"},
     {"hash", RngUse::some, "the hash of a string or an object, which differs from run to run"},
     {"processor-time", RngUse::unknown, "its processor time"},
     {"unpacking", RngUse::unknown, "the order of what may be a set"},
     {"unwatched", RngUse::some, "code whose use of chance cannot be watched"}});

}  // namespace

void Draws::add(std::string_view source) {
  const auto* const last = &draw_sources.back();
  const auto* found = std::ranges::find(draw_sources.data(), last, source, &DrawSource::name);
  sources_ |= 1U << static_cast<unsigned>(found - draw_sources.data());
}

RngUse Draws::use() const {
  RngUse use = RngUse::none;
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
