#pragma once

#include <span>
#include <vector>

namespace beeway {

/// The most that an offset arc turns at one vertex: 5 degrees. Its sides touch the true circle
/// from outside, so it is at most 0.064% longer and reaches at most 0.096% further.
inline constexpr double offset_arc_step = 0.08726646259971649;
inline constexpr double offset_excess = 0.00096;

/// Moves a closed loop `radius` to its left, with arcs round its right turns.
///
/// The result may cross itself. Its winding number is the loop's, less one for each side's strip
/// and each arc's wedge that covers the point. So where loops keep free space on their left, the
/// offset loops wind once round just the points that are `radius` clear of them.
template <class Geometry>
std::vector<typename Geometry::Position> offset_loop(
    std::span<const typename Geometry::Position> loop, double radius);

}  // namespace beeway
