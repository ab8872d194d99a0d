#include "fuzz.hpp"

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name for it
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  noughts::fuzz::try_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
