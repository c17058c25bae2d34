/// Hexagon coordinates as small values, and the conversions between the usual systems.
///
///     const Hex unit = from_offset({2, 3}, OffsetLayout::odd_r);
///     for (const Hex hex : hex_ring(unit, 2)) highlight(to_offset(hex, OffsetLayout::odd_r));
///
///     const HexLayout screen{.orientation = HexOrientation::pointy, .radius = 32};
///     const Hex clicked = screen.hex_at({410, 95});
///
/// All but the pixel layout is integer arithmetic and exact. Spiral numbers are in "spiral.h".
#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include "beeway/error.h"
#include "beeway/places.h"

namespace beeway {

/// Axial coordinates: `q` grows to the right and `r` downwards.
struct Hex {
  std::int64_t q = 0;
  std::int64_t r = 0;

  friend constexpr auto operator<=>(Hex, Hex) = default;
  friend constexpr Hex operator+(Hex a, Hex b) { return {a.q + b.q, a.r + b.r}; }
  friend constexpr Hex operator-(Hex a, Hex b) { return {a.q - b.q, a.r - b.r}; }
  friend constexpr Hex operator-(Hex a) { return {-a.q, -a.r}; }
  friend constexpr Hex operator*(Hex a, std::int64_t times) { return {a.q * times, a.r * times}; }
  friend constexpr Hex operator*(std::int64_t times, Hex a) { return a * times; }
};

/// The six steps, clockwise from the top of a flat-topped hexagon (the upper left of a pointy one).
inline constexpr std::array<Hex, 6> hex_directions{
    {{0, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 1}, {-1, 0}}};

/// The number of steps between two hexagons.
constexpr std::int64_t distance(Hex a, Hex b) {
  const auto size = [](std::int64_t value) { return value < 0 ? -value : value; };
  const Hex step = a - b;
  return (size(step.q) + size(step.r) + size(step.q + step.r)) / 2;
}

/// Turns `hex` clockwise about `centre` by sixths of a circle; a negative count turns it back.
constexpr Hex rotate(Hex hex, int sixths, Hex centre = {}) {
  Hex arm = hex - centre;
  for (int turn = (sixths % 6 + 6) % 6; turn > 0; --turn) arm = {-arm.r, arm.q + arm.r};
  return centre + arm;
}

/// The hexagons on the segment between two centres, ends included. Swapping the ends reverses it.
std::vector<Hex> hex_line(Hex from, Hex to);

/// The hexagons exactly `radius` steps from `centre`, clockwise in the spiral's order.
std::vector<Hex> hex_ring(Hex centre, std::int64_t radius);

/// The hexagons at most `radius` steps from `centre`, ring by ring.
std::vector<Hex> hex_range(Hex centre, std::int64_t radius);

/// Cube coordinates, whose sum is zero.
struct Cube {
  std::int64_t q = 0;
  std::int64_t r = 0;
  std::int64_t s = 0;

  friend constexpr bool operator==(Cube, Cube) = default;
};

constexpr Cube to_cube(Hex hex) { return {hex.q, hex.r, -hex.q - hex.r}; }

/// Throws Error unless the coordinates sum to zero.
Hex from_cube(Cube cube);

enum class HexOrientation : std::uint8_t { flat, pointy };

/// Columns and rows. `odd_q` shifts odd columns of flat hexagons down by half a cell; `odd_r`
/// shifts odd rows of pointy hexagons to the right.
enum class OffsetLayout : std::uint8_t { odd_q, even_q, odd_r, even_r };

constexpr HexOrientation orientation_of(OffsetLayout layout) {
  const bool columns = layout == OffsetLayout::odd_q || layout == OffsetLayout::even_q;
  return columns ? HexOrientation::flat : HexOrientation::pointy;
}

constexpr Hex from_offset(Cell cell, OffsetLayout layout) {
  const std::int64_t x = cell.x;
  const std::int64_t y = cell.y;
  const int even = layout == OffsetLayout::even_q || layout == OffsetLayout::even_r ? 1 : 0;
  if (orientation_of(layout) == HexOrientation::flat) return {x, y - ((x + even) >> 1)};
  return {x - ((y + even) >> 1), y};
}

/// The column and the row must fit 32 bits.
constexpr Cell to_offset(Hex hex, OffsetLayout layout) {
  const int even = layout == OffsetLayout::even_q || layout == OffsetLayout::even_r ? 1 : 0;
  const bool flat = orientation_of(layout) == HexOrientation::flat;
  return {static_cast<std::int32_t>(flat ? hex.q : hex.q + ((hex.r + even) >> 1)),
          static_cast<std::int32_t>(flat ? hex.r + ((hex.q + even) >> 1) : hex.r)};
}

/// Doubled coordinates, whose sum is even: flat hexagons double the row, pointy ones the column.
struct Doubled {
  std::int64_t column = 0;
  std::int64_t row = 0;

  friend constexpr bool operator==(Doubled, Doubled) = default;
};

constexpr Doubled to_doubled(Hex hex, HexOrientation orientation) {
  if (orientation == HexOrientation::flat) return {hex.q, 2 * hex.r + hex.q};
  return {2 * hex.q + hex.r, hex.r};
}

/// Throws Error unless the coordinates' sum is even.
Hex from_doubled(Doubled doubled, HexOrientation orientation);

/// Where hexagons lie in a picture or on the ground.
struct HexLayout {
  HexOrientation orientation = HexOrientation::flat;
  double radius = 1;  ///< From a centre to a corner, which is also the length of a side.
  Point origin{};     ///< The centre of hexagon (0, 0).
  bool y_up = false;  ///< Pictures count y downwards; plans count it upwards.

  [[nodiscard]] Point centre(Hex hex) const;

  /// Clockwise; the side from corner i to corner i + 1 faces `hex_directions[i]`.
  [[nodiscard]] std::array<Point, 6> corners(Hex hex) const;

  /// The hexagon that holds `point`. Throws Error if the radius is not positive, or the point is
  /// not finite or lies over 2^52 hexagons away.
  [[nodiscard]] Hex hex_at(Point point) const;
};

}  // namespace beeway
