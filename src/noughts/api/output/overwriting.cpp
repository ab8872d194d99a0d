#include "noughts/api/output/overwriting.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/source/by_products.hpp"
#include "noughts/os/file_identity.hpp"
#include "noughts/os/output_file.hpp"
#include "noughts/os/paths.hpp"
#include "noughts/players/registry.hpp"

namespace noughts::api {
namespace {

// If the user forgets the output's name, as in `--csv *.py` or `--feedback class/*`, the shell puts
// the first submission in its place. An empty submission cannot be recognised by its content, so
// this compares its name with those of the players.
bool is_like_the_players(const std::string& name, const std::vector<PlayerSpec>& players) {
  using Path = std::filesystem::path;
  const Path output = real_path(name);
  std::vector<Path> places;
  places.reserve(players.size());
  for (const PlayerSpec& player : players)
    places.push_back(place_of_player(player.name).value_or(""));
  if (is_file(output)) {
    // In a class of several languages, no classmate need have the same extension.
    constexpr std::string_view of_programs =
        " .py .ipynb .js .mjs .cjs .jsx .ts .tsx .rb .c .cc .cpp .java .jar .cs .go .rs .sh ";
    if (has(of_programs, " " + lower_case(output.extension().native()) + " ")) return true;
    return output.has_extension() && std::ranges::any_of(places, [&](const Path& place) {
             return place.extension() == output.extension();
           });
  }
  // A folder for the output is often made beside the submissions, and no student has such a name.
  if (has_any(lower_case(output.filename().native()), {"feedback", "report", "result", "output"}))
    return false;
  // A shell sorts a wildcard's names with or without regard to case, as its locale says.
  const auto comes_next = [&](const Path& place) {
    return place.parent_path() == output.parent_path() &&
           (output < place || lower_case(output.native()) < lower_case(place.native()));
  };
  return std::ranges::all_of(places, comes_next) && !std::ranges::all_of(places, is_file);
}

void refuse_if_submission(const std::string& name, const Inputs& inputs, Error::Remedy remedy) {
  if (is_like_the_players(name, inputs.players))
    refuse(fmt::format("'{}' looks like an empty submission, and not an output", name), remedy);
}

void check_file(const std::string& name, OutputFormat format, const Inputs& inputs) {
  using enum OutputFormat;
  if (!is_file(name)) return;
  const Error::Remedy remedy =
      format == server_log ? Error::Remedy::force_append : Error::Remedy::force;
  if (std::error_code ignored; std::filesystem::is_empty(name, ignored)) {
    refuse_if_submission(name, inputs, remedy);
    return;
  }
  if (format == tournament_record && has_format(name, format))
    refuse(fmt::format("'{}' holds the games of a tournament", name), Error::Remedy::resume);
  if (has_format(name, game_record)) refuse(fmt::format("'{}' holds recorded games", name), remedy);
  if (!has_format(name, format)) {
    refuse(fmt::format("'{}' exists, and is not {} as noughts writes it", name, name_of(format)),
           remedy);
  }
  const Edits edits = edits_in(name, format);
  if (edits == Edits::some)
    refuse(fmt::format("'{}' has been edited since noughts wrote it", name), remedy);
  // A teacher may type comments into a feedback page, and only a checksum would reveal them.
  if (edits == Edits::unknown && format == feedback_page)
    refuse(fmt::format("'{}' has no checksum, so it may hold someone's comments", name), remedy);
}

bool is_from_a_check(const std::filesystem::path& file) {
  using enum OutputFormat;
  return is_file(file) &&
         std::ranges::any_of(std::array{feedback_page, mark_sheet, junit, gradescope},
                             [&](OutputFormat format) { return has_format(file, format); });
}

// A folder with other things in it may be a student's, who must not get the classmates' feedback.
void check_feedback_folder(const std::string& name, const Inputs& inputs) {
  bool has_our_files = false;
  std::error_code error;
  for (std::filesystem::directory_iterator entry(name, error); entry != end(entry);
       entry.increment(error)) {
    const std::filesystem::path& file = entry->path();
    if (is_made_by_a_tool(file.filename().native()) || OutputFile::is_draft(file) ||
        is_own_output(file))
      continue;
    if (!is_from_a_check(file)) {
      refuse(fmt::format("the folder '{}' holds '{}', which noughts did not write", name,
                         file.filename().native()),
             Error::Remedy::force_folder);
    }
    has_our_files = true;
  }
  if (error) throw Failure(cannot("read", name, error.value()));
  if (!has_our_files) refuse_if_submission(name, inputs, Error::Remedy::force_folder);
}

// Refuses an output that is also an input, or is another output under any name.
void require_distinct_files(const std::vector<Output>& outputs, const Inputs& inputs) {
  std::map<FileIdentity, std::string> players;
  for (const PlayerSpec& player : inputs.players) {
    if (const std::optional place = place_of_player(player.name))
      players.emplace(*place, player.name);
  }
  std::set<FileIdentity> read;
  for (const std::optional<std::string>& file : inputs.files) {
    if (file) read.emplace(*file);
  }
  std::set<FileIdentity> written;
  for (const auto& [name, format] : outputs) {
    if (!name) continue;
    if (name->empty()) refuse("a file name is empty");
    std::error_code ignored;
    // A pipe or a device, such as /dev/null, may take several outputs.
    if (std::filesystem::is_other(*name, ignored)) continue;
    const FileIdentity file(*name);
    if (const auto player = players.find(file); player != players.end()) {
      refuse(fmt::format("'{}' belongs to the player {}", *name, player->second),
             Error::Remedy::other_output);
    }
    if (read.contains(file) || (!written.insert(file).second && !is_own_output(*name)))
      refuse(fmt::format("'{}' is named for two purposes", *name), Error::Remedy::other_output);
  }
}

}  // namespace

void check_outputs(const std::vector<Output>& outputs, bool force, const Inputs& inputs) {
  require_distinct_files(outputs, inputs);
  for (const auto& [name, format] : outputs) {
    std::error_code ignored;
    if (!name || !std::filesystem::exists(*name, ignored)) continue;
    const bool wants_folder = format == OutputFormat::feedback_folder;
    if (wants_folder && !std::filesystem::is_directory(*name, ignored))
      refuse(fmt::format("'{}' is not a folder", *name), Error::Remedy::other_output);
    if (force || is_own_output(*name)) continue;
    wants_folder ? check_feedback_folder(*name, inputs) : check_file(*name, format, inputs);
  }
}

}  // namespace noughts::api
