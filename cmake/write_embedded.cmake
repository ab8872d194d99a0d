# Run by embed(): writes the bytes of `files` to the C++ file `source`, as the table noughts::`name`.
# A compiler reads a string of escapes many times faster than a list of numbers.
foreach(file IN LISTS files)
  cmake_path(GET file FILENAME file_name)
  file(SIZE ${file} size)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE ".." "\\\\x\\0" escapes "${hex}")
  string(APPEND rows "  {\"${file_name}\", {\"${escapes}\", ${size}}},\n")
endforeach()
file(WRITE ${source} "#include <array>
#include \"noughts/base/embedded.hpp\"
#pragma GCC diagnostic ignored \"-Woverlength-strings\"
namespace noughts {
constexpr auto ${name}_rows = std::to_array<EmbeddedFile>({\n${rows}});
constinit const EmbeddedFiles ${name}{${name}_rows};
}
")
