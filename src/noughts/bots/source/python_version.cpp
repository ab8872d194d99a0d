#include "noughts/bots/source/python_version.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "noughts/base/text.hpp"
#include "noughts/bots/source/scanner.hpp"

namespace noughts {
namespace {

constexpr auto python2_names = std::to_array<std::string_view>(
    {"raw_input", "xrange", "unichr", "basestring", "has_key", "iteritems", "iterkeys",
     "itervalues", "maxint", "Tkinter", "tkMessageBox", "cPickle"});

// The first construct or name in the source that only Python 2 has.
std::optional<std::string> python2_feature(std::string_view source) {
  // A program that is written for both versions tests for the `python2_names`, or defines them.
  if (has_any(source, {"NameError", "ImportError", "version_info", "six.moves"}))
    return std::nullopt;
  const std::vector tokens = tokenize(source, languages::python);
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    const SourceToken& token = tokens[at];
    const SourceToken& next = tokens[at + 1];
    if (token.kind != SourceToken::Kind::name) continue;
    const bool starts_line = at == 0 || tokens[at - 1].line != token.line;
    if (token.is("print") && starts_line && next.line == token.line &&
        next.kind != SourceToken::Kind::sign) {
      return "print without brackets";
    }
    if (std::ranges::count(python2_names, token.last_name()) == 0) continue;
    // A bare `maxint` is the program's own variable. Only `sys.maxint` belongs to Python 2.
    if (token.is("maxint")) continue;
    if (next.is("=") || (at > 0 && tokens[at - 1].is("as")) || is_definition(tokens, at))
      return std::nullopt;
    return std::string(token.last_name());
  }
  return std::nullopt;
}

// The feature of Python 2 that an error message shows. The error may have come from another of the
// program's files.
std::optional<std::string> python2_feature_in_error(std::string_view error) {
  if (has(error, "Missing parentheses in call to")) return "print or exec without brackets";
  if (has(error, "exception types must be parenthesized")) return "a comma after except";
  for (const std::string_view name : python2_names) {
    if (has(error, fmt::format("'{}'", name))) return std::string(name);
  }
  return std::nullopt;
}

}  // namespace

PythonVersion::PythonVersion(std::string_view source) : python2_feature_(python2_feature(source)) {}

std::optional<std::string> PythonVersion::excuse_for(std::string_view error) const {
  std::optional feature = python2_feature_;
  if (!feature) feature = python2_feature_in_error(error);
  if (feature) {
    return fmt::format("it is written for Python 2 (it has {}), and only Python 3 is run",
                       *feature);
  }
  // Python 3.11 and earlier give these errors for f-strings that 3.12 allows.
  if (has_any(error, {"f-string: unmatched '['", "f-string: unmatched '('",
                      "f-string expression part cannot include"})) {
    return "it has an f-string that may need Python 3.12 or later; put such a python3 first on "
           "PATH";
  }
  return std::nullopt;
}

}  // namespace noughts
