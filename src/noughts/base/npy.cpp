#include "noughts/base/npy.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <ranges>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

std::uint64_t unsigned_in(std::string_view bytes, bool is_big_endian) {
  std::uint64_t bits = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    bits = (bits << 8U) |
           static_cast<unsigned char>(bytes[is_big_endian ? at : bytes.size() - 1 - at]);
  }
  return bits;
}

double half_float(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits >> 10U) & 31U);
  const auto fraction = static_cast<double>(bits & 1023U);
  double size =
      exponent == 0 ? std::ldexp(fraction, -24) : std::ldexp(1024 + fraction, exponent - 25);
  if (exponent == 31) size = fraction == 0 ? INFINITY : NAN;
  return (bits >> 15U) != 0 ? -size : size;
}

// `type` is such as `<f8`.
double number_in(std::string_view bytes, std::string_view type) {
  const std::uint64_t bits = unsigned_in(bytes, type[0] == '>');
  const std::size_t spare = 64 - (8 * bytes.size());
  if (type[1] == 'i') return static_cast<double>(static_cast<std::int64_t>(bits << spare) >> spare);
  if (type[1] != 'f') return static_cast<double>(bits);
  if (bytes.size() == 2) return half_float(bits);
  return bytes.size() == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits))
                           : std::bit_cast<double>(bits);
}

// What follows `key` in the header's dictionary, between the two characters.
std::string_view entry_in(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t at = header.find(key);
  const std::size_t begin = at == std::string_view::npos ? at : header.find(open, at + key.size());
  return begin == std::string_view::npos
             ? ""
             : header.substr(begin + 1, header.find(close, begin + 1) - begin - 1);
}

std::size_t place_in_fortran_order(std::size_t index, const std::vector<std::size_t>& shape) {
  std::size_t place = 0;
  for (const std::size_t extent : std::views::reverse(shape)) {
    place = (place * extent) + (index % extent);
    index /= extent;
  }
  return place;
}

}  // namespace

Result<NumberArray> read_npy(std::string_view bytes, const std::string& file) {
  const auto refusal = [&](std::string_view cause) {
    return failure(fmt::format("'{}' {}", file, cause));
  };
  if (!bytes.starts_with("\x93NUMPY") || bytes.size() < 12)
    return refusal("is no array from numpy.save");
  if (bytes[6] < 1 || bytes[6] > 3) return refusal("is in a later version of NumPy's format");
  const std::size_t length_size = bytes[6] == 1 ? 2 : 4;
  std::string_view rest = bytes.substr(8 + length_size);
  const std::string_view header = rest.substr(0, unsigned_in(bytes.substr(8, length_size), false));
  rest.remove_prefix(header.size());

  const std::string_view type = entry_in(header, "'descr'", '\'', '\'');
  if (type.size() != 3 ||
      std::ranges::count(split_words("b1 f2 f4 f8 i1 i2 i4 i8 u1 u2 u4 u8"), type.substr(1)) == 0)
    return refusal("does not hold plain numbers; save an array of floats");
  const std::size_t width = type[2] - '0';
  NumberArray array;
  double count = 1;
  for (const std::string_view extent :
       split(trimmed(entry_in(header, "'shape'", '(', ')'), " ,"), ',')) {
    array.shape.push_back(parse_number<std::size_t>(trimmed(extent)).value_or(1));
    count *= static_cast<double>(array.shape.back());
  }
  if (count * static_cast<double>(width) != static_cast<double>(rest.size()))
    return refusal("is cut short, or goes on after its array");
  const bool is_fortran = has(entry_in(header, "'fortran_order'", ':', ','), "True");
  array.values.resize(rest.size() / width);
  for (std::size_t index = 0; index < array.values.size(); ++index) {
    const std::size_t place = is_fortran ? place_in_fortran_order(index, array.shape) : index;
    array.values[index] = number_in(rest.substr(place * width, width), type);
  }
  return array;
}

}  // namespace noughts
