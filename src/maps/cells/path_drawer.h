// Turning what a search found into a path that looks straight.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include "maps/cells/traveller.h"

namespace beeway::cells {

/// A point of a route and the cost of getting there. The leg that ends here is a `leap`, over a
/// link or the seam, or else a shortest walk that takes its odd-numbered direction first.
struct Waypoint {
  Spot spot;
  double cost = 0;
  bool leap = false;
};

/// Legs that keep to two neighbouring directions can be walked in any order for the same length.
/// Where it is legal and no dearer, they are replaced by the walk nearest the straight line.
class PathDrawer {
 public:
  /// Whether the straight walk costs at most `allowed`. If so, `path()` holds it.
  bool draw_line(const Traveller& traveller, Spot from, Spot to, double allowed);
  void draw(const Traveller& traveller, std::span<const Waypoint> waypoints);

  [[nodiscard]] std::vector<Cell> path() const;

 private:
  // A span as steps in one direction and in the next.
  struct Leg {
    std::array<int, 2> directions;
    std::array<std::int64_t, 2> counts;
    [[nodiscard]] std::int64_t steps() const { return counts[0] + counts[1]; }
  };

  void begin(const Traveller& traveller, Spot from, std::int64_t steps);
  [[nodiscard]] Leg split(Spot span) const;
  void find_runs(std::span<const Waypoint> waypoints);
  std::size_t draw_some(std::span<const Waypoint> waypoints, std::size_t first);
  void draw_as_found(const Waypoint& from, const Waypoint& to, const Leg& leg);
  /// The steps taken before the walk failed, or nothing if it is drawn.
  std::optional<std::int64_t> walk(Spot from, const Leg& leg, double cost, double allowed);
  template <class IsLegal, class Pay>
  std::optional<std::int64_t> pace(Spot from, const Leg& leg, IsLegal is_legal, Pay pay);

  struct Progress {
    Leg leg;                 // The leg that ends at this waypoint.
    std::int64_t steps;      // From the start.
    std::size_t end_of_run;  // The last waypoint that is reached from here in two directions.
  };

  const Traveller* traveller_ = nullptr;
  const Lattice* lattice_ = nullptr;
  std::vector<Progress> progress_;
  std::vector<std::uint64_t> cells_;  // Packed spots, so that a step is one addition.
  std::size_t size_ = 0;
};

}  // namespace beeway::cells
