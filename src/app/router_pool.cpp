#include "app/router_pool.h"

#include <algorithm>

#include "base/parallel.h"
#include "base/stopwatch.h"

namespace beeway {

RouterPool::RouterPool(const AnyMap& map, const Options& options, unsigned threads) {
  while (routers_.size() < thread_count(threads)) routers_.push_back(map.router(options));
}

void RouterPool::in_parallel(std::size_t count,
                             const std::function<void(AnyRouter&, std::size_t)>& work) {
  const Stopwatch stopwatch;
  parallel_for(count, threads(),
               [&](unsigned worker, std::size_t i) { work(*routers_[worker], i); });
  seconds_ += stopwatch.seconds();
}

void RouterPool::stream(std::span<const Ends> queries, Detail detail, const Progress& progress,
                        const std::function<Handover(std::size_t, std::span<AnyRoute>)>& digest) {
  struct alignas(64) Desk {
    std::vector<AnyRoute> routes;
    double seconds = 0;
  };
  std::vector<Desk> desks(threads());
  const auto answer = [&](unsigned worker, std::size_t first, std::size_t end) {
    auto& [routes, seconds] = desks[worker];
    if (routes.size() < end - first) routes.resize(end - first);
    const Stopwatch stopwatch;
    for (std::size_t i = first; i < end; ++i) {
      AnyRoute& route = routes[i - first];
      route.path = {};  // First, so that the next path reuses its memory.
      route = routers_[worker]->route(queries[i].first, queries[i].second, detail);
    }
    seconds += stopwatch.seconds();
    return digest(first, std::span{routes}.first(end - first));
  };
  parallel_in_order(queries.size(), threads(), answer, [&](std::size_t done) {
    if (!progress || queries.empty()) return;
    progress("routing", static_cast<double>(done) / static_cast<double>(queries.size()));
  });
  seconds_ += std::ranges::max_element(desks, {}, &Desk::seconds)->seconds;
}

void RouterPool::route_all(std::span<const Ends> queries, Detail detail, const Progress& progress,
                           const std::function<void(std::size_t, std::span<AnyRoute>)>& take) {
  stream(queries, detail, progress, [&](std::size_t first, std::span<AnyRoute> routes) {
    std::vector<AnyRoute> kept{std::move_iterator{routes.begin()},
                               std::move_iterator{routes.end()}};
    return [&take, first, kept = std::move(kept)]() mutable { take(first, kept); };
  });
}

void RouterPool::matrix(std::span<const AnyPlace> origins, std::span<const AnyPlace> destinations,
                        const Progress& progress,
                        const std::function<void(std::size_t, std::span<const double>)>& take) {
  const std::size_t rows = first().matrix_rows(origins.size(), destinations.size());
  std::vector<std::vector<double>> blocks;
  for (std::size_t done = 0; done < origins.size();) {
    blocks.resize(std::min<std::size_t>(threads(), (origins.size() - done + rows - 1) / rows));
    in_parallel(blocks.size(), [&](AnyRouter& router, std::size_t block) {
      const auto rest = origins.subspan(done + block * rows);
      blocks[block] = router.matrix(rest.first(std::min(rows, rest.size())), destinations);
    });
    for (const std::vector<double>& costs : blocks) {
      take(done, costs);
      done = std::min(done + rows, origins.size());
    }
    if (progress)
      progress("matrix", static_cast<double>(done) / static_cast<double>(origins.size()));
  }
}

std::vector<Status> RouterPool::statuses(std::span<const AnyPlace> places) {
  std::vector<Status> found(places.size());
  in_parallel(places.size(), [&](AnyRouter& router, std::size_t i) {
    found[i] = router.route(places[i], places[i], Detail::cost).status;
  });
  return found;
}

}  // namespace beeway
