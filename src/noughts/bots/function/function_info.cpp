#include "noughts/bots/function/function_info.hpp"

#include <algorithm>
#include <array>

#include "noughts/base/text.hpp"
#include "noughts/bots/function/exchange.hpp"

namespace noughts {
namespace {

std::vector<std::string> sources_in(const Json& description) {
  std::vector<std::string> sources;
  for (const Json& text : description.value("sources", Json::array())) {
    if (text.is_string()) sources.push_back(text.get<std::string>());
  }
  return sources;
}

// What a free cell holds on a board on which a game may have begun. That is the commonest value. If
// all values differ, the cells hold their own numbers, and one near the end shows where they start.
Symbol free_symbol_of(const std::vector<Json>& cells, int size) {
  const Json& commonest = *std::ranges::max_element(
      cells, {}, [&](const Json& cell) { return std::ranges::count(cells, cell); });
  if (std::ranges::count(cells, commonest) > 1 || size == 1) {
    if (commonest.is_string()) return Symbol::of(commonest.get<std::string>());
    return commonest.is_number() ? Symbol::of(commonest.get<int>()) : Symbol{};
  }
  const Json& second_last = cells[cells.size() - 2];
  if (second_last.is_string()) return {Symbol::Kind::digit};
  return {second_last == size - 2 ? Symbol::Kind::index : Symbol::Kind::number};
}

// Reads the loader's reply to "peek" as a board, if it has the right number of cells.
std::optional<SampleBoard> as_board(const Json& peeked, const Geometry& geometry) {
  using enum Call::Shape;
  const Json value = peeked.value("value", Json());
  const std::vector cells = cells_in(value);
  const int spare = std::ssize(cells) - geometry.size();
  const bool in_rows = value.is_array() && !value.empty() && value.front().is_array();
  if (spare != 0 && (spare != 1 || !value.is_array() || in_rows)) return std::nullopt;
  if (value.is_object() && !value.contains("1")) return std::nullopt;

  const std::string type = string_at(peeked, "type");
  Call::Shape shape = in_rows ? nested : flat;
  if (spare == 1) shape = padded;
  if (value.is_string()) shape = string;
  if (value.is_object()) shape = type == "str" ? keyed_by_string : keyed;
  if (type.starts_with("numpy")) shape = in_rows ? numpy_nested : numpy_flat;
  if (type.starts_with("numpy float")) shape = in_rows ? float_nested : float_flat;
  return SampleBoard{
      .variable = {}, .shape = shape, .free = free_symbol_of(cells, geometry.size())};
}

class VariableInspector {
 public:
  VariableInspector(FunctionInfo& info, Loader& loader, const BotOptions& options)
      : info_(info), evidence_(info.evidence), loader_(loader), options_(options) {}

  void find_board() {
    for (const std::string& variable : evidence_.variables()) {
      if (meaning_of(variable) != Meaning::board) continue;
      std::optional board = as_board(peek(variable), options_.geometry);
      const bool is_better = !info_.board || evidence_.passes(variable).value_or(false);
      if (!board || !is_better) continue;
      board->variable = variable;
      info_.board = board;
    }
    if (!info_.board && evidence_.defines("initial_state"))
      info_.board = as_board(peek("initial_state()"), options_.geometry);
  }

  void find_unset_marks() {
    for (const std::string& variable : evidence_.variables()) {
      const Meaning meaning = meaning_of(variable);
      const bool is_parameter =
          std::ranges::count(info_.parameters, variable, &Parameter::name) > 0;
      if (meaning == Meaning::board || is_parameter) continue;
      const Json peeked = peek(variable);
      const Json value = peeked.value("value", Json());
      // A variable that the function reads but that does not exist is set by code that did not run.
      const bool is_unset = peeked.empty() ? evidence_.function_mentions(variable) &&
                                                 !evidence_.function_sets(variable)
                                           : value.is_null() || value == Json("");
      const bool shows_turn =
          meaning == Meaning::turn && evidence_.function_mentions(variable) && value.is_string();
      if ((is_unset || shows_turn) && evidence_.function_reaches(variable) &&
          !keeps_a_parameter_in(variable))
        add_unset(variable, meaning);
    }
    // A variable such as `player` is taken for the opponent's mark only if another holds the
    // computer's.
    const bool has_own = std::ranges::any_of(info_.unset_marks, [](const Binding& binding) {
      return meaning_of(binding.variable) == Meaning::own;
    });
    std::erase_if(info_.unset_marks, [&](const Binding& binding) {
      return !has_own && meaning_of(binding.variable) != Meaning::turn;
    });
  }

 private:
  // The loader's reply with the value of `code`, or an empty object if that has no value.
  Json peek(const std::string& code) {
    return loader_.ask({{"peek", code}}, options_.times.move).value_or(Json::object());
  }

  // Whether the function saves its mark in `variable`, as in `if me is None: me = mark`. Setting
  // such a variable would hide the bug that it goes stale when the bot changes sides.
  [[nodiscard]] bool keeps_a_parameter_in(std::string_view variable) const {
    const std::string_view name = variable.substr(variable.rfind('.') + 1);
    const auto is_kept = [&](const Parameter& parameter) {
      return (parameter.meaning == Meaning::mark || parameter.meaning == Meaning::own) &&
             (evidence_.has_sequence({name, "=", parameter.name}) ||
              evidence_.has_sequence({name, "or", parameter.name}) ||
              evidence_.has_sequence({name, "|", "|", parameter.name}));
    };
    return evidence_.function_sets(variable) && std::ranges::any_of(info_.parameters, is_kept);
  }

  void add_unset(const std::string& variable, Meaning meaning) {
    const bool is_own = meaning == Meaning::own || meaning == Meaning::turn;
    info_.unset_marks.push_back(
        {variable, is_own ? Argument::Kind::mark : Argument::Kind::opponent});
  }

  FunctionInfo& info_;
  const Evidence& evidence_;
  Loader& loader_;
  const BotOptions& options_;
};

}  // namespace

FunctionInfo::FunctionInfo(const Source& source, Loader& loader, const BotOptions& options)
    : description(loader.ask({{"describe", 1}}, options.times.start).value_or(Json::object())),
      evidence(source, sources_in(description)),
      parameters(evidence.parameters_of(string_at(description, "signature"))),
      constructor(evidence.parameters_of(string_at(description, "constructor"))) {
  if (source.is_expression() || options.settings.convention) return;
  VariableInspector inspector(*this, loader, options);
  inspector.find_board();
  inspector.find_unset_marks();
}

bool FunctionInfo::is_cs50() const {
  const auto is_defined = [&](std::string_view name) { return evidence.defines(name); };
  return std::ranges::all_of(std::array{"initial_state", "player", "actions", "result", "winner",
                                        "terminal", "utility"},
                             is_defined) &&
         std::ranges::count(parameters, false, &Parameter::is_optional) == 1 &&
         (!board || (board->shape == Call::Shape::nested && board->free == Symbol{})) &&
         evidence.has_literal(Symbol::of("X")) && evidence.has_literal(Symbol::of("O"));
}

}  // namespace noughts
