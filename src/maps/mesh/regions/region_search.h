#pragma once

#include <array>
#include <span>
#include <vector>

#include "maps/mesh/regions/border_samples.h"
#include "search/best_first.h"
#include "search/bucket_queue.h"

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
    /// The bound's cost for a unit of distance. Without one, it is Dijkstra's search.
    double aim_rate = 0;
    /// Whether the first goal to be reached makes dearer routes of no interest.
    bool wants_one_goal = true;
    std::vector<Point>* explored = nullptr;
  };

  RegionSearch(const RegionMesh& mesh, const PlaneScale& scale);

  /// Without goals, it reaches everything within the budget.
  void run(std::span<const RegionSite> starts, std::span<const RegionSite> goals, const Plan& plan);
  /// Lists the bends of the route to a goal, and returns false if none was found.
  bool trace(std::size_t goal, std::vector<RegionBend>& bends) const;
  Reach<Point> reached() const;

 private:
  struct Arrival {
    Node from = no_node;
    std::uint32_t edge = no_id;  // As in `RegionBend`. At a corner, it leaves that corner.
  };
  struct Bound {
    const RegionSearch* search;
    double operator()(Node node) const {
      return search->aim_rate_ *
             std::max(0.0,
                      distance(search->position(node), search->aim_centre_) - search->aim_radius_);
    }
  };
  struct Resident {
    Node goal;
    std::uint32_t edge;
    std::uint32_t next;
  };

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

  void house_goals(std::span<const RegionSite> goals);
  template <class Visit>
  void for_each_goal(std::uint32_t edge, Visit visit) const {
    for (auto i = first_resident_[edge]; i != no_id; i = residents_[i].next)
      visit(residents_[i].goal);
  }
  Point position(Node node) const {
    return node < fixed_places_.size() ? fixed_places_[node] : samples_[node].at;
  }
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
  PlaneScale scale_;
  BorderSamples samples_;
  Labels<double, Arrival> labels_;
  BucketQueue<double> queue_;
  std::vector<Point> fixed_places_;   // Of the corners, the starts and the goals.
  std::vector<double> corner_spans_;  // Twice the way from each corner to its farthest neighbour.
  std::span<const RegionSite> starts_;
  Node first_goal_ = no_node;
  std::vector<std::uint32_t> first_resident_;  // Of each half-edge: the goals in its triangle.
  std::vector<Resident> residents_;
  Point aim_centre_;  // Every goal is within `aim_radius_` of it.
  double aim_radius_ = 0;
  double aim_rate_ = 0;

  // The node that is being expanded.
  Node node_ = no_node;
  double cost_ = 0;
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
void polish(const RegionMesh& mesh, const PlaneScale& scale, std::vector<RegionBend>& bends);

}  // namespace beeway
