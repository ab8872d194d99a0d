#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

/// Recognises, by its content alone, a file that any release of noughts wrote.
namespace noughts::api {

enum class OutputFormat : std::uint8_t {
  mark_sheet,
  junit,
  gradescope,
  feedback_folder,
  feedback_page,
  grade_sheet,
  page,
  certificate,
  transcript,
  server_log,
  /// Of a match, a championship or a tournament.
  game_record,
  tournament_record
};

/// For a message, such as `a mark sheet`.
std::string_view name_of(OutputFormat format);

/// Whether a regular file has this format. A sheet that has gained rows or columns, or that a
/// spreadsheet has saved, is someone's own work and does not. Nor does a file that cannot be read.
bool has_format(const std::filesystem::path& file, OutputFormat format);

enum class Edits : std::uint8_t {
  none,
  some,
  /// The file has no checksum. The first releases wrote none.
  unknown
};

/// What the checksum in a file of this format shows.
Edits edits_in(const std::filesystem::path& file, OutputFormat format);

}  // namespace noughts::api
