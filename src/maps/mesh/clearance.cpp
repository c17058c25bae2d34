#include "maps/mesh/clearance.h"

#include "base/archive.h"
#include "base/fail.h"
#include "geometry/offset.h"
#include "maps/mesh/flat_mesh.h"

namespace beeway {
namespace {

double distance_between(Segment a, Segment b) {
  if (orientation(a.from, a.to, b.from) * orientation(a.from, a.to, b.to) < 0 &&
      orientation(b.from, b.to, a.from) * orientation(b.from, b.to, a.to) < 0) {
    return 0;
  }
  const auto gap = [](Point point, Segment other) {
    return distance(point, nearest_on_segment(point, other.from, other.to));
  };
  return std::min({gap(a.from, b), gap(a.to, b), gap(b.from, a), gap(b.to, a)});
}

Box box_of(Segment segment) {
  Box bounds;
  bounds.add(segment.from);
  bounds.add(segment.to);
  return bounds;
}

// The shapes that belong to no door, and then those of each door alone in an open plane.
std::vector<Boundaries> split_by_door(const Boundaries& drawn) {
  std::vector<Boundaries> layers(1 + drawn.door_names.size());
  layers[0].open_plane = drawn.open_plane;
  for (const Boundaries::Chain& chain : drawn.chains) {
    layers[chain.door == no_id ? 0 : 1 + chain.door].add(chain.role, no_id, drawn.points_of(chain));
  }
  return layers;
}

}  // namespace

Clearance::Clearance(const Boundaries& drawn, double radius, Boundaries& offset,
                     std::vector<Repair>& repairs)
    : radius_(radius) {
  for (const Point point : drawn.points) {
    if (radius < 1e-12 * magnitude(point) || radius < 1e-50) {
      fail("the radius {} is lost in the rounding of the point {},{}", radius, point.x, point.y);
    }
  }
  offset.door_names = drawn.door_names;
  offset.door_closed = drawn.door_closed;
  std::vector<Segment> edges;
  std::vector<std::uint32_t> doors;
  std::vector<Box> boxes;
  const std::vector<Boundaries> layers = split_by_door(drawn);
  for (std::uint32_t layer = 0; layer < layers.size(); ++layer) {
    const std::uint32_t door = layer == 0 ? no_id : layer - 1;
    const FlatMesh clean = build_flat_mesh(layers[layer], layer == 0 ? &repairs : nullptr);
    if (layer == 0) offset.open_plane = clean.is_open_plane();
    for (const Ring& loop : clean.loops(clean.mesh)) {
      offset.add_loop(door, offset_loop(loop, radius));
      for (std::size_t i = 0; i < loop.size(); ++i) {
        edges.push_back({loop[i], loop[(i + 1) % loop.size()]});
        doors.push_back(door);
        boxes.push_back(box_of(edges.back()));
      }
    }
  }
  edges_ = std::move(edges);
  door_of_edge_ = std::move(doors);
  boxes_ = BoxTree(std::move(boxes));
}

bool Clearance::allows(Point from, Point to, std::span<const std::uint8_t> door_closed) const {
  const double least = radius_ - 0x1p-49 * (radius_ + std::min(magnitude(from), magnitude(to)));
  bool clear = true;
  boxes_.search(box_of({from, to}).grown(radius_), [&](std::uint32_t edge) {
    const std::uint32_t door = door_of_edge_[edge];
    if (door != no_id && door_closed[door] == 0) return true;
    clear = distance_between({from, to}, edges_[edge]) >= least;
    return clear;
  });
  return clear;
}

void Clearance::tighten(std::vector<Point>& path, std::span<const std::uint8_t> door_closed) const {
  while (path.size() > 2 && allows(path[0], path[2], door_closed)) path.erase(path.begin() + 1);
  if (path.size() <= 2) return;
  Point blocked = path[2];
  for (int halving = 0; halving < 24; ++halving) {
    const Point middle = (path[1] + blocked) * 0.5;
    (allows(path[0], middle, door_closed) ? path[1] : blocked) = middle;
  }
}

void Clearance::archive(Archive& archive, std::size_t doors) {
  archive("clearance.radius", radius_);
  archive("clearance.edges", edges_);
  archive("clearance.doors", door_of_edge_);
  archive("clearance.boxes", boxes_);
  if (!archive.opening()) return;
  archive.require(door_of_edge_.size() == edges_.size() && boxes_.size() == edges_.size(),
                  "clearance");
  archive.require_all(
      door_of_edge_, [&](std::uint32_t door) { return door == no_id || door < doors; },
      "clearance");
}

}  // namespace beeway
