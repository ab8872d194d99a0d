#pragma once

#include "noughts/base/embedded.hpp"
#include "noughts/game/fault.hpp"
#include "noughts/host/build/build_dir.hpp"

/// host/build turns a user's source files into a command that runs them. It works on a private copy
/// of the project, and needs no build instructions:
///
///     const BuildDir build_dir(project, true, {}, budget);
///     build_program({project, *project.find("game.c"), build_dir});  // a Recipe for ./.game
///
/// Many programs were written on Windows or for a laxer compiler, so stand_ins/ has small versions
/// of what they expect, such as conio.h, and a failed build is retried with lenient options. A
/// compile error that remains is the program's fault, and is returned as a Fault. Anything else,
/// such as a missing compiler or library, is thrown as a Failure.
namespace noughts {

struct BuildJob {
  const Project& project;
  const ProjectFile& entry;
  const BuildDir& build_dir;
  /// Whether the user named the whole folder. Only then is its Makefile or CMake project used.
  bool is_whole_folder = false;
};

/// Calls whichever of the next three suits the language of the entry.
OrFault<Recipe> build_program(const BuildJob& job);
OrFault<Recipe> build_native(const BuildJob& job);
OrFault<Recipe> build_java(const BuildJob& job);
OrFault<Recipe> build_script(const BuildJob& job);

/// The recipe that runs `java` with these arguments, which name a class or a jar.
Recipe java_recipe(const Argv& arguments);

/// The first error in a compiler's output, as the program's fault.
tl::unexpected<Fault> compile_error(const std::string& output);
/// Throws a Failure with `cause` and that first error, for a build that failed through no fault of
/// the program's.
[[noreturn]] void refuse_to_build(std::string_view cause, const std::string& output);

/// What the sandbox must show for a tool to run: the folder above its `bin`.
Runtime installation_of(const std::string& tool);

}  // namespace noughts
