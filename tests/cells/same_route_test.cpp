// A route depends on the cells alone, and not on how the map came by them.
#include <gtest/gtest.h>

#include <random>

#include "maps/cells/cell_store.h"

namespace beeway::test {
namespace {

// Blocks of one size on a lattice, which makes many routes equal, and sometimes specks.
std::vector<std::uint8_t> blocky_cells(int width, int height, std::mt19937& random) {
  const unsigned side = 1 + random() % 7;
  const unsigned blocks = 2 + random() % (side == 1 ? 12 : 40);
  const unsigned specks = random() % 3 == 0 ? random() % 6 : 0;
  const unsigned seed = random();
  std::vector<std::uint8_t> cells;
  for (unsigned y = 0; std::cmp_less(y, height); ++y) {
    for (unsigned x = 0; std::cmp_less(x, width); ++x) {
      const std::uint64_t block = (seed + x / side * 1009 + y / side) * 0x9E3779B97F4A7C15;
      const bool is_block = ((block ^ block >> 29) * 0xBF58476D1CE4E5B9 >> 40) % 100 < blocks;
      cells.push_back(is_block || random() % 100 < specks ? 0 : 1);
    }
  }
  return cells;
}

TEST(SameRoute, WithTheTableOfJumpsWithoutItAndAfterEdits) {
  int tabled = 0;
  for (unsigned seed = 0; seed < 240; ++seed) {
    std::mt19937 random{seed};
    const bool is_long = seed % 16 < 2;
    const int width = is_long ? 2500 : 5 + static_cast<int>(random() % 150);
    const int height = 5 + static_cast<int>(random() % (is_long ? 10 : 150));
    const auto any_cell = [&] {
      return Cell{static_cast<int>(random() % width), static_cast<int>(random() % height)};
    };
    const Moves moves = seed % 2 == 0 ? Moves::eight : Moves::four;
    std::vector<std::uint8_t> cells = blocky_cells(width, height, random);
    Grid edited = Grid::from_walkable(width, height, cells, {moves});
    for (unsigned edits = 1 + random() % 6; edits > 0; --edits) {
      const Cell cell = any_cell();
      edited.set_cost(cell, (cells[cell.y * width + cell.x] ^= 1) != 0 ? 1 : infinity);
    }
    const Grid fresh = Grid::from_walkable(width, height, cells, {moves});
    const Grid quick =
        Grid::from_walkable(width, height, cells, {.moves = moves, .quick_start = true});
    ASSERT_TRUE(quick.impl().jump_table().empty());
    ASSERT_EQ(edited.impl().is_cluttered(), fresh.impl().is_cluttered());
    tabled += fresh.impl().jump_table().is_fresh() ? 1 : 0;

    Router on_fresh{fresh};
    Router on_quick{quick};
    Router on_edited{edited};
    const Cell start = any_cell();
    const FlowField field = on_fresh.flow_field({&start, 1});
    for (int i = 0; i < 60; ++i) {
      const Cell from = i % 2 == 0 ? start : any_cell();
      const Cell to = any_cell();
      const Route<Cell> route = on_fresh.route(from, to);
      ASSERT_EQ(route.path, on_quick.route(from, to).path) << seed;
      ASSERT_EQ(route.path, on_edited.route(from, to).path) << seed;
      ASSERT_EQ(on_fresh.cost(from, to, {.max_explored = 20}),
                on_quick.cost(from, to, {.max_explored = 20}))
          << seed;
      if (from != start) continue;
      ASSERT_EQ(static_cast<bool>(route), field.cost(to) < infinity) << seed;
      ASSERT_NEAR(route ? route.cost - field.cost(to) : 0, 0, 1e-9) << seed;
    }
  }
  EXPECT_GT(tabled, 150);
}

// A short route is sought with labels for its surroundings only, and a jump may lead far beyond.
TEST(SameRoute, AShortOneIgnoresTheTablesLongJumps) {
  constexpr int side = 1000;
  std::vector<std::uint8_t> cells(std::size_t{side} * side, 1);
  for (const int row : {20, 980}) std::fill_n(cells.begin() + row * side + 500, 5, 0);
  const Grid grid = Grid::from_walkable(side, side, cells);
  ASSERT_TRUE(grid.impl().jump_table().is_fresh());
  Router router{grid};
  for (const int row : {20, 980}) {
    for (const int way : {1, -1}) {
      EXPECT_NEAR(router.cost({502, row - way}, {502, row + way}), 8, 1e-9);
    }
  }
}

TEST(SameRoute, AnEditLeavesTheRestOfTheTableInUse) {
  std::vector<std::uint8_t> cells(std::size_t{300} * 300, 1);
  for (int i = 0; i < 300; ++i) cells[i * 300 + 150] = 0;
  for (const int pillar : {70 * 300 + 70, 70 * 300 + 220}) cells[pillar] = 0;
  Grid grid = Grid::from_walkable(300, 300, cells);
  const auto has_entry = [&](Cell cell) {
    return grid.impl().jump_table().find(grid.impl().lattice().find(cell), 0) != nullptr;
  };
  ASSERT_TRUE(has_entry({71, 69}) && has_entry({221, 69}));
  grid.set_cost({80, 75}, infinity);
  EXPECT_FALSE(has_entry({71, 69}));
  EXPECT_TRUE(has_entry({221, 69}));
  grid.refresh();
  EXPECT_TRUE(has_entry({71, 69}));
}

}  // namespace
}  // namespace beeway::test
