#include "cli/json.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace noughts::cli {

Json::Json(double value) : text_(nlohmann::json(value).dump()) {}

Json::Json(std::string_view value) {
  // Records run to millions of lines, and nearly every string in them needs no escape.
  const auto plain = [](char symbol) {
    return symbol >= ' ' && symbol <= '~' && symbol != '"' && symbol != '\\';
  };
  if (std::ranges::all_of(value, plain)) {
    text_.append(1, '"').append(value).push_back('"');
  } else {
    text_ = nlohmann::json(value).dump(-1, ' ', true, nlohmann::json::error_handler_t::replace);
  }
}

Json Json::object(std::initializer_list<Member> members) {
  Json object;
  object.text_ = "{}";
  for (const auto& [key, value] : members) object.set(key, value);
  return object;
}

Json Json::array() {
  Json list;
  list.text_ = "[]";
  return list;
}

Json& Json::set(std::string_view key, const Json& value) {
  append(Json(key).text_ + ':', value);
  return *this;
}

Json& Json::push(const Json& item) {
  append("", item);
  return *this;
}

void Json::append(std::string_view label, const Json& value) {
  const char closer = text_.back();
  text_.pop_back();
  if (text_.size() > 1) text_ += ',';
  text_.append(label).append(value.text_).push_back(closer);
}

void print_json(const Json& value) { fmt::print("{}\n", value.text()); }

}  // namespace noughts::cli
