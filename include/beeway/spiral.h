/// The honeycomb whose cells are numbered outward from 1.
///
///     beeway::spiral::distance(11, 17);         // 4
///     beeway::spiral::route(11, 17).path;       // 11, 3, 1, 6, 17
///     beeway::spiral::to_hex(8);                // {-1, -1}
///     beeway::spiral::cell_at({900, 40}, 500);  // 3, for cells of radius 500
///
/// Hexagons are flat-topped. Cells 2 to 7 lie clockwise round cell 1 from the top, and each ring
/// runs clockwise and ends on its upper-left corner. All that concerns whole numbers is exact,
/// and takes constant time unless cells are blocked. A number outside 1 to `max_number` throws
/// `Error`; one just beyond it may appear in an answer.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <span>

#include "beeway/hex.h"
#include "beeway/route.h"

namespace beeway::spiral {

using Number = std::uint64_t;

inline constexpr Number max_number = std::numeric_limits<std::int64_t>::max();
/// A longer route throws `Error`; `distance` has no such limit.
inline constexpr std::int64_t max_route_steps = 1'000'000;

[[nodiscard]] Hex to_hex(Number cell);
[[nodiscard]] Number from_hex(Hex hex);

/// Clockwise from the top.
[[nodiscard]] std::array<Number, 6> neighbours(Number cell);

struct Ring {
  std::int64_t index = 0;  ///< The steps from cell 1.
  Number first = 1;
  Number last = 1;
  std::int64_t size = 1;
  std::int64_t side = 1;  ///< The cells along one side, both corners included.
};

[[nodiscard]] Ring ring(std::int64_t index);
[[nodiscard]] Ring ring_of(Number cell);

[[nodiscard]] std::int64_t distance(Number from, Number to);

/// Among equal routes, each step takes the first direction that gets closer. With `blocked` cells
/// the time depends on how many there are, and not on how far apart they or the ends lie.
[[nodiscard]] Route<Number> route(Number from, Number to, std::span<const Number> blocked = {});
/// The same without the path.
[[nodiscard]] Route<Number> measure(Number from, Number to, std::span<const Number> blocked = {});

/// For plans: cell 1 is at the origin, y runs upward, and `radius` is from a centre to a corner.
[[nodiscard]] Number cell_at(Point point, double radius = 1);
[[nodiscard]] Point centre(Number cell, double radius = 1);
/// Clockwise from the left end of the top side.
[[nodiscard]] std::array<Point, 6> outline(Number cell, double radius = 1);

}  // namespace beeway::spiral
