#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace noughts {

/// Its keys keep their order.
using Json = nlohmann::ordered_json;

/// One line of ASCII, without its end. Bytes that are not UTF-8 become U+FFFD.
std::string json_line(const Json& value);

/// Nothing unless all of `text` is JSON. What is nested more than eight deep is left out.
std::optional<Json> parse_json(std::string_view text);

/// Whether `text` is not JSON, but only because it ends too soon.
bool is_unfinished_json(std::string_view text);

/// An empty object with room for that many keys. Growing one copies all that it holds.
Json json_object(std::size_t keys);

/// Empty unless `object` has a string there.
std::string string_at(const Json& object, std::string_view key);

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace noughts
