#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace noughts {

struct Language {
  std::string_view interpreter;
  /// Debian's, for advice.
  std::string_view package;
  /// The option that runs a script given as an argument.
  std::string_view script_option;
  /// A script that runs the loader, its first argument. Empty to run the loader itself.
  std::string_view starter;
  /// The files of `loader_files` that are joined to make the loader of its functions.
  std::vector<std::string_view> loader;
  std::string_view null_word;
  std::string_view comment;
};

extern const Language python;
extern const Language javascript;
extern const Language ruby;

/// By the file's extension. Null if there is none for it.
const Language* language_of(std::string_view file);

struct HostedFunction;

struct Source {
  const Language* language = nullptr;
  std::filesystem::path file;
  /// A function's name, or an expression.
  std::string entry;
  /// The folder that holds all of its project, as far as is known.
  std::filesystem::path root;
  /// In place of a file.
  std::shared_ptr<const HostedFunction> hosted = nullptr;

  [[nodiscard]] bool is_expression() const;
  /// `move`, of `Bot.move`.
  [[nodiscard]] std::string_view function_name() const;
};

}  // namespace noughts
