#pragma once

#include <mutex>

#include "noughts/bots/gui/scene.hpp"
#include "noughts/bots/source/project.hpp"
#include "noughts/game/result.hpp"

namespace noughts::gui {

/// A project's files as a web site, which knows what it was asked for in vain. Threads may share
/// one.
class Site {
 public:
  /// No request for it leaves the browser.
  static constexpr std::string_view origin = "http://noughts.localhost/";

  struct File {
    std::string_view type;
    std::string bytes;
  };

  /// `entry` is from the project's root.
  Site(std::shared_ptr<const Project> project, std::filesystem::path entry)
      : project_(std::move(project)), entry_(std::move(entry)) {}

  [[nodiscard]] std::string start_address() const;

  /// Requires an address of its own. `kind` is a resource type of the DevTools protocol.
  std::optional<File> fetch(std::string_view address, std::string_view kind);
  /// Notes that a request to the network was blocked, or failed.
  void note_unreached(std::string_view address, std::string_view kind, bool was_blocked);

  /// The script or the answer that it has lacked.
  [[nodiscard]] std::optional<Error> lack() const;
  [[nodiscard]] bool lacks_styles() const;

 private:
  [[nodiscard]] std::optional<std::filesystem::path> file_at(
      const std::filesystem::path& path) const;
  void note_lack(Error error);

  std::shared_ptr<const Project> project_;
  std::filesystem::path entry_;
  mutable std::mutex mutex_;
  std::optional<Error> lack_;
  bool lacks_styles_ = false;
};

}  // namespace noughts::gui
