#include "base/in_order.h"

#include <thread>

#include "base/fail.h"
#include "support/support.h"

namespace beeway {
namespace {

TEST(ParallelInOrder, HandsOverEveryItemOnceAndInOrder) {
  for (const unsigned threads : {1U, 2U, 7U}) {
    for (const std::size_t count : {0, 1, 5, 100'000}) {
      std::size_t next = 0;
      std::size_t ticked = SIZE_MAX;
      const auto work = [&](unsigned worker, std::size_t first, std::size_t end) {
        EXPECT_LT(worker, threads);
        if (first % 3 == 0) std::this_thread::yield();
        return [&, first, end] { EXPECT_EQ(std::exchange(next, end), first); };
      };
      parallel_in_order(count, threads, work, [&](std::size_t done) { ticked = done; });
      EXPECT_EQ(next, count);
      EXPECT_EQ(ticked, count);
    }
  }
}

TEST(ParallelInOrder, StopsAtTheEarliestFailure) {
  std::size_t handed_over = 0;
  const auto work = [&](unsigned, std::size_t first, std::size_t end) -> Handover {
    if (end > 500) fail("item {}", std::max<std::size_t>(first, 500));
    return [&, end] { handed_over = end; };
  };
  EXPECT_EQ(test::error_of([&] { parallel_in_order(SIZE_MAX, 4, work); }), "item 500");
  EXPECT_LE(handed_over, 500);
}

}  // namespace
}  // namespace beeway
