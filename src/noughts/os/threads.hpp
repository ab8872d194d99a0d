#pragma once

#include <functional>

namespace noughts {

/// `wanted`, or for 0 as many as the cores that this process may use.
unsigned thread_count(unsigned wanted);

/// Calls `work` on that many threads at once, the calling one among them, and passes on an
/// exception from any. A thread that the system will not start has its call made at the end.
void run_on_threads(unsigned threads, const std::function<void()>& work);

}  // namespace noughts
