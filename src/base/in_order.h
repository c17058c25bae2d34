// A parallel loop whose results must leave in order, as the rows of an answer do.
#pragma once

#include <cstddef>
#include <functional>

namespace beeway {

/// What is left to do for a stretch of items once all before it are done.
using Handover = std::function<void()>;

/// Cuts the items below `count` into stretches of about a millisecond, and calls
/// `work(worker, first, end)` for each, side by side. Their handovers run one at a time and in
/// order, on any of the threads. No thread waits for another until it is many stretches ahead,
/// which bounds the memory. `tick(items_done)` is called now and then on the calling thread, never
/// during a handover. Of several exceptions, that of the earliest stretch is rethrown.
void parallel_in_order(
    std::size_t count, unsigned threads,
    const std::function<Handover(unsigned worker, std::size_t first, std::size_t end)>& work,
    const std::function<void(std::size_t)>& tick = {});

}  // namespace beeway
