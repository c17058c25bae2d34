// Many queries on one map, on several threads.
#pragma once

#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "app/any_map.h"

namespace beeway {

/// A router for each thread. Answers do not depend on the number of threads.
class RouterPool {
 public:
  using Ends = std::pair<AnyPlace, AnyPlace>;

  /// `threads` is 0 for every core.
  RouterPool(const AnyMap& map, const Options& options, unsigned threads);

  [[nodiscard]] unsigned threads() const { return static_cast<unsigned>(routers_.size()); }
  [[nodiscard]] AnyRouter& first() const { return *routers_.front(); }
  /// The wall time spent searching so far.
  [[nodiscard]] double seconds() const { return seconds_; }

  /// Answers the queries a stretch at a time, so that memory stays bounded, and hands each stretch
  /// to `take(first_query, routes)` in order, on the calling thread.
  void route_all(std::span<const Ends> queries, Detail detail, const Progress& progress,
                 const std::function<void(std::size_t, std::span<AnyRoute>)>& take);

  /// The same for a matrix: `take(first_origin, costs)` gets whole rows.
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
