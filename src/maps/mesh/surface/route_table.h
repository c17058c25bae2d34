#pragma once

#include <cstdint>
#include <vector>

#include "maps/mesh/surface/sightlines.h"

namespace beeway {

/// The shortest routes between all nodes of a small surface. With it, a query only has to
/// search for a straight line between its ends.
class RouteTable {
 public:
  static constexpr Node max_nodes = 8192;

  RouteTable() = default;
  /// Stays empty if it would have to open more windows than `allowance`.
  RouteTable(const SurfaceNetwork& network, std::size_t allowance);

  bool exists() const { return nodes_ > 0; }
  const double* costs_from(Node from) const { return &costs_[std::size_t{from} * nodes_]; }
  /// Adds the points after `from` on the route to `to`. `arcs` is scratch space.
  void trace(Node from, Node to, PathBuilder& path, std::vector<std::uint32_t>& arcs) const;

  const Sightlines& sightlines() const { return sightlines_; }

  void archive(Archive& archive, const SurfaceNetwork& network);

 private:
  // A link or a straight line between two nodes. Its points run up to the next arc's.
  struct Arc {
    Node from;
    std::uint32_t first_point;
    std::uint32_t is_link;
  };

  Node nodes_ = 0;
  Array<double> costs_;
  Array<std::uint32_t> last_arcs_;  // Like `costs_`; `no_id` where there is no step to take.
  Array<Arc> arcs_;                 // With one more entry at the end.
  Array<Point3> points_;
  Sightlines sightlines_;
};

/// Answers queries from a table.
class TableSearch {
 public:
  TableSearch(const SurfaceNetwork& network, const RouteTable& table)
      : surface_{network}, table_{table}, straight_{network} {}

  /// The cost of the shortest route, or infinity. The sites must outlive any call of `trace`.
  double run(const SurfaceSite& start, const SurfaceSite& goal, bool keeps_trails);
  void trace(PathBuilder& path);

 private:
  using Stop = Sightlines::Stop;

  void list_neighbours(const SurfaceSite& site, std::vector<Stop>& stops) const;
  void join();
  void choose_landmarks();

  const SurfaceNetwork& surface_;
  const RouteTable& table_;
  WindowSearch straight_;
  std::vector<Stop> firsts_;
  std::vector<Stop> lasts_;
  std::vector<WindowSearch::Landmark> landmarks_;
  std::vector<std::uint32_t> arcs_;
  std::vector<Point3> crossings_;
  double best_ = infinity;
  Stop first_{};
  Stop last_{};
  Node straight_goal_ = no_node;  // Where the route is one straight line.
  Point3 start_;
  Point3 goal_;
};

}  // namespace beeway
