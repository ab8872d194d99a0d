#pragma once

#include "noughts/base/embedded.hpp"
#include "noughts/game/fault.hpp"
#include "noughts/host/build/build_dir.hpp"

/// From a project to a command. A compile error is a fault. What is not the program's fault, such
/// as a missing compiler or library, is thrown as a Failure.
namespace noughts {

extern const EmbeddedFiles stand_in_files;
extern const EmbeddedFiles watcher_files;

struct BuildJob {
  const Project& project;
  const ProjectFile& entry;
  const BuildDir& build_dir;
  /// Whether the whole folder was named, so that its Makefile or CMake project speaks for it.
  bool is_whole_folder = false;
};

OrFault<Recipe> build_program(const BuildJob& job);
OrFault<Recipe> build_native(const BuildJob& job);
OrFault<Recipe> build_java(const BuildJob& job);
OrFault<Recipe> build_script(const BuildJob& job);

/// Runs a class or a jar, with these arguments.
Recipe java_recipe(const Argv& arguments);

/// The first error in a compiler's output, as the program's fault.
tl::unexpected<Fault> compile_error(const std::string& output);
/// The same, where it is not.
[[noreturn]] void refuse_to_build(std::string_view cause, const std::string& output);

/// Where a tool is installed, if that is not in the system.
Runtime installation_of(const std::string& tool);

}  // namespace noughts
