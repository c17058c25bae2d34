// Routes among a thousand cost regions, and how far they are from those of a much finer search.
#include <fmt/core.h>

#include <optional>

#include "oracle/region_scenes.h"
#include "support/measure.h"
#include "surface_benchmarks.h"

namespace beeway::bench {
namespace {

void time_regions(std::string_view name, oracle::RegionStyle style) {
  std::mt19937 random{1};
  const std::vector<CostRegion> regions = oracle::random_regions(style, 1000, 4, random);
  std::optional<RegionMap> map;
  const double loading = seconds([&] { map.emplace(Shapes{}, regions); });
  Router router{*map};
  std::uniform_real_distribution<double> along{0, 32};
  std::vector<Segment> queries(20);
  for (Segment& query : queries)
    query = {{along(random), along(random)}, {along(random), along(random)}};
  const double each = best_seconds(
                          [&] {
                            for (const auto& [from, to] : queries) keep(router.route(from, to));
                          },
                          0.1) /
                      static_cast<double>(queries.size());
  double excess = 0;
  for (const auto& [from, to] : std::span{queries}.first(8)) {
    excess = std::max(excess, router.cost(from, to) / router.cost(from, to, {{}, 1e-3}) - 1);
  }
  report(fmt::format("Route, 1,000 {} (loaded in {:.0f} ms)", name, 1e3 * loading),
         fmt::format("{:.1f} ms, at most {:.2f}% above a search at 0.1%", 1e3 * each, 100 * excess),
         "10 ms, 1%");
}

}  // namespace

void time_cost_regions() {
  heading("Cost regions, with costs from 0.25 to 4");
  time_regions("scattered regions", oracle::RegionStyle::scattered);
  time_regions("overlapping regions", oracle::RegionStyle::overlapping);
  time_regions("thin strips", oracle::RegionStyle::strips);
  time_regions("adjoining parcels", oracle::RegionStyle::parcels);
}

}  // namespace beeway::bench
