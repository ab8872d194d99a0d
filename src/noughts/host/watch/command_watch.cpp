#include "noughts/host/watch/command_watch.hpp"

#include <fcntl.h>
#include <fmt/format.h>

#include <cerrno>
#include <fstream>
#include <iterator>

#include "noughts/game/rng.hpp"
#include "noughts/host/watch/watchers.hpp"
#include "noughts/os/descriptor.hpp"
#include "noughts/os/paths.hpp"

namespace noughts {
namespace {

// Overwrites the file without truncating it, since the command may have it mapped into memory.
void write_at_start(const std::filesystem::path& path, const void* bytes, std::size_t size) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, S_IRUSR | S_IWUSR));
  if (write(file.get(), bytes, size) < 0) throw Failure(cannot("write", path, errno));
}

}  // namespace

CommandWatch::CommandWatch() {
  install_watchers(folder_.path());
  write_at_start(notes(), "", 0);
  give_orders({});
}

Launch CommandWatch::watched(Launch launch) const {
  const char* preloaded = std::getenv("LD_PRELOAD");
  std::vector words = script_watching_variables(folder_.path());
  words.insert(words.begin(),
               {"/usr/bin/env",
                fmt::format("LD_PRELOAD={} {}", preloaded == nullptr ? "" : preloaded,
                            native_watcher_in(folder_.path()).native()),
                fmt::format("{}={}", watch::notes_variable, notes().native()),
                fmt::format("{}={}", watch::orders_variable, orders().native())});
  launch.words.insert(launch.words.begin(), words.begin(), words.end());
  return launch;
}

void CommandWatch::give_orders(const watch::Orders& given) const {
  write_at_start(orders(), &given, sizeof given);
}

void CommandWatch::begin_move(bool is_steered) const {
  give_orders(
      {.salt = static_cast<std::uint32_t>(system_seed()), .reseeds = false, .steers = is_steered});
}

std::optional<Draws> CommandWatch::drawn() {
  std::ifstream stream(notes(), std::ios::binary);
  stream.seekg(notes_read_);
  const std::string news(std::istreambuf_iterator<char>(stream), {});
  notes_read_ += std::ssize(news);
  log_.read(news);
  const bool is_complete = log_.draws().use() == log_.seen().use();
  return is_complete ? std::optional(log_.seen()) : std::nullopt;
}

}  // namespace noughts
