#pragma once

#include <cstdint>
#include <filesystem>
#include <string_view>

/// Recognises by their names the files that come with a program but are not the program: tests,
/// build output, caches, libraries and backups.
namespace noughts {

/// What a search of a user's folder is looking for. Each search has its own by-products: a page in
/// `dist/` is the one to play, but a function there is a generated copy of the real one.
enum class Sought : std::uint8_t {
  console_game,
  tk_window,
  web_page,
  /// The function that the user named.
  named_function,
  /// Any function that chooses the computer's move.
  move_function
};

/// Whether a search should pass over `file`, whose path starts at the project's root.
bool is_by_product(const std::filesystem::path& file, Sought sought);

/// Whether the extension is that of a backup, a compiled file or an archive, as in `bob.pyc`.
bool is_derived_file(const std::filesystem::path& file);

/// Whether a file or folder of this name is hidden, or is Python's cache. No program needs these.
bool is_hidden_or_cache(std::string_view name);

/// Whether a tool made the file or folder of this name, and not the programmer. Besides hidden
/// files and caches, that includes installed libraries such as `node_modules`.
bool is_made_by_a_tool(std::string_view name);

}  // namespace noughts
