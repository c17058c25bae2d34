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
  std::vector<Window> lines;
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
    if (!network.links.empty()) {
      // Lines are used in both directions, so a one-way link must not rule one out.
      search.begin({.takes_links = false});
      search.add_start(from);
      search.run();
    }
    search.record_lines(from, lines);
  }
  arcs.push_back({0, static_cast<std::uint32_t>(points.size()), 0});
  nodes_ = network.node_count();
  costs_ = std::move(costs);
  last_arcs_ = std::move(last_arcs);
  arcs_ = std::move(arcs);
  points_ = std::move(points);
  sightlines_ = Sightlines{network, lines};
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

void RouteTable::archive(Archive& archive, const SurfaceNetwork& network) {
  const Node nodes = network.node_count();
  archive("table.nodes", nodes_);
  if (nodes_ == 0) return;
  archive("table.costs", costs_);
  archive("table.last_arcs", last_arcs_);
  archive("table.arcs", arcs_);
  archive("table.points", points_);
  sightlines_.archive(archive, network);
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

// The corners of the site's faces, and the link ends in them.
void TableSearch::list_neighbours(const SurfaceSite& site, std::vector<Stop>& stops) const {
  const auto add = [&](Node node) {
    stops.push_back({node, no_id, distance(site.at, surface_.position(node))});
  };
  stops.clear();
  for (const std::uint32_t face : site.faces) {
    for (std::uint32_t edge = 3 * face; edge < 3 * face + 3; ++edge) add(surface_.tail(edge));
    straight_.for_each_resident(face, add);
  }
}

void TableSearch::join() {
  for (const Stop& first : firsts_) {
    const double* costs = table_.costs_from(first.node);
    for (const Stop& last : lasts_) {
      const double cost = first.cost + costs[last.node] + last.cost;
      if (cost >= best_) continue;
      best_ = cost;
      first_ = first;
      last_ = last;
    }
  }
}

// Of the nodes that the goal sees, those straight behind it give the closest bounds.
void TableSearch::choose_landmarks() {
  constexpr std::size_t most = 4;
  for (const Stop& corner : std::span{lasts_}.first(3))
    landmarks_.push_back({table_.costs_from(corner.node), corner.cost});
  if (landmarks_.size() <= most) return;
  const Node near_start = firsts_[0].node;
  std::ranges::partial_sort(landmarks_, landmarks_.begin() + most, {}, [&](const auto& landmark) {
    return landmark.gap - landmark.costs[near_start];
  });
  landmarks_.resize(most);
}

double TableSearch::run(const SurfaceSite& start, const SurfaceSite& goal, bool keeps_trails) {
  start_ = start.at;
  goal_ = goal.at;
  best_ = infinity;
  straight_.begin({});
  list_neighbours(start, firsts_);
  list_neighbours(goal, lasts_);
  join();
  if (best_ == infinity) return infinity;

  // An end is no nearer to a node than a corner of its face is, less the way to that corner. That
  // need not hold for an end at a pinch, between faces that are not joined.
  const bool are_inside = start.faces.size() == 1 && goal.faces.size() == 1;
  const auto corners_of = [](const std::vector<Stop>& stops) {
    return std::array{stops[0], stops[1], stops[2]};
  };
  table_.sightlines().add_turns(
      surface_, start, firsts_, [&, corners = corners_of(lasts_)](Node node, double cost) {
        // Without links the table is symmetric, and three rows stay in the cache.
        const auto rest = [&](const Stop& corner) {
          return (surface_.links.empty() ? table_.costs_from(corner.node)[node]
                                         : table_.costs_from(node)[corner.node]) -
                 corner.cost;
        };
        return !are_inside ||
               cost + std::max({rest(corners[0]), rest(corners[1]), rest(corners[2])}) < best_;
      });
  landmarks_.clear();
  table_.sightlines().add_turns(
      surface_, goal, lasts_, [&, corners = corners_of(firsts_)](Node node, double cost) {
        const auto rest = [&](const Stop& corner) {
          return table_.costs_from(corner.node)[node] - corner.cost;
        };
        landmarks_.push_back({table_.costs_from(node), cost});
        return !are_inside ||
               cost + std::max({rest(corners[0]), rest(corners[1]), rest(corners[2])}) < best_;
      });
  join();
  // One-way links would make distances from a landmark differ from those to it.
  are_inside&& surface_.links.empty() ? choose_landmarks() : landmarks_.clear();

  straight_.begin({.limit = best_,
                   .keeps_trails = keeps_trails,
                   .turns = false,
                   .takes_links = false,
                   .landmarks = landmarks_});
  straight_.aim(goal.at, 0);
  straight_goal_ = straight_.add_goal(goal);
  straight_.add_start(start);
  straight_.run();
  if (straight_.cost(straight_goal_) <= best_) return straight_.cost(straight_goal_);
  straight_goal_ = no_node;
  return best_;
}

void TableSearch::trace(PathBuilder& path) {
  if (straight_goal_ != no_node) return straight_.trace(straight_goal_, path);
  path.walk_to(start_);
  table_.sightlines().list_crossings(surface_, start_, first_, crossings_);
  for (const Point3& point : crossings_) path.walk_to(point);
  path.walk_to(surface_.position(first_.node));
  table_.trace(first_.node, last_.node, path, arcs_);
  table_.sightlines().list_crossings(surface_, goal_, last_, crossings_);
  for (const Point3& point : std::views::reverse(crossings_)) path.walk_to(point);
  path.walk_to(goal_);
}

}  // namespace beeway
