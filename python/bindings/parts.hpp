#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "dispatcher.hpp"

/// The native half of the Python package, `noughts._core`, whose types are in
/// python/noughts/_core.pyi. Python turns keywords into the text that would be typed at the
/// command, and this code builds requests from it with the command's own parser, so the two accept
/// the same options. For example, `noughts.match("clever", "random", games=10)` calls `run` with
/// the verb "match" and `--games` as "10", and gets back the command's JSON.
namespace noughts::bindings {

/// What would be typed for each option of a command, by its name there.
using Typed = std::map<std::string, std::vector<std::string>>;

/// The arguments of a verb. `players` maps each name that stands for a Python object to its table
/// or callable, and must outlive the players that are made from them.
cli::Arguments arguments_for(const std::string& verb, const Typed& typed, const py::dict& players,
                             const std::shared_ptr<MainThreadDispatcher>& dispatcher);

/// The error's message, and what a Python program can do about it.
std::string advised(const Error& error);

void define_verbs(py::module_& module);
void define_tables(py::module_& module);
void define_environments(py::module_& module);

}  // namespace noughts::bindings
