// The parallel loop.
#pragma once

#include <cstddef>
#include <functional>

namespace beeway {

/// The number of threads to use where `requested` is 0 for every core.
[[nodiscard]] unsigned thread_count(unsigned requested = 0);

/// Calls `work(worker, i)` for each i below `count`. `worker` is below `thread_count(threads)`
/// and names the thread, for its scratch space; worker 0 is the calling thread. If calls throw,
/// the loop stops and rethrows the exception of the lowest i, whatever the number of threads.
void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(unsigned worker, std::size_t i)>& work);

}  // namespace beeway
