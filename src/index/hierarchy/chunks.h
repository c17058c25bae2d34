// A parallel loop over many small jobs.
#pragma once

#include <algorithm>
#include <cstddef>

#include "base/parallel.h"

namespace beeway::indexing {

/// Calls `work(worker, i)` for each i below `count`, handing out runs of neighbouring jobs.
template <class Work>
void for_chunks(std::size_t count, unsigned threads, const Work& work) {
  const std::size_t chunk = 1 + count / (std::size_t{32} * thread_count(threads));
  parallel_for((count + chunk - 1) / chunk, threads, [&](unsigned worker, std::size_t part) {
    const std::size_t last = std::min(count, (part + 1) * chunk);
    for (std::size_t i = part * chunk; i < last; ++i) work(worker, i);
  });
}

}  // namespace beeway::indexing
