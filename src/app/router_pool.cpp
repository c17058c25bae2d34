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

void RouterPool::route_all(std::span<const Ends> queries, Detail detail, const Progress& progress,
                           const std::function<void(std::size_t, std::span<AnyRoute>)>& take) {
  // A stretch is long enough to hide the start of its threads, and short enough for a lively
  // progress bar and for its paths to stay in the cache.
  constexpr double wanted_seconds = 0.1;
  const double wanted_places = 1e5 * threads();
  const double least = 16.0 * threads();
  double stretch = least;
  std::vector<AnyRoute> routes;
  for (std::size_t done = 0; done < queries.size(); done += routes.size()) {
    routes.resize(std::min(static_cast<std::size_t>(stretch), queries.size() - done));
    const double before = seconds_;
    in_parallel(routes.size(), [&](AnyRouter& router, std::size_t i) {
      routes[i].path = {};  // First, so that the next path reuses its memory.
      routes[i] = router.route(queries[done + i].first, queries[done + i].second, detail);
    });
    std::size_t places = 0;
    for (const AnyRoute& route : routes) places += 8 + size_of(route.path);
    const double growth = std::min({wanted_seconds / (seconds_ - before + 1e-9),
                                    wanted_places / static_cast<double>(places), 8.0});
    stretch = std::max(least, stretch * growth);
    take(done, routes);
    if (progress) {
      progress("routing",
               static_cast<double>(done + routes.size()) / static_cast<double>(queries.size()));
    }
  }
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
