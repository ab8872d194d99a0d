#pragma once

#include <unistd.h>

#include <cstddef>
#include <utility>

namespace noughts {

/// Owns a file descriptor. It is all inline, because the helper programs in host/ use it without
/// linking the library.
class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor() {
    if (number_ >= 0) close(number_);
  }

  [[nodiscard]] int get() const { return number_; }

 private:
  int number_;
};

/// How many more files this process may open.
std::size_t descriptors_left();

}  // namespace noughts
