#include "maps/mesh/regions/region_mesh.h"

#include "maps/mesh/shapes/ground.h"

namespace beeway {
namespace {

// The clean-up tells which doors lie over each triangle, so each region is given to it as a door.
BoundariesOf<Point> with_regions(BoundariesOf<Point> all, const std::vector<CostRegion>& regions) {
  for (const CostRegion& region : regions) {
    const auto door = static_cast<std::uint32_t>(all.door_names.size());
    all.door_names.emplace_back();
    all.add(Boundaries::obstacle_shell, door, region.area.shell);
    for (const Ring& hole : region.area.holes) all.add(Boundaries::hole, door, hole);
  }
  for (Point& point : all.points) point = flushed(point);
  return all;
}

double rate_under(std::span<const std::uint32_t> doors, std::span<const std::uint8_t> door_closed,
                  const std::vector<CostRegion>& regions) {
  double rate = 1;
  for (const std::uint32_t door : doors) {
    if (door >= door_closed.size()) {
      rate = regions[door - door_closed.size()].cost;
    } else if (door_closed[door] != 0) {
      return infinity;
    }
  }
  return rate;
}

}  // namespace

RegionMesh::RegionMesh(const BoundariesOf<Point>& shapes, const std::vector<CostRegion>& regions,
                       std::span<const std::uint8_t> door_closed)
    : RegionMesh{with_regions(shapes, regions), door_closed, regions} {}

RegionMesh::RegionMesh(const BoundariesOf<Point>& all, std::span<const std::uint8_t> door_closed,
                       const std::vector<CostRegion>& regions)
    : arrangement_{all} {
  const Triangulation& triangulation = arrangement_.triangulation();
  const Ground ground = classify_ground(all, arrangement_);
  std::vector<double> rate_of_kind;
  rate_of_kind.reserve(ground.doors_of_kind.size());
  for (const auto& doors : ground.doors_of_kind)
    rate_of_kind.push_back(rate_under(doors, door_closed, regions));
  rate_of_kind[Ground::blocked] = infinity;
  sides.resize(triangulation.edges().size());
  for (std::uint32_t edge = 0; edge < sides.size(); ++edge) {
    bool is_wall = ground.is_wall[edge / 2];
    for (const std::uint32_t way : {edge, edge ^ 1}) {
      arrangement_.for_each_chain(way, [&](std::uint32_t index) {
        const auto& chain = all.chains[index];
        is_wall |=
            chain.role == Boundaries::wall && chain.door != no_id && door_closed[chain.door] != 0;
      });
    }
    sides[edge] = {rate_of_kind[ground.kind[edge]],
                   triangulation.next(edge),
                   triangulation.origin(edge),
                   no_node,
                   no_id,
                   is_wall};
    least_rate = std::min(least_rate, sides[edge].rate);
  }
  find_borders();
  find_corners();
  index_triangles();
  if (borders.empty()) return;
  std::vector<double> costs(borders.size());
  std::ranges::transform(borders, costs.begin(), [&](const Border& border) {
    return border.length * std::min(sides[border.edge].rate, sides[border.edge ^ 1].rate);
  });
  std::ranges::nth_element(costs, costs.begin() + std::ssize(costs) / 2);
  typical_cost = costs[costs.size() / 2];
}

void RegionMesh::find_borders() {
  for (std::uint32_t edge = 0; edge < sides.size(); edge += 2) {
    Side& one = sides[edge];
    Side& other = sides[edge + 1];
    if (one.is_stop || one.rate == other.rate) continue;
    one.is_stop = other.is_stop = true;
    if (one.rate == infinity || other.rate == infinity) continue;
    one.border = other.border = static_cast<std::uint32_t>(borders.size());
    borders.push_back({edge, distance(tail(edge), head(edge)), 0});
  }
  for (Border& border : borders)
    border.clearance = std::min(clearance_of(border.edge), clearance_of(border.edge ^ 1));
}

// Near its ends a border is always close to its neighbours, so probes there count for less.
double RegionMesh::clearance_of(std::uint32_t edge) const {
  const Point along = head(edge) - tail(edge);
  double least = 1;
  for (const double share : {0.15, 0.5, 0.85}) {
    const Point from = tail(edge) + along * share;
    const Point across{-along.y, along.x};
    const auto [stop, arrived] = follow(edge, from, from + across);
    if (arrived || is_wall(stop)) continue;
    const Point facing = head(stop) - tail(stop);
    const double depth = cross(tail(stop) - from, facing) / cross(across, facing);
    least = std::min(least, depth * (share == 0.5 ? 1 : 3));
  }
  return least * norm(along);
}

void RegionMesh::find_corners() {
  for (const bool from_walls : {true, false}) {
    for (std::uint32_t first = 0; first < sides.size(); ++first) {
      const Side& side = sides[first];
      if (!side.is_stop || side.rate == infinity || side.corner != no_node ||
          is_wall(first) != from_walls || side.vertex < Plane::frame.size()) {
        continue;
      }
      std::uint32_t edge = first;
      do {
        sides[edge].corner = static_cast<Node>(corners.size());
        edge = previous(edge) ^ 1;
      } while (edge != first && !is_wall(edge));
      corners.push_back(first);
    }
  }
}

// The given vertices are numbered along a Hilbert curve, which is the order that the tree needs.
void RegionMesh::index_triangles() {
  const auto rank = [&](std::uint32_t edge) {
    return sides[edge].vertex - std::uint32_t{Plane::frame.size()};
  };
  for (std::uint32_t edge = 0; edge < sides.size(); ++edge) {
    if (sides[edge].rate != infinity &&
        rank(edge) < std::min(rank(sides[edge].next), rank(previous(edge)))) {
      triangles_.push_back(edge);
    }
  }
  std::ranges::sort(triangles_, {},
                    [&](std::uint32_t edge) { return std::pair{rank(edge), edge}; });
  std::vector<Box> boxes;
  for (const std::uint32_t edge : triangles_) {
    Box box;
    for (const Point corner : {tail(edge), head(edge), tail(previous(edge))}) box.add(corner);
    boxes.push_back(box.grown(plane().slack));
  }
  triangle_boxes_ = BoxTree{std::move(boxes)};
}

RegionSite RegionMesh::locate(Point point) const {
  RegionSite site{point, {}};
  const auto holds = [&](std::uint32_t edge) {
    return plane().turn(plane().site(sides[edge].vertex), plane().site(sides[edge ^ 1].vertex),
                        {point}) >= 0;
  };
  triangle_boxes_.search({point, point}, [&](std::uint32_t index) {
    const std::uint32_t edge = triangles_[index];
    if (holds(edge) && holds(sides[edge].next) && holds(previous(edge))) site.edges.push_back(edge);
    return true;
  });
  double least = infinity;
  for (double reach = 64 * Plane::grain(point); site.edges.empty() && reach < max_coordinate;
       reach *= 16) {
    triangle_boxes_.search(Box{point, point}.grown(reach), [&](std::uint32_t index) {
      for (const std::uint32_t edge :
           {triangles_[index], sides[triangles_[index]].next, previous(triangles_[index])}) {
        const Point foot = nearest_on_segment(point, tail(edge), head(edge));
        if (distance(foot, point) > std::min(least, reach)) continue;
        least = distance(foot, point);
        site = {foot, {edge}};
      }
      return true;
    });
  }
  return site;
}

std::pair<std::uint32_t, bool> RegionMesh::follow(std::uint32_t edge, Point from, Point to) const {
  const auto is_left = [&](std::uint32_t side) {
    return plane().turn({from}, {to}, plane().site(sides[side].vertex)) > 0;
  };
  // Whether the line leaves by this side before it ends, by more than rounding.
  const auto leaves_by = [&](std::uint32_t side) {
    if (is_left(side) || !is_left(side ^ 1)) return false;
    const Point foot = nearest_on_segment(to, tail(side), head(side));
    return orientation(tail(side), head(side), to) < 0 &&
           distance(foot, to) > 16 * (Plane::grain(to) + plane().slack);
  };
  while (true) {
    const std::array<std::uint32_t, 3> triangle{sides[edge].next, previous(edge), edge};
    const auto* exit = std::ranges::find_if(triangle, leaves_by);
    if (exit == triangle.end()) return {edge, true};
    if (sides[*exit].is_stop) return {*exit, false};
    edge = *exit ^ 1;
  }
}

}  // namespace beeway
