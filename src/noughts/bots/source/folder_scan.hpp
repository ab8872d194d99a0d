#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <system_error>
#include <vector>

#include "noughts/game/result.hpp"

namespace noughts {

/// What a scan does after an entry. `enter` and `skip` differ only if the entry is a folder.
enum class ScanStep : std::uint8_t { enter, skip, stop };

struct UnreadableFolder {
  std::filesystem::path path;
  std::error_code error;
};

/// Shows `visit` the entries below `root`, the shallowest first and by name within a folder, so a
/// scan that stops early misses only what lies deepest. It enters a folder only if that
/// `is_own_work`. It goes on past folders that cannot be read, and returns the first of them.
std::optional<UnreadableFolder> scan_folder(
    const std::filesystem::path& root,
    const std::function<ScanStep(const std::filesystem::directory_entry&)>& visit);

/// False for what a tool made, and for a link, which could lead to a classmate's work.
bool is_own_work(const std::filesystem::directory_entry& entry);

/// The files from which a function could be loaded, among the first `most_entries` entries below
/// `folder`. Fails if a folder cannot be read.
Result<std::vector<std::filesystem::path>> function_sources_in(const std::filesystem::path& folder,
                                                               std::size_t most_entries = SIZE_MAX);

/// A quick form of `function_sources_in`, for a folder beside a submission, which may be huge or
/// unreadable. It stops after a thousand entries, gives nothing on an error, and also takes a
/// single file.
std::vector<std::filesystem::path> some_sources_in(const std::filesystem::path& place);

}  // namespace noughts
