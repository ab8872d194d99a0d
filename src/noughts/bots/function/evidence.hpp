#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "noughts/bots/function/convention.hpp"
#include "noughts/bots/function/meaning.hpp"
#include "noughts/bots/source/scanner.hpp"

namespace noughts {

struct Parameter {
  std::string name;
  Meaning meaning = Meaning::unknown;
  bool is_optional = false;
  /// Set only if the default is a constant.
  std::optional<Symbol> default_value = {};
  /// All that follows the name in the definition, in lower case and without spaces. For an
  /// annotation, that includes the colon, as in `:list[str]`.
  std::string type = {};
};

/// What a bot's source says about how its function is meant to be called. For example, `AI = "O"`
/// names the computer's mark, and a call `minimax(board, 0, True)` shows two of the arguments.
/// Below, "the function" is the bot's, and "its callers" are the calls of it elsewhere in the
/// source.
class Evidence {
 public:
  /// `sources` are the texts of the file and then of the neighbours that it loaded.
  Evidence(const Source& source, const std::vector<std::string>& sources);
  Evidence(const Evidence&) = delete;
  Evidence& operator=(const Evidence&) = delete;

  /// Reads a signature such as `(board, depth=0)`, or the whole text of a JavaScript function.
  [[nodiscard]] std::vector<Parameter> parameters_of(const std::string& signature) const;

  /// The distinct constants that are assigned to names with this meaning.
  [[nodiscard]] std::vector<Symbol> constants(Meaning meaning) const;
  /// Whether the symbol is assigned to a name that means a mark, as in `HUMAN = 1`.
  [[nodiscard]] bool is_named_mark(const Symbol& symbol) const;
  [[nodiscard]] bool has_literal(const Symbol& symbol) const;
  /// Whether these tokens follow each other anywhere. A name matches by its last part.
  [[nodiscard]] bool has_sequence(std::initializer_list<std::string_view> words) const;
  [[nodiscard]] bool function_mentions(std::string_view name) const;
  /// Whether the name appears in the function, or in any function that it leads to.
  [[nodiscard]] bool function_reaches(std::string_view name) const;
  /// Whether the symbol appears in those functions, as a literal or as a named constant.
  [[nodiscard]] bool function_reaches(const Symbol& symbol) const;
  /// Whether the function assigns to the name or declares it, so that it is probably a local.
  [[nodiscard]] bool function_sets(std::string_view name) const;
  [[nodiscard]] bool defines(std::string_view function) const;

  /// Globals, and fields of `self` or `this`, that seem to hold a board or a mark.
  [[nodiscard]] const std::vector<std::string>& variables() const { return variables_; }

  /// The constant that all its callers pass for this parameter, if they agree.
  [[nodiscard]] std::optional<Symbol> always_passed(std::size_t index, std::string_view name) const;
  /// Whether one of its callers passes this variable. Nothing if it has no callers.
  [[nodiscard]] std::optional<bool> passes(std::string_view variable) const;
  /// The mark that its callers put in the cell that it returns, as in `board[best(board)] = "O"`.
  [[nodiscard]] std::optional<Mark> mark_placed(const MarkSymbols& marks) const;

 private:
  void add_constants(SourceTokens tokens);
  void add_assignments(SourceTokens line);
  void add_variables(SourceTokens tokens);
  void add_calls(SourceTokens tokens, std::string_view function);
  /// The bodies of the function and of all the functions that it leads to.
  [[nodiscard]] std::vector<SourceTokens> reached_bodies() const;
  [[nodiscard]] std::string annotation_of(std::string_view parameter) const;
  /// The value of a literal, of an infinity, or of a name that is only ever given one constant.
  [[nodiscard]] std::optional<Symbol> value_of(SourceTokens tokens) const;

  const Language& language_;
  std::vector<std::vector<SourceToken>> files_;
  std::multimap<std::string, Symbol, std::less<>> constants_;
  /// Names that are somewhere assigned a value that is not a constant.
  std::set<std::string, std::less<>> varying_;
  std::vector<std::string> variables_;
  /// The function's definition, or the expression.
  SourceTokens body_;
  /// Its callers, each as a file and the index of the function's name in it.
  std::vector<std::pair<SourceTokens, std::size_t>> calls_;
};

}  // namespace noughts
