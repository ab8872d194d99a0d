#include "noughts/bots/source/by_products.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

// `whole` is the path with a slash before it, so that "/test" finds a name that starts with "test".
enum class PathPart : std::uint8_t { whole, name, stem };

// A file is a by-product if that part of its path, in lower case, contains one of the patterns.
struct ByProductRule {
  Sought sought;
  PathPart part;
  std::string_view patterns;
};

constexpr auto by_product_rules = std::to_array<ByProductRule>({
    {Sought::console_game, PathPart::whole, "/test _test. .test. test.java /spec/ .spec. bench"},
    {Sought::console_game, PathPart::whole, "/setup.py /__init__.py .config. .d.ts /cmakefiles/"},
    {Sought::tk_window, PathPart::name, "test setup __init__"},
    {Sought::web_page, PathPart::whole, "/test /spec coverage/ htmlcov/ /_build/"},
    {Sought::named_function, PathPart::whole, "/dist/ /build/ .min."},
    {Sought::named_function, PathPart::stem, "test"},
    {Sought::move_function, PathPart::stem, "test"},
});

constexpr std::string_view derived_extensions = ".bak .old .orig .pyc .o .tar .tgz .7z .rar";
constexpr std::string_view tool_folders = "node_modules venv site-packages __MACOSX";

std::string part_of(const std::filesystem::path& file, PathPart part) {
  if (part == PathPart::whole) return "/" + file.native();
  return part == PathPart::name ? file.filename() : file.stem();
}

bool is_listed_in(std::string_view list, std::string_view word) {
  return std::ranges::count(split_words(list), word) > 0;
}

}  // namespace

bool is_by_product(const std::filesystem::path& file, Sought sought) {
  return std::ranges::any_of(by_product_rules, [&](const ByProductRule& rule) {
    if (rule.sought != sought) return false;
    // These words end in "test", and are likely names for a bot.
    const std::string text =
        blanked(lower_case(part_of(file, rule.part)),
                {"smartest", "fastest", "latest", "greatest", "shortest", "contest"});
    return std::ranges::any_of(split_words(rule.patterns),
                               [&](std::string_view pattern) { return has(text, pattern); });
  });
}

bool is_derived_file(const std::filesystem::path& file) {
  return is_listed_in(derived_extensions, lower_case(file.extension().native()));
}

bool is_hidden_or_cache(std::string_view name) {
  return name.starts_with('.') || name == "__pycache__";
}

bool is_made_by_a_tool(std::string_view name) {
  return is_hidden_or_cache(name) || is_listed_in(tool_folders, name);
}

}  // namespace noughts
