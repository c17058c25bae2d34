#pragma once

#include <cstdint>
#include <vector>

#include "maps/mesh/arrangement.h"

namespace beeway {

/// What each triangle and edge of an arrangement is.
struct Ground {
  static constexpr std::uint32_t blocked = 0;
  static constexpr std::uint32_t always_free = 1;

  /// For each half-edge, the kind of ground on its left: one of the above, or free ground under
  /// the doors `doors_of_kind[kind]`.
  std::vector<std::uint32_t> kind;
  std::vector<std::vector<std::uint32_t>> doors_of_kind = {{}, {}};
  /// For each pair of half-edges, whether a permanent wall runs along it.
  std::vector<bool> is_wall;
  /// Where shapes that missed each other by rounding were made to touch.
  std::vector<Point> hairlines;
};

/// Fills each ring even-odd, takes each shell less the union of its holes, and then unites the
/// polygons. One summed winding number would let a bow-tie cancel its neighbour.
template <class Geometry>
Ground classify_ground(const Chains& boundaries, const ArrangementOf<Geometry>& arrangement);

}  // namespace beeway
