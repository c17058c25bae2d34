#pragma once

#include <array>
#include <vector>

#include "maps/mesh/search/anchor.h"
#include "maps/mesh/shapes/laid_mesh.h"

namespace beeway {

/// Of `count` places spread evenly round the box that holds a mesh's corners, those that lie inside
/// a free face. A map that spans much of the globe has no such box.
template <class Geometry>
std::vector<Anchor<Geometry>> outposts(const LaidMesh<Geometry>& laid, std::size_t count) {
  if (!Geometry::is_flat && laid.bounds.size() > 3e6) return {};
  const typename Geometry::Chart chart{laid.points[laid.mesh.corners[0].vertex]};
  Box box;
  for (const Mesh::Corner& corner : laid.mesh.corners)
    box.add(chart.offset(laid.points[corner.vertex]));
  const Point size = box.high - box.low;
  const double half_round = size.x + size.y;

  std::vector<Anchor<Geometry>> places;
  for (std::size_t i = 0; i < count; ++i) {
    // Opposite places would serve the same routes, so the far side's lie between the near side's.
    const double run = half_round * (static_cast<double>(i) + 0.5) / static_cast<double>(count);
    const Point along = {std::min(run, size.x), std::max(0.0, run - size.x)};
    Anchor<Geometry> place{{chart.travel(i % 2 == 0 ? box.low + along : box.high - along)}};
    laid.locate(laid.mesh, place.site.at, place.faces);
    if (place.faces.size() == 1) places.push_back(std::move(place));
  }
  return places;
}

}  // namespace beeway
