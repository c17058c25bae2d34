#include "maps/mesh/shapes/outline.h"

#include <algorithm>

namespace beeway {
namespace {

// Cuts a loop of walls wherever it returns to a vertex. `position` is all `no_id` between calls.
template <class Take>
void for_each_simple_ring(const FlatMesh& flat, const Mesh& state,
                          const std::vector<std::uint32_t>& walls,
                          std::vector<std::uint32_t>& position, Take take) {
  std::vector<std::uint32_t> chain;
  for (std::size_t i = 0; i <= walls.size(); ++i) {
    const std::uint32_t vertex = state.edges[walls[i % walls.size()]].vertex;
    if (const std::uint32_t first = position[vertex]; first != no_id) {
      Ring ring;
      for (std::size_t j = first; j < chain.size(); ++j) {
        ring.push_back(flat.points[chain[j]]);
        position[chain[j]] = no_id;
      }
      chain.resize(first);
      if (ring.size() > 2) take(std::move(ring));
    }
    if (i == walls.size()) break;
    position[vertex] = static_cast<std::uint32_t>(chain.size());
    chain.push_back(vertex);
  }
}

// Drops the points and slivers that only rounding put there.
void smooth(Ring& ring, double grain) {
  const auto is_flat = [&](Point a, Point b, Point c) {
    return std::abs(cross(a - b, c - b)) <= grain * std::max(distance(a, b), distance(b, c));
  };
  Ring kept;
  for (const Point point : ring) {
    while (kept.size() > 1 && is_flat(kept[kept.size() - 2], kept.back(), point)) kept.pop_back();
    kept.push_back(point);
  }
  std::size_t first = 0;
  while (kept.size() >= first + 3) {
    if (is_flat(kept[kept.size() - 2], kept.back(), kept[first])) {
      kept.pop_back();
    } else if (is_flat(kept.back(), kept[first], kept[first + 1])) {
      ++first;
    } else {
      break;
    }
  }
  ring.assign(kept.begin() + static_cast<std::ptrdiff_t>(first), kept.end());
  if (ring.size() < 3) ring.clear();
}

}  // namespace

std::vector<Polygon> unite(const BoundariesOf<Point>& pieces, double grain) {
  const FlatMesh united = build_mesh(pieces);
  std::vector<Polygon> region = outline_of(united, united.mesh).parts;
  for (Polygon& polygon : region) {
    smooth(polygon.shell, grain);
    for (Ring& hole : polygon.holes) smooth(hole, grain);
    std::erase(polygon.holes, Ring{});
  }
  std::erase_if(region, [](const Polygon& polygon) { return polygon.shell.empty(); });
  return region;
}

double signed_area(const Ring& ring) {
  double twice = 0;
  for (std::size_t i = 2; i < ring.size(); ++i)
    twice += cross(ring[i - 1] - ring[0], ring[i] - ring[0]);
  return twice / 2;
}

Outline outline_of(const FlatMesh& flat, const Mesh& state) {
  Outline outline;
  outline.parts.resize(state.part_count);
  std::vector<std::uint32_t> position(state.vertex_count, no_id);
  std::vector<std::pair<std::uint32_t, std::uint32_t>> sides;
  for (const std::vector<std::uint32_t>& walls : state.wall_loops()) {
    Polygon& part = outline.parts[state.part_of_face(state.face_of_edge[walls[0]])];
    for_each_simple_ring(flat, state, walls, position,
                         [&](Ring ring) { part.holes.push_back(std::move(ring)); });
    for (const std::uint32_t wall : walls) {
      sides.emplace_back(std::minmax({state.edges[wall].vertex, state.head(wall)}));
    }
  }
  for (Polygon& part : outline.parts) {
    const auto shell = std::ranges::max_element(part.holes, {}, signed_area);
    if (shell == part.holes.end()) continue;
    if (!Plane::is_on_rim(shell->front())) part.shell = std::move(*shell);
    part.holes.erase(shell);
  }
  std::ranges::sort(sides);
  for (std::size_t i = 1; i < sides.size(); ++i) {
    if (sides[i] != sides[i - 1]) continue;
    outline.thin_walls.push_back({flat.points[sides[i].first], flat.points[sides[i].second]});
  }
  return outline;
}

}  // namespace beeway
