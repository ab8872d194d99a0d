#include "cli/terminal/terminal.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <clocale>
#include <cstdlib>
#include <cwchar>
#include <system_error>

#include "noughts/base/text.hpp"

namespace noughts::cli {
namespace {

std::string_view setting(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

}  // namespace

bool is_terminal(std::FILE* stream) {
  return isatty(fileno(stream)) != 0 && setting("TERM") != "dumb";
}

std::string styled(Style style, std::string_view text) {
  static const bool in_colour = is_terminal(stdout) && setting("NO_COLOR").empty();
  if (!in_colour) return std::string(text);
  constexpr auto codes = std::to_array({"1", "2", "4", "1;31", "1;32", "1;33", "1;34", "1;35"});
  return fmt::format("\x1b[{}m{}\x1b[0m", codes[static_cast<std::size_t>(style)], text);
}

std::size_t display_width(std::string text) {
  for (std::size_t start = 0; (start = text.find('\x1b')) != std::string::npos;) {
    text.erase(start, text.find('m', start) + 1 - start);
  }
  // wcwidth knows Unicode only in a UTF-8 locale, and the program itself stays in the C locale.
  static const locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr);
  const locale_t previous = uselocale(utf8);
  std::size_t columns = 0;
  for (const std::string_view character : split_characters(text)) {
    const int width = wcwidth(static_cast<wchar_t>(first_character(character).code.value_or(U'?')));
    columns += width < 0 ? 1 : width;
  }
  uselocale(previous);
  return columns;
}

void print_line(std::string_view line) { fmt::print("{}\n", line); }

void complain(std::string_view message) noexcept {
  std::fflush(stdout);
  std::fputs(("noughts: " + printable(message) + "\n").c_str(), stderr);
}

void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write the output");
  }
}

}  // namespace noughts::cli
