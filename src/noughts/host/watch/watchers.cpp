#include "noughts/host/watch/watchers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <fstream>

#include "noughts/base/embedded.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/host/watch/notes.hpp"

namespace noughts {

extern const EmbeddedFiles helper_programs;
extern const EmbeddedFiles loader_files;
extern const EmbeddedFiles watcher_files;

namespace {

// Calls `on_text` and `on_note` with the parts of `text`, in their order.
void split_notes(std::string_view text, const std::function<void(std::string_view)>& on_text,
                 const std::function<void(std::string_view)>& on_note) {
  for (;;) {
    const std::size_t start = text.find(watch::note_start);
    const std::size_t end = text.find(watch::note_end, start);
    if (end == std::string_view::npos) break;
    const std::size_t words = start + watch::note_start.size();
    on_text(text.substr(0, start));
    on_note(text.substr(words, end - words));
    text.remove_prefix(end + 1);
  }
  on_text(text);
}

}  // namespace

void install_watchers(const std::filesystem::path& folder) {
  using std::filesystem::perms;
  const std::string javascript_preload =
      std::string(loader_files["rng_watch.cjs"]).append(watcher_files["preload.cjs"]);
  const std::string ruby_preload =
      std::string(loader_files["rng_watch.rb"]).append(watcher_files["preload.rb"]);
  for (const auto& [name, bytes] :
       {std::pair{"watcher.so", helper_programs["libnoughts_native_watcher.so"]},
        {"noughts_chance.py", loader_files["_rng_watch.py"]},
        {"sitecustomize.py", watcher_files["sitecustomize.py"]},
        {"noughts_chance.cjs", javascript_preload},
        {"noughts_chance.rb", ruby_preload}}) {
    std::ofstream stream(folder / name, std::ios::binary);
    if (!(stream << bytes << std::flush)) throw Failure(cannot("write", folder / name, errno));
    // The sandbox may run as another user.
    std::error_code ignored;
    std::filesystem::permissions(
        folder / name, perms::owner_all | perms::group_read | perms::others_read, ignored);
  }
}

std::filesystem::path native_watcher_in(const std::filesystem::path& folder) {
  return folder / "watcher.so";
}

std::vector<std::string> script_watching_variables(
    const std::filesystem::path& folder, const std::function<const char*(const char*)>& earlier) {
  const auto put_first = [&](const char* name, const std::string& ours, char separator) {
    const char* rest = earlier(name);
    return rest == nullptr || *rest == 0 ? fmt::format("{}={}", name, ours)
                                         : fmt::format("{}={}{}{}", name, ours, separator, rest);
  };
  const std::string& place = folder.native();
  return {
      put_first("PYTHONPATH", place, ':'), put_first("RUBYLIB", place, ':'),
      put_first("RUBYOPT", "-rnoughts_chance", ' '),
      put_first("NODE_OPTIONS", fmt::format("--require \"{}/noughts_chance.cjs\"", place), ' ')};
}

void DrawLog::read(std::string_view text) {
  std::vector<std::string_view> notes;
  split_notes(
      text, [](std::string_view) {},
      [&](std::string_view note) {
        if (note == "only seeded" && !notes.empty() && notes.back() == "drew clock") {
          notes.pop_back();
        } else {
          notes.push_back(note);
        }
      });
  for (const std::string_view note : notes) add(note);
}

void DrawLog::add(std::string_view note) {
  const std::vector words = split_words(note);
  if (words.size() != 2) return;
  if (words[0] == "drew") draws_.add(words[1]);
  if (words[0] == "runs") running_.emplace(words[1]);
  if (words[0] == "watches") watched_.emplace(words[1]);
}

Draws DrawLog::draws() const {
  Draws all = draws_;
  if (running_.empty() || !std::ranges::includes(watched_, running_)) all.add("unwatched");
  return all;
}

std::string without_notes(std::string_view text) {
  std::string printed;
  split_notes(text, [&](std::string_view part) { printed += part; }, [](std::string_view) {});
  return printed;
}

}  // namespace noughts
