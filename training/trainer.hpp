#pragma once

#include <cstdint>
#include <cstdio>
#include <string>
#include <vector>

#include "noughts/base/text.hpp"
#include "noughts/os/output_file.hpp"

namespace noughts::training {

/// The whole of a program that takes FILE ROUNDS SEED, and returns its exit code. A `Course` is
/// made from a seed. It is told of each round how much of all is done, and gives its weights at the
/// end.
template <typename Course>
int run_trainer(const std::vector<std::string>& words) {
  const std::optional rounds = parse_number<std::uint32_t>(words.size() == 4 ? words[2] : "");
  const std::optional seed = parse_number<std::uint64_t>(words.size() == 4 ? words[3] : "");
  if (!rounds || !seed) {
    std::fputs("a trainer takes FILE ROUNDS SEED\n", stderr);
    return 2;
  }
  try {
    OutputFile output(words[1]);
    Course course(*seed);
    for (std::uint64_t round = 1; round <= *rounds; ++round) {
      course.run_round(round, static_cast<float>(round) / static_cast<float>(*rounds));
      if (round * 10 / *rounds != (round - 1) * 10 / *rounds) course.report(round);
      std::fflush(stdout);
    }
    output.write(course.weights());
    output.commit();
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "training failed: %s\n", error.what());
    return 3;
  }
}

}  // namespace noughts::training
