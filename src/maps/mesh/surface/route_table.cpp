#include "maps/mesh/surface/route_table.h"

#include <ranges>

#include "base/archive.h"

namespace beeway {

RouteTable::RouteTable(const SurfaceNetwork& network, std::size_t allowance) {
  const std::size_t nodes = network.node_count();
  std::vector<double> costs(nodes * nodes, infinity);
  std::vector<std::uint32_t> last_arcs(costs.size(), no_id);
  std::vector<std::uint32_t> arc_between(costs.size(), no_id);
  std::vector<Arc> arcs;
  std::vector<Point3> points;
  WindowSearch search{network};
  SurfaceRoute piece;
  const auto add_arc = [&](Node from, Node to) {
    piece.path.clear();
    PathBuilder path{piece, network.rounding};
    path.walk_to(network.position(from));
    const std::span<const Point3> crossings = search.crossings_before(to);
    for (const Point3& point : std::views::reverse(crossings)) path.walk_to(point);
    search.came_by_link(to) ? path.link_to(network.position(to))
                            : path.walk_to(network.position(to));
    arcs.push_back(
        {from, static_cast<std::uint32_t>(points.size()), search.came_by_link(to) ? 1U : 0U});
    points.insert(points.end(), piece.path.begin() + 1, piece.path.end());
    return static_cast<std::uint32_t>(arcs.size() - 1);
  };
  for (Node from = 0; from < nodes; ++from) {
    search.begin({.keeps_trails = true});
    search.add_start(from);
    search.run();
    // Giving up is decided early, from the pace so far.
    if (search.windows_opened() / (from + nodes / 8 + 1) > allowance / nodes) return;
    for (const Node to : search.reached()) {
      costs[from * nodes + to] = search.cost(to);
      if (to == from) continue;
      // Part of a shortest route is shortest, so one arc serves every route through its ends.
      std::uint32_t& arc = arc_between[search.root(to) * nodes + to];
      if (arc == no_id) arc = add_arc(search.root(to), to);
      last_arcs[from * nodes + to] = arc;
    }
  }
  arcs.push_back({0, static_cast<std::uint32_t>(points.size()), 0});
  nodes_ = network.node_count();
  costs_ = std::move(costs);
  last_arcs_ = std::move(last_arcs);
  arcs_ = std::move(arcs);
  points_ = std::move(points);
}

void RouteTable::trace(Node from, Node to, PathBuilder& path,
                       std::vector<std::uint32_t>& arcs) const {
  const std::uint32_t* row = &last_arcs_[std::size_t{from} * nodes_];
  arcs.clear();
  for (; row[to] != no_id && arcs.size() < nodes_; to = arcs_[row[to]].from)
    arcs.push_back(row[to]);
  for (const std::uint32_t arc : std::views::reverse(arcs)) {
    for (const Point3& point : points_.slice(arcs_[arc].first_point, arcs_[arc + 1].first_point)) {
      arcs_[arc].is_link != 0 ? path.link_to(point) : path.walk_to(point);
    }
  }
}

void RouteTable::archive(Archive& archive, Node nodes) {
  archive("table.nodes", nodes_);
  if (nodes_ == 0) return;
  archive("table.costs", costs_);
  archive("table.last_arcs", last_arcs_);
  archive("table.arcs", arcs_);
  archive("table.points", points_);
  if (!archive.opening()) return;
  archive.require(nodes_ == nodes && costs_.size() == std::size_t{nodes} * nodes &&
                      last_arcs_.size() == costs_.size() && !arcs_.empty() &&
                      std::ranges::is_sorted(arcs_, {}, &Arc::first_point) &&
                      arcs_.back().first_point == points_.size(),
                  "table");
  archive.require_all(arcs_, [&](const Arc& arc) { return arc.from < nodes; }, "table.arcs");
  archive.require_all(
      last_arcs_, [&](std::uint32_t arc) { return arc == no_id || arc < arcs_.size() - 1; },
      "table.last_arcs");
}

void TableSearch::list_corners(const SurfaceSite& site, std::vector<Stop>& stops) const {
  stops.clear();
  for (const std::uint32_t face : site.faces) {
    for (const Mesh::Edge& edge : surface_.mesh.edges_of(face)) {
      stops.push_back({edge.vertex, distance(site.at, surface_.points[edge.vertex])});
    }
  }
}

// Adds to the corners, so that the best route so far stays among the candidates.
void TableSearch::list_turns(const WindowSearch& search, const Point3& /*other_end*/,
                             std::vector<Stop>& stops) const {
  for (Stop& corner : stops) corner.cost = search.cost(corner.node);
  for (const Node node : search.reached()) {
    if (node < surface_.node_count() && surface_.is_pivot(node))
      stops.push_back({node, search.cost(node)});
  }
}

void TableSearch::join() {
  best_ = infinity;
  for (const Stop& first : firsts_) {
    const double* costs = table_.costs_from(first.node);
    for (const Stop& last : lasts_) {
      const double cost = first.cost + costs[last.node] + last.cost;
      if (cost >= best_) continue;
      best_ = cost;
      first_ = first.node;
      last_ = last.node;
    }
  }
}

// Each route that is found bounds the search for the straight lines of a better one.
double TableSearch::run(const SurfaceSite& start, const SurfaceSite& goal, bool keeps_trails) {
  goal_ = goal.at;
  list_corners(start, firsts_);
  list_corners(goal, lasts_);
  join();
  if (best_ == infinity) return infinity;

  backward_.begin({.limit = best_, .keeps_trails = keeps_trails, .turns = false});
  backward_.aim(start.at, 0);
  backward_.add_start(goal);
  backward_.run();
  list_turns(backward_, start.at, lasts_);
  join();

  forward_.begin({.limit = best_, .keeps_trails = keeps_trails, .turns = false});
  forward_.aim(goal.at, 0);
  const Node end = forward_.add_goal(goal);
  forward_.add_start(start);
  forward_.run();
  list_turns(forward_, goal.at, firsts_);
  join();
  if (forward_.cost(end) <= best_) {
    best_ = forward_.cost(end);
    first_ = end;
    last_ = no_node;
  }
  return best_;
}

void TableSearch::trace(PathBuilder& path) {
  forward_.trace(first_, path);
  if (last_ == no_node) return;
  table_.trace(first_, last_, path, arcs_);
  for (const Point3& point : backward_.crossings_before(last_)) path.walk_to(point);
  path.walk_to(goal_);
}

}  // namespace beeway
