// Point to point on random hills, beside CGAL.
#include <fmt/core.h>

#include "oracle/terrain.h"
#include "support/measure.h"
#include "surface_benchmarks.h"

namespace beeway::bench {
namespace {

void time_terrain(std::string_view name, std::uint32_t side, const oracle::TerrainStyle& style) {
  std::mt19937 random{side};
  const SurfaceShapes shapes = oracle::terrain(side, random, style);
  const std::vector<Triangle> triangles = oracle::triangles_of(shapes);
  std::vector<oracle::FacePoint> ends(40);
  for (auto& end : ends) end = oracle::random_face_point(triangles.size(), random);
  const auto place = [&](std::size_t i) {
    return oracle::position(shapes.vertices, triangles, ends[i]);
  };

  const std::size_t before = allocated_bytes();
  const Surface map{shapes};
  Router router{map};
  const auto route_all = [&] {
    for (std::size_t i = 0; i < ends.size(); i += 2) keep(router.route(place(i), place(i + 1)));
  };
  const double ours = best_seconds(route_all, 0.1) * 2 / static_cast<double>(ends.size());
  keep(router.route(shapes.vertices.front(), shapes.vertices.back()));
  const std::size_t bytes = allocated_bytes() - before;

  // CGAL's time hardly depends on the ends, so large terrains take one query.
  const std::size_t queries = side < 50 ? 8 : 1;
  double theirs = 0;
  double error = 0;
  for (std::size_t i = 0; i < 2 * queries; i += 2) {
    const auto found =
        oracle::cgal_distances(shapes.vertices, triangles, ends[i], {&ends[i + 1], 1});
    theirs += found.seconds / static_cast<double>(queries);
    error = std::max(error, std::abs(router.cost(place(i), place(i + 1)) / found.to_goals[0] - 1));
  }
  report(fmt::format("Route, {} of {} faces", name, triangles.size()),
         fmt::format("{:.0f}× CGAL ({:.3g} ms), {} bytes a face, lengths within {:.0e}",
                     theirs / ours, 1e3 * ours, bytes / triangles.size(), error),
         "10×, 1 kB, 1e-9");
}

}  // namespace

void time_terrains() {
  heading("Surfaces in 3D: terrains");
  for (const std::uint32_t side : {22, 71, 224}) time_terrain("hills", side, {});
  for (const std::uint32_t side : {22, 71}) time_terrain("smooth mountains", side, {0.8, 0, 0.2});
  for (const std::uint32_t side : {22, 71}) time_terrain("crags", side, {0.3, 1, 0.2});
}

}  // namespace beeway::bench
