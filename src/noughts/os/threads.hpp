#pragma once

#include <functional>

namespace noughts {

/// `wanted`, or if that is 0, the number of cores that this process may use.
unsigned thread_count(unsigned wanted);

/// Calls `work` once with each number from 0 to `threads` - 1, each on its own thread, and waits
/// for all the calls. Number 0 runs on the calling thread. An exception from any call is passed on.
///
/// If the system will not start a thread, that number's call is made after number 0 has returned.
/// So `work` must be able to finish alone, and the core then needs no threads at all.
void run_on_threads(unsigned threads, const std::function<void(unsigned number)>& work);

}  // namespace noughts
