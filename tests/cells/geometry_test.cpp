// Hexagon coordinates, and sight.
#include <cmath>
#include <numbers>

#include "support/solvers/plain_model.h"
#include "support/support.h"

namespace beeway::test {
namespace {

using testing::ElementsAre;

constexpr std::array all_layouts{OffsetLayout::odd_q, OffsetLayout::even_q, OffsetLayout::odd_r,
                                 OffsetLayout::even_r};

double apart(Point a, Point b) { return std::hypot(a.x - b.x, a.y - b.y); }

TEST(Hexagons, OffsetLayoutsShiftTheLinesThatTheyName) {
  for (const OffsetLayout layout : all_layouts) {
    const HexLayout pixels{.orientation = orientation_of(layout),
                           .radius = 1 / std::numbers::sqrt3};
    const bool flat = orientation_of(layout) == HexOrientation::flat;
    const double shift =
        layout == OffsetLayout::odd_q || layout == OffsetLayout::odd_r ? 0.5 : -0.5;
    for (int line = -3; line <= 3; ++line) {
      const Cell cell = flat ? Cell{line, -2} : Cell{-2, line};
      const Point centre = pixels.centre(from_offset(cell, layout));
      EXPECT_NEAR(flat ? centre.y : centre.x, line % 2 == 0 ? -2 : -2 + shift, 1e-12);
      EXPECT_NEAR(flat ? centre.x : centre.y, line * std::numbers::sqrt3 / 2, 1e-12);
    }
  }
}

TEST(Hexagons, EverySystemConvertsBack) {
  for (const Hex hex : hex_range({-2, 3}, 6)) {
    EXPECT_EQ(from_cube(to_cube(hex)), hex);
    for (const OffsetLayout layout : all_layouts) {
      EXPECT_EQ(from_offset(to_offset(hex, layout), layout), hex);
      EXPECT_EQ(from_doubled(to_doubled(hex, orientation_of(layout)), orientation_of(layout)), hex);
    }
  }
  EXPECT_EQ(to_doubled({1, 2}, HexOrientation::pointy), (Doubled{4, 2}));
  EXPECT_EQ(to_doubled({1, 2}, HexOrientation::flat), (Doubled{1, 5}));
  EXPECT_THROW(from_cube({1, 1, 1}), Error);
  EXPECT_THROW(from_doubled({1, 2}, HexOrientation::flat), Error);
}

TEST(Hexagons, APointIsInTheHexagonWithTheNearestCentre) {
  std::mt19937 random{1};
  for (int i = 0; i < 2000; ++i) {
    const HexLayout layout{static_cast<HexOrientation>(i % 2), 2.5, {3, -7}, i % 4 >= 2};
    const Point point{random() * 0x1p-26 - 32, random() * 0x1p-26 - 32};
    const Hex hex = layout.hex_at(point);
    for (std::size_t side = 0; side < 6; ++side) {
      const Point next = layout.centre(hex + hex_directions[side]);
      EXPECT_LE(apart(point, layout.centre(hex)), apart(point, next));
      EXPECT_NEAR(apart(layout.corners(hex)[side], layout.centre(hex)), 2.5, 1e-12);
      EXPECT_NEAR(apart(layout.corners(hex)[(side + 1) % 6], next), 2.5, 1e-12);
    }
  }
  EXPECT_THROW(std::ignore = HexLayout{}.hex_at({infinity, 0}), Error);
}

TEST(Hexagons, RingsRangesAndRotationsFollowTheSpiral) {
  EXPECT_EQ(hex_ring({}, 1), std::vector<Hex>(hex_directions.begin(), hex_directions.end()));
  EXPECT_EQ(hex_ring({}, 2).front(), (Hex{-1, -1}));
  EXPECT_EQ(hex_ring({}, 2).back(), (Hex{-2, 0}));
  const std::vector<Hex> range = hex_range({5, -9}, 4);
  EXPECT_EQ(std::set(range.begin(), range.end()).size(), 61);
  for (const Hex hex : range) EXPECT_LE(distance(hex, {5, -9}), 4);
  for (int side = 0; side < 6; ++side) {
    EXPECT_EQ(rotate(Hex{2, 2} + hex_directions[0], side - 6, {2, 2}),
              (Hex{2, 2} + hex_directions[side]));
  }
  EXPECT_THROW(hex_range({}, 1'000'000), Error);
}

TEST(Hexagons, LinesAreConnectedNearAndTheSameFromEitherEnd) {
  const Hex from{3, -1};
  for (const Hex to : hex_range(from, 12)) {
    std::vector<Hex> line = hex_line(from, to);
    ASSERT_EQ(line.size(), distance(from, to) + 1);
    const Point end = HexLayout{}.centre(to - from);
    for (std::size_t i = 1; i < line.size(); ++i) {
      EXPECT_EQ(distance(line[i - 1], line[i]), 1);
      const double share = static_cast<double>(i) / static_cast<double>(line.size() - 1);
      EXPECT_LE(apart(HexLayout{}.centre(line[i] - from), {end.x * share, end.y * share}),
                1 + 1e-9);
    }
    std::reverse(line.begin(), line.end());
    EXPECT_EQ(line, hex_line(to, from));
  }
}

Point centre_in_plane(const GridOptions& options, Cell cell) {
  if (!options.hex) return {static_cast<double>(cell.x), static_cast<double>(cell.y)};
  return HexLayout{orientation_of(*options.hex), 1 / std::numbers::sqrt3}.centre(
      from_offset(cell, *options.hex));
}

// Whether the segment, moved slightly to one side, passes between the corners of a wall that lies
// between its ends, or of a solid edge.
bool is_hidden(const PlainModel& model, Cell from, Cell to, double nudge) {
  const Point a = centre_in_plane(model.options, from);
  const Point b = centre_in_plane(model.options, to);
  const auto side = [&](Point p) {
    return (b.x - a.x) * (p.y - a.y) - (b.y - a.y) * (p.x - a.x) > nudge;
  };
  const auto along = [&](Point p) { return (b.x - a.x) * (p.x - a.x) + (b.y - a.y) * (p.y - a.y); };
  const auto crosses = [&](Point centre, Point toward) {
    const double half_side = model.options.hex ? 0.5 / std::numbers::sqrt3 : 0.5;
    const Point middle{centre.x + toward.x / 2, centre.y + toward.y / 2};
    return along(middle) > 0 && along(middle) < along(b) &&
           side({middle.x - toward.y * half_side, middle.y + toward.x * half_side}) !=
               side({middle.x + toward.y * half_side, middle.y - toward.x * half_side});
  };
  for (const auto& [cell, cost] : model.costs) {
    if (cost < infinity || cell == from || cell == to) continue;
    const int sides = model.options.hex ? 6 : 4;
    const bool flat =
        model.options.hex && orientation_of(*model.options.hex) == HexOrientation::flat;
    for (int i = 0; i < sides; ++i) {
      const double angle = 2 * std::numbers::pi * (i + (flat ? 0.5 : 0)) / sides;
      if (crosses(centre_in_plane(model.options, cell), {std::cos(angle), std::sin(angle)}))
        return true;
    }
  }
  return std::ranges::any_of(model.edges, [&](const auto& entry) {
    const auto& [ends, edge] = entry;
    const Point one = centre_in_plane(model.options, ends.first);
    const Point other = centre_in_plane(model.options, ends.second);
    return (edge.wall || (!edge.door.empty() && !model.doors.at(edge.door))) &&
           crosses(one, {other.x - one.x, other.y - one.y});
  });
}

TEST(Sight, AgreesWithPlaneGeometry) {
  int hidden = 0;
  for (unsigned seed = 0; seed < 300; ++seed) {
    RandomGrid map{seed, false};
    if (map.model.options.wrap != Wrap::none) continue;
    for (const Cell to : map.some_cells(40)) {
      const Cell from = map.any_cell();
      const bool expected =
          !is_hidden(map.model, from, to, 1e-6) || !is_hidden(map.model, from, to, -1e-6);
      ASSERT_EQ(map.grid.line_of_sight(from, to), expected) << seed;
      hidden += expected ? 0 : 1;
    }
  }
  EXPECT_GT(hidden, 300);
}

TEST(Sight, IsSetApartFromWalking) {
  Grid row{5, 1};
  row.set_cost({1, 0}, infinity);
  row.set_opaque({1, 0}, false);
  row.set_opaque({3, 0}, true);
  EXPECT_THAT(row.field_of_view({0, 0}, 9),
              ElementsAre(Cell{0, 0}, Cell{1, 0}, Cell{2, 0}, Cell{3, 0}));
  EXPECT_EQ(Router{row}.cost({2, 0}, {4, 0}), 2);

  Grid ring{8, 1, {.wrap = Wrap::x}};
  ring.set_cost({3, 0}, infinity);
  EXPECT_TRUE(ring.line_of_sight({1, 0}, {6, 0}));
}

}  // namespace
}  // namespace beeway::test
