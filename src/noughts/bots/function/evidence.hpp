#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "noughts/bots/function/convention.hpp"
#include "noughts/bots/function/names.hpp"
#include "noughts/bots/source/scanner.hpp"

namespace noughts {

struct Parameter {
  std::string name;
  Meaning meaning = Meaning::unknown;
  bool is_optional = false;
  /// Its default, if that is a constant.
  std::optional<Symbol> fallback = {};
  /// Its annotation, in lower case and without spaces.
  std::string type = {};
};

/// What a bot's source says of how it is meant to be called.
class Evidence {
 public:
  /// `sources` are the texts of the file and then of the neighbours that it loaded.
  Evidence(const Source& source, const std::vector<std::string>& sources);
  Evidence(const Evidence&) = delete;
  Evidence& operator=(const Evidence&) = delete;

  /// Of `(board, depth=0)`, or of all of a JavaScript function.
  [[nodiscard]] std::vector<Parameter> parameters_of(const std::string& signature) const;

  /// The different constants that are given to names of this meaning.
  [[nodiscard]] std::vector<Symbol> constants(Meaning meaning) const;
  /// Whether it is given to a name that means a mark.
  [[nodiscard]] bool names(const Symbol& symbol) const;
  [[nodiscard]] bool has_literal(const Symbol& symbol) const;
  /// Whether these tokens follow each other anywhere. A name matches by its last part.
  [[nodiscard]] bool says(std::initializer_list<std::string_view> words) const;
  [[nodiscard]] bool function_says(std::string_view name) const;
  /// Whether the function, or one that it calls however indirectly, mentions it.
  [[nodiscard]] bool function_reaches(std::string_view name) const;
  /// The same for a symbol, whether it is spelt out or given a name.
  [[nodiscard]] bool function_reaches(const Symbol& symbol) const;
  /// Whether the function gives it a value, as it would a local.
  [[nodiscard]] bool function_sets(std::string_view name) const;
  [[nodiscard]] bool defines(std::string_view function) const;

  /// Globals, and fields of `self` or `this`, that seem to hold a board or a mark.
  [[nodiscard]] const std::vector<std::string>& variables() const { return variables_; }

  /// The constant that every one of its own calls passes for this parameter.
  [[nodiscard]] std::optional<Symbol> always_passed(std::size_t index, std::string_view name) const;
  /// Whether one of its own calls passes this very variable. Nothing if it has no such calls.
  [[nodiscard]] std::optional<bool> passes(std::string_view variable) const;
  /// The mark that its own program puts where the function says.
  [[nodiscard]] std::optional<Mark> mark_placed(const MarkSymbols& marks) const;

 private:
  void add_constants(SourceTokens tokens);
  void add_assignments(SourceTokens line);
  void add_variables(SourceTokens tokens);
  void add_calls(SourceTokens tokens, std::string_view function);
  /// The function, and those that it calls however indirectly.
  [[nodiscard]] std::vector<SourceTokens> reached_bodies() const;
  [[nodiscard]] std::string annotation_of(std::string_view parameter) const;
  [[nodiscard]] std::optional<Symbol> value_of(SourceTokens tokens) const;

  const Language& language_;
  std::vector<std::vector<SourceToken>> files_;
  std::multimap<std::string, Symbol, std::less<>> constants_;
  /// Names that are also given something that is no constant.
  std::set<std::string, std::less<>> varying_;
  std::vector<std::string> variables_;
  /// The function itself.
  SourceTokens body_;
  /// Its calls from outside itself: the file, and where the name is.
  std::vector<std::pair<SourceTokens, std::size_t>> calls_;
};

}  // namespace noughts
