// Real places: from file to first route, and random routes with and without an index.
#include <fmt/core.h>

#include <optional>
#include <random>

#include "beeway/index.h"
#include "beeway/polygon_files.h"
#include "geometry/vectors.h"
#include "support/measure.h"

namespace beeway::bench {
namespace {

// Between points spread evenly over the shapes' bounds, where there is a route.
std::vector<Segment> connected_pairs(const PolygonMap& map, Router<PolygonMap>& router) {
  Box bounds;
  for (const Polygon& polygon : map.shapes().obstacles) bounds.add(polygon.shell[0]);
  std::mt19937 random{1};
  std::uniform_real_distribution<double> x{bounds.low.x, bounds.high.x};
  std::uniform_real_distribution<double> y{bounds.low.y, bounds.high.y};
  std::vector<Segment> pairs;
  while (pairs.size() < 100) {
    const Segment pair{{x(random), y(random)}, {x(random), y(random)}};
    if (router.cost(pair.from, pair.to) < infinity) pairs.push_back(pair);
  }
  return pairs;
}

template <class AnyKindOfRouter>
double mean_seconds(AnyKindOfRouter& router, const std::vector<Segment>& pairs) {
  const auto route_all = [&] {
    for (const auto& [from, to] : pairs) keep(router.route(from, to));
  };
  return best_seconds(route_all, 0.1) / static_cast<double>(pairs.size());
}

void measure_place(std::string_view name, std::string_view file, std::string_view target,
                   bool with_index) {
  const std::size_t before = allocated_bytes();
  std::optional<PolygonMap> map;
  const double ready = seconds([&] { map = load_polygons(data_file(file)); });
  report(fmt::format("Reading and preparing {}", name),
         fmt::format("{:.3f} s, {:.0f} MB", ready,
                     static_cast<double>(allocated_bytes() - before) / 1e6),
         target);
  Router router{*map};
  const std::vector<Segment> pairs = connected_pairs(*map, router);
  report(fmt::format("Route, {}", name),
         fmt::format("{:.2f} ms by {}", mean_seconds(router, pairs) * 1e3, router.method()),
         target.empty() ? "" : "5 ms");
  if (!with_index) return;
  std::optional<Index<PolygonMap>> index;
  const double built = seconds([&] { index.emplace(*map); });
  Router indexed{*index};
  report(fmt::format("Route with an index, {}", name),
         fmt::format("{:.0f} µs, after {:.1f} s", mean_seconds(indexed, pairs) * 1e6, built),
         "200 µs");
}

}  // namespace
}  // namespace beeway::bench

// Any argument leaves out the indexes, which take most of the time.
int main(int count, char** /*arguments*/) {
  using namespace beeway::bench;
  if (!has_data()) return 0;
  heading("Longitude and latitude");
  measure_place("Helsinki", "buildings/helsinki.geojson", "", false);
  measure_place("Monaco", "buildings/monaco-large.geojson.gz", "2 s, 300 MB", count == 1);
  measure_place("the 50m coast", "sea/ne_50m_land.geojson", "1 s", count == 1);
}
