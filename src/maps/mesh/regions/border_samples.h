#pragma once

#include <span>
#include <vector>

#include "maps/mesh/regions/region_mesh.h"

namespace beeway {

/// The points at which one search may cross borders. They follow the corners as its nodes, and a
/// border gets its own when the search first sees it.
///
/// At a best route's bends, cost is stationary (Snell's law). Moving a bend by a small share s of
/// the steps beside it therefore adds a share of only about s². So samples are spaced at the root
/// of the tolerance times the shortest step likely there: to an end of the route, to the next
/// border, or along the border itself. Below a floor, the whole move is too small to matter.
class BorderSamples {
 public:
  static constexpr Node max_samples = Node{1} << 23;

  struct Sample {
    Point at;
    std::uint32_t border;
    float spacing;  ///< From one of its neighbours to the other, as a share of the border.
  };
  /// A border's nodes, in the direction of its `edge`.
  struct Run {
    Node first = 0;
    Node end = 0;
  };

  explicit BorderSamples(const RegionMesh& mesh) : mesh_{mesh}, runs_(mesh.borders.size()) {}

  /// The first `starts` of the ends are starts. `least_cost` is at most what any route will cost.
  void begin(std::span<const Point> ends, std::size_t starts, double tolerance, double least_cost);

  Run run(std::uint32_t border) {
    if (runs_[border].end == 0) lay(border);
    return runs_[border];
  }
  /// Leaves out the samples beyond a line. They lie in a row, so it takes them from one end.
  Run without(Run run, Point origin, Point normal) const {
    if (run.first >= run.end) return run;
    const auto height = [&](Node node) { return dot((*this)[node].at - origin, normal); };
    const double front = height(run.first);
    const double back = height(run.end - 1);
    const bool cuts_front = front > 0;
    if (cuts_front == (back > 0)) return cuts_front ? Run{} : run;
    // Samples are evenly spaced but near an end of the route, so this guess is seldom off.
    Node turn =
        run.first + 1 + static_cast<Node>((run.end - run.first - 1) * (front / (front - back)));
    turn = std::min(turn, run.end - 1);
    while ((height(turn) > 0) == cuts_front) ++turn;
    while ((height(turn - 1) > 0) != cuts_front) --turn;
    (cuts_front ? run.first : run.end) = turn;
    return run;
  }
  const Sample& operator[](Node node) const { return samples_[node - first_node()]; }
  /// The nodes between the corners and this are the route's ends.
  Node first_node() const { return static_cast<Node>(mesh_.corners.size() + ends_.size()); }
  Node end_node() const { return first_node() + static_cast<Node>(samples_.size()); }

 private:
  void lay(std::uint32_t border);
  void divide(Point from, Point to, double floor);
  void add(Point at);

  const RegionMesh& mesh_;
  std::vector<Run> runs_;
  std::vector<std::uint32_t> laid_;
  std::vector<Sample> samples_;
  std::vector<Point> ends_;
  std::size_t starts_ = 0;
  double fineness_ = 1;
  double tolerance_ = 1;
  double least_cost_ = 0;
};

}  // namespace beeway
