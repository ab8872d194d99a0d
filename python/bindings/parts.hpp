#pragma once

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "cli/arguments.hpp"
#include "dispatcher.hpp"

/// python/noughts/_core.pyi describes what these define.
namespace noughts::bindings {

/// What would be typed for each option of a command, by its name there.
using Typed = std::map<std::string, std::vector<std::string>>;

/// `players` has a table or a hosted callable for each name that is not the command's own. It must
/// outlive the players that are made of them.
cli::Arguments arguments_for(const std::string& verb, const Typed& typed, const py::dict& players,
                             const std::shared_ptr<MainThreadDispatcher>& dispatcher);

/// Its message, and what a Python program can do about it.
std::string advised(const Error& error);

void define_verbs(py::module_& module);
void define_tables(py::module_& module);
void define_environments(py::module_& module);

}  // namespace noughts::bindings
