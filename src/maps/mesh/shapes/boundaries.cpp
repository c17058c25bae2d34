#include "maps/mesh/shapes/boundaries.h"

#include <algorithm>
#include <bit>
#include <map>

#include "base/archive.h"
#include "base/fail.h"

namespace beeway {
namespace {

bool is_in_range(Point point) {
  return std::abs(point.x) <= max_coordinate && std::abs(point.y) <= max_coordinate;
}

void add_polygons(Boundaries& boundaries, Boundaries::Role role, std::uint32_t door,
                  const std::vector<Polygon>& polygons) {
  for (const Polygon& polygon : polygons) {
    boundaries.add(role, door, polygon.shell);
    for (const Ring& hole : polygon.holes) boundaries.add(Boundaries::hole, door, hole);
  }
}

void add_pairs(Boundaries& boundaries, Boundaries::Role role, const std::vector<Segment>& pairs) {
  if (pairs.empty()) return;
  std::vector<Point> ends;
  ends.reserve(2 * pairs.size());
  for (const Segment& segment : pairs) ends.insert(ends.end(), {segment.from, segment.to});
  boundaries.add(role, no_id, ends);
}

// In closed loops each point is left as often as it is reached, so the two sums of hashes agree.
bool forms_loops(const std::vector<Segment>& outline) {
  const auto hash = [](Point point) {
    const auto mix = [](std::uint64_t bits) { return (bits ^ bits >> 32) * 0x9e3779b97f4a7c15; };
    point = flushed(point);
    return mix(mix(mix(mix(std::bit_cast<std::uint64_t>(point.x))) +
                   std::bit_cast<std::uint64_t>(point.y)));
  };
  std::uint64_t balance = 0;
  for (const Segment& segment : outline) balance += hash(segment.to) - hash(segment.from);
  return balance == 0;
}

}  // namespace

void require_in_range(Point point) {
  if (!is_in_range(point)) {
    fail("the point {},{} is out of range: coordinates are finite and within {}", point.x, point.y,
         max_coordinate);
  }
}

Boundaries::Boundaries(const Shapes& shapes) {
  open_plane = shapes.walkable.empty() && shapes.outline.empty();
  add_polygons(*this, walkable_shell, no_id, shapes.walkable);
  add_polygons(*this, obstacle_shell, no_id, shapes.obstacles);
  add_polygons(*this, passage_shell, no_id, shapes.passages);
  for (const Polyline& line : shapes.walls) add(wall, no_id, line);
  add_pairs(*this, loose_segments, shapes.segments);
  add_pairs(*this, outline, shapes.outline);
  if (!forms_loops(shapes.outline)) fail("the outline's edges do not form closed loops");

  std::map<std::string, std::uint32_t> numbers;
  for (const Door& door : shapes.doors) {
    if (door.name.empty()) fail("a door needs a name");
    const auto [entry, is_new] = numbers.emplace(door.name, door_names.size());
    if (is_new) {
      door_names.push_back(door.name);
      door_closed.push_back(door.open ? 0 : 1);
    } else if (door.open == (door_closed[entry->second] != 0)) {
      fail("the door \"{}\" is given as both open and closed", door.name);
    }
    add_polygons(*this, obstacle_shell, entry->second, door.obstacles);
    for (const Polyline& line : door.walls) add(wall, entry->second, line);
  }
  for (Point& point : points) {
    require_in_range(point);
    point = flushed(point);
  }
}

Shapes Boundaries::shapes() const {
  Shapes shapes;
  for (std::size_t door = 0; door < door_names.size(); ++door) {
    shapes.doors.push_back({.name = door_names[door], .open = door_closed[door] == 0});
  }
  Polygon* latest = nullptr;
  for (const Chain& chain : chains) {
    const std::span<const Point> view = points_of(chain);
    const Ring ring(view.begin(), view.end());
    Door* door = chain.door == no_id ? nullptr : &shapes.doors[chain.door];
    if (chain.role == walkable_shell || chain.role == passage_shell) {
      latest = &(chain.role == passage_shell ? shapes.passages : shapes.walkable)
                    .emplace_back(Polygon{ring});
    } else if (chain.role == obstacle_shell) {
      latest = &(door ? door->obstacles : shapes.obstacles).emplace_back(Polygon{ring});
    } else if (chain.role == hole) {
      if (latest) latest->holes.push_back(ring);
    } else if (chain.role == wall) {
      (door ? door->walls : shapes.walls).push_back(ring);
    } else {
      auto& pairs = chain.role == outline ? shapes.outline : shapes.segments;
      for (std::size_t i = 0; i + 1 < ring.size(); i += 2) pairs.push_back({ring[i], ring[i + 1]});
    }
  }
  return shapes;
}

void Boundaries::archive(Archive& archive) {
  archive("points", points);
  archive("chains", chains);
  archive("door_names", door_names);
  archive("door_closed", door_closed);
  archive("open_plane", open_plane);
  if (!archive.opening()) return;
  archive.require_all(
      points, [](Point point) { return is_in_range(point) && flushed(point) == point; }, "points");
  archive.require(door_closed.size() == door_names.size(), "door_closed");
  std::size_t first = 0;
  for (const Chain& chain : chains) {
    archive.require(chain.role <= passage_shell && chain.first == first &&
                        (chain.door == no_id || chain.door < door_names.size()),
                    "chains");
    first += chain.size;
  }
  archive.require(first == points.size() && (chains.empty() || chains[0].role != hole), "chains");
}

}  // namespace beeway
