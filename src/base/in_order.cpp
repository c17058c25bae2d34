#include "base/in_order.h"

#include <algorithm>
#include <condition_variable>
#include <deque>
#include <exception>
#include <mutex>
#include <utility>

#include "base/parallel.h"
#include "base/stopwatch.h"

namespace beeway {
namespace {

// The stretches that have been begun and not yet handed over.
class Stretches {
 public:
  struct Stretch {
    std::size_t first;
    std::size_t end;
    bool is_finished = false;
    Handover handover{};
  };

  Stretches(std::size_t count, std::size_t most_open) : count_{count}, most_open_{most_open} {}

  /// Null when there is no more to do.
  Stretch* begin(std::size_t size) {
    std::unique_lock lock{lock_};
    has_room_.wait(lock, [this] { return is_stopped_ || open_.size() < most_open_; });
    if (is_stopped_ || next_ == count_) return nullptr;
    const std::size_t first = next_;
    next_ += std::min(size, count_ - next_);
    return &open_.emplace_back(Stretch{first, next_});
  }

  /// Whoever finds the oldest stretch finished hands it over, and any that follow.
  void finish(Stretch& stretch, Handover handover) {
    std::unique_lock lock{lock_};
    stretch.handover = std::move(handover);
    stretch.is_finished = true;
    if (std::exchange(is_handing_over_, true)) return;
    while (!open_.empty() && open_.front().is_finished) {
      const Stretch oldest = std::move(open_.front());
      open_.pop_front();
      has_room_.notify_all();
      lock.unlock();
      alone([&](std::size_t& done) {
        if (oldest.handover) oldest.handover();
        done = oldest.end;
      });
      lock.lock();
    }
    is_handing_over_ = false;
  }

  template <class Use>
  void alone(const Use& use) {
    const std::scoped_lock lock{handover_lock_};
    use(done_);
  }

  void stop() {
    const std::scoped_lock lock{lock_};
    is_stopped_ = true;
    has_room_.notify_all();
  }

 private:
  std::size_t count_;
  std::size_t most_open_;
  std::mutex lock_;
  std::condition_variable has_room_;
  std::deque<Stretch> open_;
  std::size_t next_ = 0;
  bool is_handing_over_ = false;
  bool is_stopped_ = false;
  std::mutex handover_lock_;
  std::size_t done_ = 0;
};

}  // namespace

void parallel_in_order(std::size_t count, unsigned threads,
                       const std::function<Handover(unsigned, std::size_t, std::size_t)>& work,
                       const std::function<void(std::size_t)>& tick) {
  constexpr double stretch_seconds = 1e-3;
  constexpr double tick_seconds = 0.05;
  const std::size_t workers = std::min<std::size_t>(count, thread_count(threads));
  Stretches stretches{count, 32 * workers};
  const auto attempt = [&](unsigned worker, const Stretches::Stretch& stretch) -> Handover {
    try {
      return work(worker, stretch.first, stretch.end);
    } catch (...) {
      return [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
  };
  const auto serve = [&](unsigned worker) {
    Stopwatch since_tick;
    for (std::size_t size = 1; Stretches::Stretch* stretch = stretches.begin(size);) {
      const Stopwatch stopwatch;
      Handover handover = attempt(worker, *stretch);
      size = stopwatch.seconds() < stretch_seconds ? size + size / 2 + 1 : (size + 1) / 2;
      stretches.finish(*stretch, std::move(handover));
      if (worker != 0 || !tick || since_tick.seconds() < tick_seconds) continue;
      stretches.alone(tick);
      since_tick = {};
    }
  };
  parallel_for(workers, threads, [&](unsigned worker, std::size_t /*task*/) {
    try {
      serve(worker);
    } catch (...) {
      stretches.stop();
      throw;
    }
  });
  if (tick) tick(count);
}

}  // namespace beeway
