#pragma once

#include <string_view>

/// The files of web/, built into the program.
namespace noughts::cli {

extern const std::string_view page_markup;
extern const std::string_view page_style;
extern const std::string_view page_script;

}  // namespace noughts::cli
