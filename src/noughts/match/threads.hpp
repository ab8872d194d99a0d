#pragma once

#include <functional>

namespace noughts {

/// How many cores this process may use.
unsigned available_cores();

/// Calls `work` with 0 to `threads` - 1 at once, 0 on the calling thread, and passes on an
/// exception from any. A thread that the system will not start has its call made at the end.
void run_on_threads(unsigned threads, const std::function<void(unsigned)>& work);

}  // namespace noughts
