// A lower bound on the cost between two nodes, from their positions.
#pragma once

#include <cmath>
#include <span>

#include "beeway/places.h"
#include "maps/graph/adjacency.h"

namespace beeway {

/// Straight-line distance times a rate, less an allowance. The rate is what nearly every arc
/// costs at least for its length. The allowance is the most that the other arcs, such as short
/// ones whose weights were rounded down, could save all together, so the bound holds for any
/// weights and one odd arc does not ruin it.
class DistanceBound {
 public:
  DistanceBound() = default;
  DistanceBound(const Adjacency& arcs, std::span<const Point> positions, bool lon_lat);

  [[nodiscard]] bool exists() const { return rate_ > 0; }
  /// The bound over the true cost for a typical arc: 1 at best.
  [[nodiscard]] double tightness() const { return tightness_; }

  [[nodiscard]] auto toward(Node goal) const {
    return [spots = spots_.data(), end = spots_[goal], rate = rate_, allowance = allowance_](
               Node node) { return std::max(0.0, rate * length(spots[node], end) - allowance); };
  }

  void archive(Archive& archive, std::size_t nodes);

 private:
  // Within the unit square. Rounding to floats is harmless: the rate is measured after it.
  struct Spot {
    float x;
    float y;
  };

  static double length(Spot a, Spot b) {
    const double across = double{a.x} - b.x;
    const double along = double{a.y} - b.y;
    return std::sqrt(across * across + along * along);
  }

  void place_spots(std::span<const Point> positions, bool lon_lat);

  Array<Spot> spots_;
  double rate_ = 0;
  double allowance_ = 0;
  double tightness_ = 0;
};

}  // namespace beeway
