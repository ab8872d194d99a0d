#include "noughts/bots/source/language.hpp"

#include <algorithm>

#include "noughts/base/text.hpp"

namespace noughts {

// `python3 -c` puts the current folder first on the path, where a json.py would be run.
const Language python{.interpreter = "python3",
                      .package = "python3",
                      .script_option = "-c",
                      .starter =
                          "import sys; sys.path[:] = filter(None, sys.path); "
                          "exec(compile(sys.argv.pop(1), '<loader>', 'exec'))",
                      .loader = {"_calling.py", "_rng_watch.py", "loader.py"},
                      .null_word = "None",
                      .comment = "#"};
const Language javascript{"node", "nodejs", "-e", "", {"rng_watch.cjs", "loader.cjs"},
                          "null", "//"};
const Language ruby{"ruby", "ruby", "-e", "", {"rng_watch.rb", "loader.rb"}, "nil", "#"};

const Language* language_of(std::string_view file) {
  if (file.ends_with(".py")) return &python;
  if (file.ends_with(".rb")) return &ruby;
  for (const std::string_view ending :
       {".js", ".mjs", ".cjs", ".jsx", ".ts", ".mts", ".cts", ".tsx"}) {
    if (file.ends_with(ending)) return &javascript;
  }
  return nullptr;
}

bool Source::is_expression() const {
  // `Bot().move` names a function too.
  return !std::ranges::all_of(replace_all(entry, "().", "."), [](char symbol) {
    return is_ascii_letter(symbol) || is_digit(symbol) || has("_.$?!:", {&symbol, 1}) ||
           static_cast<unsigned char>(symbol) >= 0x80;
  });
}

std::string_view Source::function_name() const {
  return std::string_view(entry).substr(entry.rfind('.') + 1);
}

}  // namespace noughts
