#include "base/parallel.h"

#include <algorithm>
#include <atomic>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace beeway {

unsigned thread_count(unsigned requested) {
  static const unsigned cores = std::max(1U, std::thread::hardware_concurrency());
  return requested == 0 ? cores : requested;
}

void parallel_for(std::size_t count, unsigned threads,
                  const std::function<void(unsigned, std::size_t)>& work) {
  const std::size_t workers = std::clamp<std::size_t>(count, 1, thread_count(threads));
  // Short runs keep the threads level; runs longer than one keep them off the shared counter.
  const std::size_t run = std::clamp<std::size_t>(count / (workers * 64), 1, 256);
  std::atomic<std::size_t> next{0};
  std::atomic<std::size_t> end{count};
  std::exception_ptr failure;
  std::mutex failure_lock;

  const auto serve = [&](unsigned worker) {
    std::size_t i = 0;
    try {
      while ((i = next.fetch_add(run)) < end) {
        for (const std::size_t last = i + run; i < last && i < end; ++i) work(worker, i);
      }
    } catch (...) {
      const std::scoped_lock lock{failure_lock};
      if (i < end) {
        end = i;
        failure = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> others;
    for (unsigned worker = 1; worker < workers; ++worker) others.emplace_back(serve, worker);
    serve(0);
  }
  if (failure) std::rethrow_exception(failure);
}

}  // namespace beeway
