#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/bot.hpp"
#include "noughts/bots/process/channel.hpp"

namespace noughts {

// The scripts in loaders/. Each takes a file and an entry as its arguments, and speaks JSON, one
// object a line, on descriptors 3 and 4:
//
//   at the start   {"least": 1, "most": 2, "numpy": false, "symbols": false}   see Signature
//   request        {"args": [...], "shape": "keyed"}  or, for an expression,  {"names": {...}}
//   reply          {"value": ..., "board": ...}              the first argument after the call
//   on any failure {"error": "..."}
extern const std::string_view python_loader;
extern const std::string_view javascript_loader;
extern const std::string_view ruby_loader;

struct Language {
  std::string_view interpreter;
  /// The option that runs a script given as an argument.
  std::string_view script_option;
  const std::string_view* loader;
  std::string_view null_word;
};

/// By the file's extension. Null if there is none for it.
const Language* language_of(std::string_view file);

struct Source {
  const Language* language = nullptr;
  std::string file;
  /// A function's name, or an expression.
  std::string entry;

  [[nodiscard]] bool is_expression() const;
};

struct Signature {
  int least_arguments = 0;
  int most_arguments = 0;
  bool uses_numpy = false;
  /// Whether its loader turns a string such as ":x" into a symbol.
  bool has_symbols = false;
};

/// What came of a call, as the parts of it that could be a move.
struct Reply {
  /// The whole numbers of the result, in order. Anything else in it is -1.
  std::vector<int> numbers;
  /// Where the board, as returned or as left behind, differs from the one given in one place.
  std::optional<int> changed_index;
  /// The result, for a person.
  std::string text;
};

/// One running loader.
class Loader {
 public:
  Loader(const Source& source, const BotOptions& options);

  /// Starts it if it is not running.
  OrFault<Signature> load();

  /// `request` is one line of JSON. After an exception in the bot the loader is still running.
  OrFault<Reply> call(const std::string& request, Seconds limit);

  Channel& channel() { return channel_; }

 private:
  Seconds start_time_;
  Channel channel_;
  Signature signature_;
};

}  // namespace noughts
