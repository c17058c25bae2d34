#pragma once

#include <cstdint>
#include <map>
#include <vector>

#include "maps/mesh/shapes/arrangement.h"

namespace beeway {

/// What each triangle and edge of an arrangement is.
struct Ground {
  using Doors = std::vector<std::uint32_t>;  ///< In rising order.

  static constexpr std::uint32_t blocked = 0;
  static constexpr std::uint32_t always_free = 1;

  /// For each half-edge, the kind of ground on its left: one of the above, or free ground under
  /// the doors `doors_of_kind[kind]`.
  std::vector<std::uint32_t> kind;
  std::vector<Doors> doors_of_kind = {{}, {}};
  /// For each pair of half-edges, whether a permanent wall runs along it.
  std::vector<bool> is_wall;
  /// The doors that are thin walls along a pair of half-edges, where there are any.
  std::map<std::uint32_t, Doors> doors_of_wall;
  /// Where shapes that missed each other by rounding were made to touch.
  std::vector<Point> hairlines;

  bool is_passable(std::uint32_t edge) const {
    return kind[edge] != blocked && kind[edge ^ 1] != blocked && !is_wall[edge / 2];
  }
  /// The doors that make a wall of a passable edge.
  Doors doors_along(std::uint32_t edge) const;
};

/// Fills each ring even-odd, takes each shell less the union of its holes, and then unites the
/// polygons. One summed winding number would let a bow-tie cancel its neighbour.
template <class Geometry>
Ground classify_ground(const Chains& boundaries, const ArrangementOf<Geometry>& arrangement);

}  // namespace beeway
