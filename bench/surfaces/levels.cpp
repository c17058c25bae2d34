// Baked levels, beside Detour on the polygons of the same bake.
#include <fmt/core.h>
#include <recastnavigation/DetourNavMeshBuilder.h>
#include <recastnavigation/DetourNavMeshQuery.h>
#include <recastnavigation/Recast.h>

#include "base/fail.h"
#include "convert/baked_level.h"
#include "io/surfaces/surface_formats.h"
#include "oracle/terrain.h"
#include "support/measure.h"
#include "surface_benchmarks.h"

namespace beeway::bench {
namespace {

class DetourLevel {
 public:
  explicit DetourLevel(const BakedLevel& level) : level_{level} {
    const rcPolyMesh& mesh = level.polygons();
    const rcPolyMeshDetail& detail = level.detail();
    const std::vector<unsigned short> flags(mesh.npolys, 1);
    dtNavMeshCreateParams params{.verts = mesh.verts,
                                 .vertCount = mesh.nverts,
                                 .polys = mesh.polys,
                                 .polyFlags = flags.data(),
                                 .polyAreas = mesh.areas,
                                 .polyCount = mesh.npolys,
                                 .nvp = mesh.nvp,
                                 .detailMeshes = detail.meshes,
                                 .detailVerts = detail.verts,
                                 .detailVertsCount = detail.nverts,
                                 .detailTris = detail.tris,
                                 .detailTriCount = detail.ntris,
                                 .walkableClimb = static_cast<float>(Agent{}.step),
                                 .cs = mesh.cs,
                                 .ch = mesh.ch,
                                 .buildBvTree = true};
    rcVcopy(params.bmin, mesh.bmin);
    rcVcopy(params.bmax, mesh.bmax);
    unsigned char* data = nullptr;
    int size = 0;
    if (!dtCreateNavMeshData(&params, &data, &size) ||
        dtStatusFailed(mesh_.init(data, size, DT_TILE_FREE_DATA)) ||
        dtStatusFailed(query_.init(&mesh_, most))) {
      fail("Detour could not take the level");
    }
  }

  /// Finds both ends' polygons, a corridor and its straight path, and says whether it is whole.
  bool route(const Point3& from, const Point3& to) {
    const std::array<float, 3> start = level_.to_recast(from);
    const std::array<float, 3> goal = level_.to_recast(to);
    constexpr std::array<float, 3> reach{1e-3F, 1, 1e-3F};
    dtPolyRef first = 0;
    dtPolyRef last = 0;
    int polygons = 0;
    int points = 0;
    query_.findNearestPoly(start.data(), reach.data(), &filter_, &first, nullptr);
    query_.findNearestPoly(goal.data(), reach.data(), &filter_, &last, nullptr);
    query_.findPath(first, last, start.data(), goal.data(), &filter_, corridor_.data(), &polygons,
                    most);
    if (polygons == 0 || corridor_[polygons - 1] != last) return false;
    query_.findStraightPath(start.data(), goal.data(), corridor_.data(), polygons, path_.data(),
                            nullptr, nullptr, &points, most);
    return points > 0;
  }

 private:
  static constexpr int most = 2048;

  const BakedLevel& level_;
  dtNavMesh mesh_;
  dtNavMeshQuery query_;
  dtQueryFilter filter_;
  std::vector<dtPolyRef> corridor_ = std::vector<dtPolyRef>(most);
  std::vector<float> path_ = std::vector<float>(std::size_t{3} * most);
};

void time_level(std::string_view name) {
  Source source{data_file(fmt::format("levels/{}.obj", name))};
  const SurfaceShapes raw = read_surface_shapes(source);
  std::optional<BakedLevel> level;
  std::optional<Surface> map;
  const double baking = seconds([&] { level.emplace(raw, Agent{}, Axis::y); });
  const double preparing =
      seconds([&] { map.emplace(level->shapes(), SurfaceOptions{.up = Axis::y}); });
  Router router{*map};
  DetourLevel detour{*level};

  std::mt19937 random{1};
  const std::vector<Triangle> triangles = map->triangles();
  const auto place = [&] {
    return oracle::position(map->vertices(), triangles,
                            oracle::random_face_point(triangles.size(), random));
  };
  std::vector<std::array<Point3, 2>> queries;
  int disputed = 0;
  while (queries.size() < 1000) {
    const std::array ends{place(), place()};
    const bool found = detour.route(ends[0], ends[1]);
    if (found != static_cast<bool>(router.route(ends[0], ends[1]))) {
      ++disputed;
    } else if (found) {
      queries.push_back(ends);
    }
  }
  const double ours = best_seconds([&] {
    for (const auto& [from, to] : queries) keep(router.route(from, to));
  });
  const double theirs = best_seconds([&] {
    for (const auto& [from, to] : queries) keep(detour.route(from, to));
  });
  report(fmt::format("Route, {} ({} faces, baked in {:.2f} s, prepared in {:.2f} s)", name,
                     triangles.size(), baking, preparing),
         fmt::format("{:.2f}× Detour ({:.1f} µs), {} disagreements on whether there is a route",
                     theirs / ours, 1e3 * ours, disputed),
         "1×");
}

}  // namespace

void time_baked_levels() {
  heading("Surfaces in 3D: baked levels");
  for (const std::string_view name : {"dungeon", "nav_test", "undulating"}) time_level(name);
}

}  // namespace beeway::bench
