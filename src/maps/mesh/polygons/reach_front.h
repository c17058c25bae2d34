#pragma once

#include <map>
#include <span>
#include <vector>

#include "maps/mesh/search/anchor.h"

namespace beeway {

/// The ground within a budget of one start, face by face.
///
/// Most faces lie wholly within it. Any other is entered by many cones, few of which matter, so
/// each of its edges keeps only the least cost at each of a row of samples. What can be reached
/// through a run of samples whose costs are convex is a convex piece of the face.
template <class Geometry>
class ReachFront {
 public:
  using Position = typename Geometry::Position;
  using Cone = typename Sweep<Geometry>::Cone;
  using Loop = std::vector<Position>;

  /// A start or a turn, and what it costs to get there.
  struct Root {
    Position at;
    double cost;
  };

  ReachFront(const Mesh& mesh, const Geometry& geometry, Position start, double budget);

  bool is_whole(std::uint32_t face) const { return is_whole_[face]; }
  /// The root lies in the face, or on its edge.
  void add_root(const Root& root, std::uint32_t face);
  /// A cone from the root enters a face.
  void add_cone(const Root& root, const Cone& cone);

  /// The ends, in pairs, of the edges round the whole faces, which lie on their left.
  std::vector<Position> whole_outline() const;
  /// The reached parts of the other faces. So that rounding leaves no crack between neighbours,
  /// they overlap by a hair, and `overlap` is raised to the widest.
  std::vector<Loop> pieces(double& overlap) const;

 private:
  // Sample i is `first + i * step` of the way from `from` to `to`.
  struct Row {
    Position from, to;
    double first = 0;
    double step = 0;
    std::vector<double> costs;

    Position at(std::size_t i) const {
      return Geometry::between(from, to, first + static_cast<double>(i) * step);
    }
  };
  struct Partial {
    std::vector<Root> roots;
    std::map<std::uint32_t, Row> rows;  // By half-edge.
  };

  Position tail(std::uint32_t edge) const { return geometry_.points[mesh_.edges[edge].vertex]; }
  Position head(std::uint32_t edge) const { return geometry_.points[mesh_.head(edge)]; }
  static double slope(const Root& from, const Root& to) {
    return (to.cost - from.cost) / Geometry::length(from.at, to.at);
  }
  bool fills(const Root& root, std::uint32_t face);
  Row row_along(std::uint32_t edge) const;
  Loop overlapping_face(std::uint32_t face, double& overlap) const;
  void add_point(const Root& centre, Point direction, Loop& loop) const;
  Loop disc(const Root& centre) const;
  void add_fans(std::uint32_t edge, const Row& row, std::vector<Loop>& shapes) const;
  Loop fan(std::uint32_t edge, std::span<const Root> run) const;

  const Mesh& mesh_;
  Geometry geometry_;
  Position start_;
  double budget_;
  std::vector<bool> is_whole_;
  std::vector<std::uint32_t> whole_faces_;
  std::map<std::uint32_t, Partial> partial_faces_;
};

}  // namespace beeway
