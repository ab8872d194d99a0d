#pragma once

#include <gmpxx.h>

#include <cstdint>

namespace noughts {

/// An exact rational number. `get_str()` gives `23/24`, `0` or `1`.
using Fraction = mpq_class;

/// The fraction in lowest terms. GMP needs that form for arithmetic and comparison, but its
/// constructor does not reduce.
inline Fraction ratio(std::uint64_t numerator, std::uint64_t denominator) {
  Fraction fraction{mpz_class(numerator), mpz_class(denominator)};
  fraction.canonicalize();
  return fraction;
}

}  // namespace noughts
