#pragma once

#include <string_view>

/// The files of web/, built into the library.
namespace noughts {

extern const std::string_view page_markup;
extern const std::string_view page_style;
extern const std::string_view page_script;
extern const std::string_view feedback_markup;

}  // namespace noughts
