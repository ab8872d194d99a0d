#include "noughts/bots/console/build/chance.hpp"

#include <array>

#include "noughts/base/paths.hpp"
#include "noughts/bots/console/build/code_search.hpp"

namespace noughts::console {
namespace {

// `seed(42)`, `new Random(1)`, `mt19937 dice(7)`.
bool seeds_with_a_constant(std::string_view code) {
  return std::ranges::any_of(
      std::array{"seed", "srand", "Random", "default_rng", "mt19937"}, [&](auto word) {
        return std::ranges::any_of(uses_of(word, code), [&](std::string_view rest) {
          const std::size_t open =
              std::string_view(word) == "mt19937" ? rest.find_first_of("({;") : 0;
          const std::size_t close = rest.find_first_not_of("0123456789uUL", open + 1);
          return open < rest.size() && has("({", rest.substr(open, 1)) && close < rest.size() &&
                 close > open + 1 && has(")}", rest.substr(close, 1));
        });
      });
}

}  // namespace

Chance chance_in(const ProjectFiles& sources) {
  std::string code;
  for (const ProjectFile* source : sources) {
    // What is only imported is not used.
    for (const std::string_view line : split(source->code, '\n')) {
      if (!line.starts_with("import ") || has(line, " as ") || has(line, " from "))
        code.append(line) += '\n';
    }
  }
  if (!has_any(lower_case(code), {"rand", "shuffle", "sample", "secrets", "mt19937", "crypto"}))
    return Chance::none;
  const bool has_own_generator =
      has_any(code, {"mt19937", "random_device", "random_engine", "minstd", "rand48", "rand_r",
                     "Random(", "Random.new", "default_rng", "RandomState", "urandom"});
  const Tongue family = family_of(sources.front()->tongue);
  if (seeds_with_a_constant(code) ||
      (family == Tongue::c && !has_own_generator && !has(code, "srand") && calls(code, "rand"))) {
    return Chance::fixed;
  }
  const bool can_be_stirred =
      family == Tongue::c || family == Tongue::python || family == Tongue::ruby;
  return can_be_stirred && !has_own_generator ? Chance::stirred : Chance::by_run;
}

Chance chance_in_executable(const std::filesystem::path& file) {
  constexpr std::size_t longest = 4U << 20U;
  const std::string bytes = start_of_file(file, longest);
  const bool is_plain = bytes.starts_with("\177ELF") && bytes.size() < longest &&
                        has(bytes, "libc.so") &&
                        std::ranges::none_of(
                            std::array{"rand", "time", "clock", "exec", "getpid", "entropy"},
                            [&](const char* word) { return has(bytes, word); });
  return is_plain ? Chance::none : Chance::by_run;
}

}  // namespace noughts::console
