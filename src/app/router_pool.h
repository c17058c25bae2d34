// Many queries on one map, on several threads.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "app/any_map.h"
#include "base/in_order.h"

namespace beeway {

/// A router for each thread. Answers do not depend on the number of threads.
class RouterPool {
 public:
  using Ends = std::pair<AnyPlace, AnyPlace>;

  /// `threads` is 0 for every core.
  RouterPool(const AnyMap& map, const Options& options, unsigned threads);

  [[nodiscard]] unsigned threads() const { return static_cast<unsigned>(routers_.size()); }
  [[nodiscard]] AnyRouter& first() const { return *routers_.front(); }
  /// The wall time spent searching so far, by the thread that spent most.
  [[nodiscard]] double seconds() const { return seconds_; }

  /// Answers the queries a stretch at a time, so that memory stays bounded. Each stretch goes to
  /// `digest(first_query, routes)` on the thread that searched, and its handover runs in order.
  void stream(std::span<const Ends> queries, Detail detail, const Progress& progress,
              const std::function<Handover(std::size_t, std::span<AnyRoute>)>& digest);
  /// The same where all is done in order: `take` is called on one thread at a time.
  void route_all(std::span<const Ends> queries, Detail detail, const Progress& progress,
                 const std::function<void(std::size_t, std::span<AnyRoute>)>& take);

  /// `take(first_origin, costs)` gets whole rows, in order, on the calling thread.
  void matrix(std::span<const AnyPlace> origins, std::span<const AnyPlace> destinations,
              const Progress& progress,
              const std::function<void(std::size_t, std::span<const double>)>& take);

  /// For each place, the status of a route from it to itself, which tells blocked ends.
  [[nodiscard]] std::vector<Status> statuses(std::span<const AnyPlace> places);

 private:
  void in_parallel(std::size_t count, const std::function<void(AnyRouter&, std::size_t)>& work);

  std::vector<std::unique_ptr<AnyRouter>> routers_;
  double seconds_ = 0;
};

}  // namespace beeway
