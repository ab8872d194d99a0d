#include "noughts/base/json.hpp"

#include <tuple>

namespace noughts {

std::string json_line(const Json& value) {
  return value.dump(-1, ' ', true, Json::error_handler_t::replace);
}

Json json_object(std::size_t keys) {
  Json object = Json::object();
  object.get_ref<Json::object_t&>().reserve(keys);
  return object;
}

std::string string_at(const Json& object, std::string_view key) {
  const auto found = object.find(key);
  return found != object.end() && found->is_string() ? found->get<std::string>() : "";
}

std::optional<Json> parse_json(std::string_view text) {
  // Copying and printing recurse, so outside text must not choose how deep.
  const auto shallow = [](int depth, Json::parse_event_t, Json&) { return depth < 8; };
  Json parsed = Json::parse(text, shallow, false);
  if (parsed.is_discarded()) return std::nullopt;
  return std::optional<Json>(std::in_place, std::move(parsed));
}

bool is_unfinished_json(std::string_view text) {
  try {
    std::ignore = Json::parse(text);
  } catch (const Json::parse_error& error) {
    // The parser counts the end of the input as one more byte.
    return error.byte > text.size();
  } catch (const Json::exception&) {
    return false;
  }
  return false;
}

}  // namespace noughts
