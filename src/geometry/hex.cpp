#include "beeway/hex.h"

#include <cmath>
#include <cstdlib>
#include <numbers>

#include "beeway/error.h"

namespace beeway {
namespace {

constexpr double half_root_three = std::numbers::sqrt3 / 2;

/// Far above any board, and low enough that a typing slip cannot exhaust memory.
constexpr std::int64_t most_listed_hexagons = std::int64_t{1} << 27;

void check_listed_hexagons(double count) {
  if (count > most_listed_hexagons) throw Error("a shape may hold at most 134217728 hexagons");
}

/// Rounds fractional cube coordinates: the one that moved most is made to fit the other two.
template <class Number>
Hex mend_rounding(Cube rounded, Number q_error, Number r_error, Number s_error) {
  if (q_error > r_error && q_error > s_error) return {-rounded.r - rounded.s, rounded.r};
  if (r_error > s_error) return {rounded.q, -rounded.q - rounded.s};
  return {rounded.q, rounded.r};
}

/// The hexagon that holds the point (q, r) / denominator.
Hex round_fraction(std::int64_t q, std::int64_t r, std::int64_t denominator) {
  const auto nearest = [&](std::int64_t value) {
    return (2 * value + (value < 0 ? -denominator : denominator)) / (2 * denominator);
  };
  const std::int64_t s = -q - r;
  const Cube cube{nearest(q), nearest(r), nearest(s)};
  return mend_rounding(cube, std::abs(cube.q * denominator - q), std::abs(cube.r * denominator - r),
                       std::abs(cube.s * denominator - s));
}

void append_hex_ring(std::vector<Hex>& hexagons, Hex centre, std::int64_t radius) {
  if (radius == 0) hexagons.push_back(centre);
  Hex hex = centre + hex_directions[5] * radius;
  for (std::size_t side = 0; side < 6; ++side) {
    for (std::int64_t step = 0; step < radius; ++step) {
      hex = hex + hex_directions[(side + 1) % 6];
      hexagons.push_back(hex);
    }
  }
}

Point place_in_layout(const HexLayout& layout, double q, double r) {
  const bool flat = layout.orientation == HexOrientation::flat;
  const double x = flat ? 1.5 * q : half_root_three * (2 * q + r);
  const double y = flat ? half_root_three * (2 * r + q) : 1.5 * r;
  return {layout.origin.x + layout.radius * x,
          layout.origin.y + layout.radius * (layout.y_up ? -y : y)};
}

}  // namespace

std::vector<Hex> hex_line(Hex from, Hex to) {
  const std::int64_t steps = distance(from, to);
  check_listed_hexagons(static_cast<double>(steps));
  std::vector<Hex> line{from};
  for (std::int64_t step = 1; step <= steps; ++step) {
    // A fixed nudge, finer than the samples, settles ties the same way from either end.
    const Hex sample = (to - from) * (8 * step) + Hex{1, 2};
    line.push_back(from + round_fraction(sample.q, sample.r, 8 * steps));
  }
  return line;
}

std::vector<Hex> hex_ring(Hex centre, std::int64_t radius) {
  check_listed_hexagons(6 * static_cast<double>(radius));
  std::vector<Hex> ring;
  if (radius >= 0) append_hex_ring(ring, centre, radius);
  return ring;
}

std::vector<Hex> hex_range(Hex centre, std::int64_t radius) {
  if (radius < 0) return {};
  check_listed_hexagons(3 * static_cast<double>(radius) * static_cast<double>(radius));
  std::vector<Hex> range;
  for (std::int64_t ring = 0; ring <= radius; ++ring) append_hex_ring(range, centre, ring);
  return range;
}

Hex from_cube(Cube cube) {
  if (cube.q + cube.r + cube.s != 0) throw Error("cube coordinates must sum to zero");
  return {cube.q, cube.r};
}

Hex from_doubled(Doubled doubled, HexOrientation orientation) {
  const auto [column, row] = doubled;
  if ((column + row) % 2 != 0) throw Error("the sum of doubled coordinates must be even");
  if (orientation == HexOrientation::flat) return {column, (row - column) / 2};
  return {(column - row) / 2, row};
}

Point HexLayout::centre(Hex hex) const {
  return place_in_layout(*this, static_cast<double>(hex.q), static_cast<double>(hex.r));
}

std::array<Point, 6> HexLayout::corners(Hex hex) const {
  std::array<Point, 6> points;
  for (std::size_t side = 0; side < 6; ++side) {
    // The mean of the three centres around it, so that neighbours agree on it to the last bit.
    const Hex sum = hex * 3 + hex_directions[side] + hex_directions[(side + 5) % 6];
    points[side] =
        place_in_layout(*this, static_cast<double>(sum.q) / 3, static_cast<double>(sum.r) / 3);
  }
  return points;
}

Hex HexLayout::hex_at(Point point) const {
  if (!(radius > 0) || !std::isfinite(radius)) throw Error("a hexagon's radius must be positive");
  const double x = (point.x - origin.x) / radius;
  const double y = (y_up ? origin.y - point.y : point.y - origin.y) / radius;
  const bool flat = orientation == HexOrientation::flat;
  const double q = flat ? x / 1.5 : x / std::numbers::sqrt3 - y / 3;
  const double r = flat ? y / std::numbers::sqrt3 - x / 3 : y / 1.5;
  if (!(std::abs(q) + std::abs(r) < 0x1p52)) throw Error("the point lies too many hexagons away");
  const double s = -q - r;
  const auto error = [](double value) { return std::abs(std::round(value) - value); };
  return mend_rounding({std::llround(q), std::llround(r), std::llround(s)}, error(q), error(r),
                       error(s));
}

}  // namespace beeway
