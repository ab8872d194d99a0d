#include "noughts/host/watch/java_classes.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

// The library's methods whose calls are redirected to Chance.java. Each is given by its class, its
// name, and as much of its type as tells it from its overloads.
constexpr auto replaced_methods = std::to_array<std::string_view>(
    {"java/lang/Math.random(", "java/lang/StrictMath.random(",
     "java/lang/System.currentTimeMillis(", "java/lang/System.nanoTime(",
     "java/util/Collections.shuffle(Ljava/util/List;)",
     "java/util/concurrent/ThreadLocalRandom.current("});
// Methods that use chance and have no replacement. Set.of and Map.of are among them because their
// order of iteration differs in each run.
constexpr auto unwatched_methods = std::to_array<std::string_view>(
    {"java/security/SecureRandom.", "java/util/SplittableRandom.", "java/util/random/",
     "java/util/Random.from(", "java/util/UUID.randomUUID(", "java/util/Date.<init>()",
     "java/util/Calendar.getInstance(", "java/util/GregorianCalendar.<init>()", "java/time/Clock.",
     "java/lang/ProcessHandle.", "java/util/Set.of(", "java/util/Set.copyOf(", "java/util/Map.of"});

std::string two_bytes(std::size_t number) {
  return {static_cast<char>(number >> 8U), static_cast<char>(number)};
}

// The constant pool of a class file, as section 4.4 of the Java Virtual Machine Specification has
// it.
class ConstantPool {
 public:
  static constexpr char utf8 = 1;
  static constexpr char class_name = 7;
  static constexpr char method = 10;
  static constexpr char interface_method = 11;
  static constexpr std::size_t count_offset = 8;

  explicit ConstantPool(std::string_view bytes) : bytes_(bytes) {
    // The size in bytes of an entry with each tag, or 0 for an invalid tag. A UTF-8 entry is
    // followed by as many more bytes as its length field says.
    constexpr std::array<std::uint8_t, 21> sizes{0, 3, 0, 5, 5, 9, 9, 3, 3, 5, 5,
                                                 5, 5, 0, 0, 4, 3, 5, 5, 3, 3};
    while (offsets_.size() < number_at(count_offset)) {
      const std::size_t tag = end_ < bytes.size() ? static_cast<std::uint8_t>(bytes[end_]) : 0;
      if (tag >= sizes.size() || sizes[tag] == 0) return;
      // A long or a double takes two places.
      offsets_.insert(offsets_.end(), sizes[tag] == 9 ? 2 : 1, end_);
      end_ += sizes[tag] + (tag == utf8 ? number_at(end_ + 1) : 0);
    }
    is_whole_ = bytes.starts_with("\xca\xfe\xba\xbe") && end_ < bytes.size();
  }

  [[nodiscard]] bool is_whole() const { return is_whole_; }
  [[nodiscard]] std::size_t size() const { return offsets_.size(); }
  [[nodiscard]] std::size_t end() const { return end_; }
  [[nodiscard]] char tag_of(std::size_t entry) const { return bytes_[offset_of(entry)]; }
  [[nodiscard]] std::size_t offset_of(std::size_t entry) const {
    return entry < size() ? offsets_[entry] : 0;
  }
  /// The first or second entry that an entry refers to.
  [[nodiscard]] std::size_t part_of(std::size_t entry, std::size_t part) const {
    return number_at(offset_of(entry) + 1 + (2 * part));
  }

  [[nodiscard]] std::string superclass() const { return text_of(part_of(number_at(end_ + 4), 0)); }
  /// The class, name and type of a method, such as `java/lang/Math.random()D`.
  [[nodiscard]] std::string name_of_method(std::size_t entry) const {
    const std::size_t name_and_type = part_of(entry, 1);
    return text_of(part_of(part_of(entry, 0), 0)) + "." + text_of(part_of(name_and_type, 0)) +
           text_of(part_of(name_and_type, 1));
  }

 private:
  [[nodiscard]] std::size_t number_at(std::size_t offset) const {
    if (offset + 1 >= bytes_.size()) return 0;
    return (256U * static_cast<std::uint8_t>(bytes_[offset])) +
           static_cast<std::uint8_t>(bytes_[offset + 1]);
  }
  [[nodiscard]] std::string text_of(std::size_t entry) const {
    return std::string(bytes_.substr(offset_of(entry) + 3, part_of(entry, 0)));
  }

  std::string_view bytes_;
  // The offset of each entry in `bytes_`. Entries count from 1, so the first offset is unused.
  std::vector<std::size_t> offsets_{0};
  std::size_t end_ = count_offset + 2;
  bool is_whole_ = false;
};

// The two pool entries that declare a class: its name, which will have the index `first`, and the
// class itself.
std::string class_entries(std::string_view name, std::size_t first) {
  return ConstantPool::utf8 + two_bytes(name.size()) + std::string(name) +
         ConstantPool::class_name + two_bytes(first);
}

}  // namespace

bool watch_java_class(std::string& bytes) {
  const ConstantPool pool(bytes);
  if (!pool.is_whole() || pool.size() + 4 > UINT16_MAX || pool.superclass() == "java/util/Random")
    return false;
  // The indexes of the two classes that are appended to the pool below.
  const std::string chance = two_bytes(pool.size() + 1);
  const std::string generator = two_bytes(pool.size() + 3);
  std::string head = bytes.substr(0, pool.end());
  std::string rest = bytes.substr(pool.end());
  bool is_all_watched = true;
  for (std::size_t entry = 1; entry < pool.size(); ++entry) {
    const char tag = pool.tag_of(entry);
    if (tag != ConstantPool::method && tag != ConstantPool::interface_method) continue;
    const std::string name = pool.name_of_method(entry);
    const auto is_it = [&](std::string_view start) { return name.starts_with(start); };
    if (std::ranges::any_of(replaced_methods, is_it)) {
      head.replace(pool.offset_of(entry) + 1, 2, chance);
    } else if (is_it("java/util/Random.<init>(")) {
      head.replace(pool.offset_of(entry) + 1, 2, generator);
      // The instructions `new` and `dup`, with which a compiler begins every `new Random`.
      const auto making = [](const std::string& type) { return '\xbb' + type + '\x59'; };
      rest = replace_all(rest, making(two_bytes(pool.part_of(entry, 0))), making(generator));
    } else if (std::ranges::any_of(unwatched_methods, is_it) ||
               (is_it("java/time/") && has(name, ".now("))) {
      is_all_watched = false;
    }
  }
  head.replace(ConstantPool::count_offset, 2, two_bytes(pool.size() + 4));
  bytes = head + class_entries("noughts/Chance", pool.size()) +
          class_entries("noughts/Chance$Generator", pool.size() + 2) + rest;
  return is_all_watched;
}

}  // namespace noughts
