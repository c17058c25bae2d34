#pragma once

#include <array>
#include <span>
#include <vector>

#include "maps/mesh/regions/border_samples.h"
#include "search/best_first.h"
#include "search/queues.h"

namespace beeway {

/// A bend of a route, and how the route got there.
struct RegionBend {
  Point at;
  /// The step before it ends in the triangle left of this half-edge, and pays that one's rate.
  std::uint32_t edge = no_id;
  std::uint32_t border = no_id;  ///< The border along which it may slide.
  Node corner = no_node;
};

/// Best-first search over corners and border samples, with straight steps across ground of one
/// cost. Each node looks only where no neighbour does better, which for a sample is a narrow beam
/// about the ray that Snell's law gives.
class RegionSearch {
 public:
  struct Plan {
    double tolerance = 0;
    double least_cost = 0;  ///< The scale that the tolerance applies to.
    double budget = infinity;
    bool is_aimed = true;
    std::vector<Point>* explored = nullptr;
  };

  explicit RegionSearch(const RegionMesh& mesh);

  /// Without a goal, it reaches everything within the budget. Returns whether it found the goal.
  bool run(std::span<const RegionSite> starts, const RegionSite* goal, const Plan& plan);
  void trace(std::vector<RegionBend>& bends) const;
  Reach<Point> reached() const;

 private:
  struct Arrival {
    Node from = no_node;
    std::uint32_t edge = no_id;  // As in `RegionBend`. At a corner, it leaves that corner.
  };
  struct Bound {
    const RegionSearch* search;
    double operator()(Node node) const {
      return search->bound_rate_ * distance(search->position(node), search->goal_at_);
    }
  };
  using Loop = BestFirst<Labels<double, Arrival>, HeapQueue<double>, Bound>;

  // Ground that another node reaches more cheaply: where both normals point from the apex.
  struct Shade {
    Point apex;
    std::array<Point, 2> normals{};

    bool covers(Point point) const {
      return dot(point - apex, normals[0]) > 0 && dot(point - apex, normals[1]) > 0;
    }
  };
  // The part of an edge that is in sight, between the rays through two vertices.
  struct Cone {
    std::uint32_t edge;
    std::uint32_t right;
    std::uint32_t left;
  };

  Point position(Node node) const;
  Node neighbour_along(std::uint32_t edge);
  Shade shade_of_neighbour(Node neighbour, std::uint32_t edge, double side) const;
  Shade shade_of_parent(double side) const;

  void expand(Node node);
  void leave_start(const RegionSite& site);
  void leave_sample();
  void leave_corner();
  void leave_wedge(std::uint32_t first, std::uint32_t last, std::uint32_t arrival);
  void step_to(Node node, std::uint32_t edge);
  void step_along(std::uint32_t edge, Node node);
  void step_to_corner(std::uint32_t edge);
  void step_to_goal(std::uint32_t edge);
  void look_across(std::uint32_t edge);
  void light_border(const Cone& cone);

  const RegionMesh& mesh_;
  BorderSamples samples_;
  Labels<double, Arrival> labels_;
  HeapQueue<double> queue_;
  std::vector<Point> fixed_places_;   // Of the corners, the starts and the goal.
  std::vector<bool> holds_goal_;      // For each half-edge.
  std::vector<double> corner_spans_;  // Twice the way from each corner to its farthest neighbour.
  std::span<const RegionSite> starts_;
  Node goal_ = no_node;
  Point goal_at_;
  double bound_rate_ = 0;

  // The node that is being expanded.
  Node node_ = no_node;
  Plane::Site eye_;
  std::array<Shade, 2> shades_;
  std::vector<Cone> cones_;
  struct Step {
    Node to;
    std::uint32_t edge;
    double cost;
  };
  std::vector<Step> steps_;
};

/// Slides each bend along its border to where Snell's law holds, as far as its two steps stay on
/// their ground, and drops the bends that are none.
void polish(const RegionMesh& mesh, std::vector<RegionBend>& bends);

}  // namespace beeway
