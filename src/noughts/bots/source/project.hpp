#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace noughts::console {

enum class Tongue : std::uint8_t {
  none,
  c,
  cpp,
  header,
  java,
  python,
  javascript,
  typescript,
  ruby
};

/// Languages whose files can be parts of one program have the same.
constexpr Tongue family_of(Tongue tongue) {
  if (tongue == Tongue::cpp || tongue == Tongue::header) return Tongue::c;
  return tongue == Tongue::typescript ? Tongue::javascript : tongue;
}

struct ProjectFile {
  /// From the project's root.
  std::filesystem::path path;
  Tongue tongue = Tongue::none;
  /// Of a source file, without its comments.
  std::string code = {};

  /// Whether a run could begin here.
  [[nodiscard]] bool has_main() const;
  [[nodiscard]] bool reads_input() const;
  /// That of its window, if it has one that cannot be played.
  [[nodiscard]] std::string_view toolkit() const;
  [[nodiscard]] bool opens_a_window() const;
};

using ProjectFiles = std::vector<const ProjectFile*>;

/// The folder of the project that a file belongs to, which may begin above its own.
std::filesystem::path root_around(const std::filesystem::path& file);

/// What is taken of a user's folder: not its hidden files, its libraries, or more than fits.
class Project {
 public:
  /// Both are real paths. `hidden` is left out, and `wanted`, if not empty, is always taken.
  Project(std::filesystem::path root, const std::vector<std::filesystem::path>& hidden,
          const std::filesystem::path& wanted = {});

  [[nodiscard]] const std::filesystem::path& root() const { return root_; }
  [[nodiscard]] const std::vector<ProjectFile>& files() const { return files_; }
  /// Folders such as `node_modules`, from the root, which are linked and not copied.
  [[nodiscard]] const std::vector<std::filesystem::path>& libraries() const { return libraries_; }
  [[nodiscard]] const ProjectFile* find(const std::filesystem::path& path) const;

  /// The files in which a console game may begin, the likeliest first.
  [[nodiscard]] ProjectFiles entries() const;
  /// `entry`, and the files of its language that it names, directly or not.
  [[nodiscard]] ProjectFiles used_by(const ProjectFile& entry) const;
  /// All the files of its language.
  [[nodiscard]] ProjectFiles kin_of(const ProjectFile& entry) const;

 private:
  void take(const std::filesystem::path& file);

  std::filesystem::path root_;
  std::vector<ProjectFile> files_;
  std::vector<std::filesystem::path> libraries_;
};

}  // namespace noughts::console
