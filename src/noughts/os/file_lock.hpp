#pragma once

#include <cstdint>
#include <string>

namespace noughts {

/// How a run holds a file that it writes. Several servers may append to one log (`shared`), but a
/// tournament's record or a report has a single writer (`exclusive`).
enum class FileLock : std::uint8_t { shared, exclusive };

/// Locks a regular file until `descriptor` is closed. Throws a Failure that mentions `name` if
/// another run holds it. On a file system that has no locks, it always succeeds.
void lock_file(int descriptor, FileLock lock, const std::string& name);

}  // namespace noughts
