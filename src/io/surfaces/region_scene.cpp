#include "io/surfaces/region_scene.h"

#include <map>

#include "base/fail.h"
#include "io/polygons/polygon_scene.h"
#include "maps/mesh/regions/region_map_impl.h"

namespace beeway {
namespace {

Colour colour_of_rate(double rate) {
  const Colour deepest = rate > 1 ? Colour{74, 128, 104} : Colour{240, 196, 70};
  const double depth = 0.2 + 0.8 * (1 - std::min(rate, 1 / rate));
  const auto mixed = [&](std::uint8_t plain, std::uint8_t deep) {
    return static_cast<std::uint8_t>(plain + (deep - plain) * depth * depth);
  };
  return {mixed(palette::ground.red, deepest.red), mixed(palette::ground.green, deepest.green),
          mixed(palette::ground.blue, deepest.blue)};
}

// The mesh's triangles show which region won, and leave the obstacles uncovered.
std::map<double, std::vector<Ring>> triangles_by_rate(const RegionMap::Impl& map) {
  const RegionMesh& mesh = *map.mesh;
  std::map<double, std::vector<Ring>> triangles;
  for (std::uint32_t edge = 0; edge < mesh.sides.size(); ++edge) {
    const RegionMesh::Side& side = mesh.sides[edge];
    if (side.rate == 1 || side.rate == infinity || edge > std::min(side.next, mesh.previous(edge)))
      continue;
    triangles[side.rate].push_back({map.place_of(mesh.tail(edge)), map.place_of(mesh.head(edge)),
                                    map.place_of(mesh.head(side.next))});
  }
  return triangles;
}

Point middle_of_largest(const std::vector<Ring>& triangles) {
  const Ring& largest = *std::ranges::max_element(
      triangles, {}, [](const Ring& ring) { return cross(ring[1] - ring[0], ring[2] - ring[0]); });
  return (largest[0] + largest[1] + largest[2]) * (1.0 / 3);
}

}  // namespace

Scene region_scene(const RegionMap& map, const PolygonQuery& query, const Overlay& overlay,
                   bool with_mesh) {
  constexpr std::size_t max_labels = 12;
  auto triangles = triangles_by_rate(map.impl());
  std::vector<Label> labels;
  std::vector<Areas> tints;
  for (auto& [rate, rings] : triangles) {
    if (triangles.size() <= max_labels)
      labels.push_back({middle_of_largest(rings), fmt::format("×{:.3g}", rate)});
    tints.push_back({std::move(rings), colour_of_rate(rate)});
  }
  Scene scene = polygon_scene(map.plain(), query, overlay, with_mesh, std::move(tints));
  for (Label& label : labels) scene.add(std::move(label));
  const auto* rows =
      overlay.reach != nullptr ? std::get_if<Reach<Point>>(&overlay.reach->reached) : nullptr;
  if (rows == nullptr) return scene;
  Lines tree{{}, {40, 110, 200}, 1};
  for (const Reached<Point>& row : *rows) tree.lines.push_back({row.previous, row.place});
  scene.add(std::move(tree));
  return scene;
}

}  // namespace beeway
