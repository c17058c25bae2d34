#include <cmath>

#include "base/fail.h"
#include "beeway/spiral.h"

namespace beeway::spiral {
namespace {

constexpr std::int64_t max_ring = 1'753'413'056;  // The ring of `max_number`.

constexpr Number last_of(std::int64_t index) {
  const auto k = static_cast<Number>(index);
  return 3 * k * (k + 1) + 1;
}
static_assert(last_of(max_ring - 1) < max_number && max_number <= last_of(max_ring));

// Ring k holds 3k² - 3k + 2 to 3k² + 3k + 1, so k is within a half of the root of a third of the
// number, and rounding that root down gives k or k - 1.
std::int64_t ring_index(Number cell) {
  if (cell - 1 >= max_number) fail("cells are numbered from 1 to {}, found {}", max_number, cell);
  const double third = static_cast<double>(static_cast<std::int64_t>(cell)) * (1.0 / 3);
  const auto index = static_cast<std::int64_t>(std::sqrt(third));
  return index + static_cast<std::int64_t>(cell > last_of(index));
}

/// Side s of a ring leaves the corner in direction s - 1, and runs in direction s + 1.
constexpr Hex corner_direction(std::size_t side) { return hex_directions[(side + 5) % 6]; }
constexpr Hex side_direction(std::size_t side) { return hex_directions[(side + 1) % 6]; }

HexLayout plan(double radius) {
  if (!(radius > 0) || std::isinf(radius))
    fail("a cell's radius must be positive, found {}", radius);
  return {.orientation = HexOrientation::flat, .radius = radius, .y_up = true};
}

}  // namespace

Hex to_hex(Number cell) {
  const std::int64_t k = ring_index(cell);
  if (k == 0) return {};
  const auto past_corner = static_cast<std::int64_t>(cell - last_of(k - 1));
  const std::int64_t side = (past_corner - 1) / k;
  return corner_direction(side) * k + side_direction(side) * (past_corner - side * k);
}

Number from_hex(Hex hex) {
  constexpr std::int64_t most = max_ring + 1;
  const bool near = hex.q >= -most && hex.q <= most && hex.r >= -most && hex.r <= most;
  const std::int64_t k = near ? beeway::distance(hex, {}) : most + 1;
  if (k > most) fail("the hexagon {},{} lies beyond the last numbered ring", hex.q, hex.r);
  if (k == 0) return 1;
  const auto [q, r, s] = to_cube(hex);
  std::int64_t past_corner = 6 * k - r;
  if (s == k && r < 0) past_corner = -r;
  if (r == -k) past_corner = k + q;
  if (q == k) past_corner = 3 * k + r;
  if (s == -k) past_corner = 3 * k + r;
  if (r == k) past_corner = 4 * k - q;
  return last_of(k - 1) + static_cast<Number>(past_corner);
}

std::array<Number, 6> neighbours(Number cell) {
  const Hex hex = to_hex(cell);
  std::array<Number, 6> around{};
  for (std::size_t i = 0; i < 6; ++i) around[i] = from_hex(hex + hex_directions[i]);
  return around;
}

Ring ring(std::int64_t index) {
  if (index < 0 || index > max_ring) fail("rings run from 0 to {}, found {}", max_ring, index);
  if (index == 0) return {};
  return {index, last_of(index - 1) + 1, last_of(index), 6 * index, index + 1};
}

Ring ring_of(Number cell) { return ring(ring_index(cell)); }

std::int64_t distance(Number from, Number to) { return beeway::distance(to_hex(from), to_hex(to)); }

Number cell_at(Point point, double radius) { return from_hex(plan(radius).hex_at(point)); }
Point centre(Number cell, double radius) { return plan(radius).centre(to_hex(cell)); }
std::array<Point, 6> outline(Number cell, double radius) {
  return plan(radius).corners(to_hex(cell));
}

}  // namespace beeway::spiral
