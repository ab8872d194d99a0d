#include <array>
#include <cinttypes>
#include <cstdio>
#include <exception>

#include "noughts/bots/console/warden/protocol.hpp"
#include "noughts/bots/console/warden/ward.hpp"
#include "noughts/bots/console/warden/workplace.hpp"

namespace noughts::warden {
namespace {

void tell(const Rest& rest, int flags) {
  std::printf("%s %d %d %.0f %s\n", std::string(rest.state).c_str(), rest.code, flags,
              rest.took.count() * 1e6, to_hex(rest.output).c_str());
}

void answer(const char* request, Ward& ward, Workplace& workplace) {
  std::array<char, 8> verb{};
  std::uint64_t number = 0;
  double milliseconds = 0;
  std::size_t bytes = 0;
  int orders = 0;
  std::array<char, 4096> keys{};
  std::sscanf(request, "%7s %" SCNu64 " %lf %zu %d %4095s", verb.data(), &number, &milliseconds,
              &bytes, &orders, keys.data());
  const std::string_view wanted = verb.data();
  if (wanted == "clean") {
    std::puts(workplace.is_as_made() ? "yes" : "no");
    return;
  }
  if (wanted == "keep" || wanted == "back") {
    const bool worked = wanted == "keep" ? ward.keep() : ward.go_back(number);
    std::puts(worked ? "yes" : "no");
    return;
  }
  const Patience patience{Seconds(milliseconds / 1000), bytes};
  if (wanted == "start") {
    ward.end();
    workplace.restore();
    ward.start(number, orders, patience);
  } else if (wanted == "type") {
    ward.type(from_hex(keys.data()), number, orders, patience);
  } else if (milliseconds >= 0) {
    ward.set_time_left(patience.time);
  }
  const Rest rest = ward.await();
  tell(rest, (ward.reads_single_keys() ? reads_single_keys : 0) | (ward.has_shim() ? has_shim : 0));
}

void serve(char** arguments) {
  const std::filesystem::path scratch = arguments[3];
  std::filesystem::create_directories(scratch);
  Workplace workplace(arguments[2], scratch / "copy");
  Ward ward(arguments + 5, scratch / "copy" / arguments[4], arguments[1], scratch / "page");
  for (std::array<char, 8192> line{}; std::fgets(line.data(), line.size(), stdin) != nullptr;) {
    answer(line.data(), ward, workplace);
    std::fflush(stdout);
  }
  ward.end();
}

}  // namespace
}  // namespace noughts::warden

int main(int count, char** arguments) {
  using namespace noughts::warden;
  if (count < 6) return 2;
  try {
    serve(arguments);
    return 0;
  } catch (const std::exception& trouble) {
    tell({state::failed, 0, trouble.what()}, 0);
    return 1;
  }
}
