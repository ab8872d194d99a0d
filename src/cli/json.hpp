#pragma once

#include <concepts>
#include <cstddef>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <utility>

namespace noughts::cli {

/// A JSON value on its way out, held as text. It fronts nlohmann-json, which is slow to compile.
/// The conversions are implicit so that objects read as literals.
class Json {
 public:
  using Member = std::pair<std::string_view, Json>;

  Json(std::nullptr_t = nullptr) : text_("null") {}
  Json(bool value) : text_(value ? "true" : "false") {}
  Json(std::integral auto value) : text_(std::to_string(value)) {}
  Json(double value);
  /// Bytes that are not UTF-8 become U+FFFD, and all that is not ASCII is escaped.
  Json(std::string_view value);
  Json(const std::string& value) : Json(std::string_view(value)) {}
  Json(const char* value) : Json(std::string_view(value)) {}
  template <typename Value>
  Json(const std::optional<Value>& value) : Json(value ? Json(*value) : Json()) {}

  static Json object(std::initializer_list<Member> members = {});

  static Json array();
  static Json array(auto&& items) {
    Json list = array();
    for (const auto& item : items) list.push(item);
    return list;
  }

  /// Requires an object that lacks the key.
  Json& set(std::string_view key, const Json& value);
  /// Requires an array.
  Json& push(const Json& item);

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void append(std::string_view label, const Json& value);

  std::string text_;
};

/// One line on stdout.
void print_json(const Json& value);

}  // namespace noughts::cli
