#pragma once

#include <nlohmann/json.hpp>
#include <optional>
#include <string>
#include <string_view>

namespace noughts {

/// A JSON value whose objects keep their keys in the order that they were added.
using Json = nlohmann::ordered_json;

/// `value` as one line of ASCII, without a line feed. Bytes that are not UTF-8 become U+FFFD.
std::string json_line(const Json& value);

/// Nothing unless all of `text` is JSON. What is nested more than eight deep is left out.
std::optional<Json> parse_json(std::string_view text);

/// Whether `text` is not JSON, but only because it ends too soon.
bool is_unfinished_json(std::string_view text);

/// An empty object with room for that many keys. This saves time, because an object copies all its
/// values whenever it grows.
Json json_object(std::size_t keys);

/// The string that `object` has under `key`, or an empty one if it has anything else or nothing.
std::string string_at(const Json& object, std::string_view key);

template <typename Value>
Json or_null(const std::optional<Value>& value) {
  return value ? Json(*value) : Json();
}

}  // namespace noughts
