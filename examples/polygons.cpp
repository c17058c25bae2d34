// A robot crosses an office, with a door closed and then open.
#include <beeway/polygon_map.h>

#include <cstdio>

int main() {
  using beeway::box;
  const beeway::Shapes office{
      .walkable = {box({0, 0}, {10, 6})},
      .obstacles = {box({2, 1}, {3, 4})},
      .walls = {{{6, 0}, {6, 1}}, {{6, 3}, {6, 5}}},
      .doors = {{.name = "south", .walls = {{{6, 1}, {6, 3}}}}},
  };
  const beeway::PolygonMap map{office, {.radius = 0.25}};
  beeway::Router router{map};
  const auto around = router.route({1, 2}, {9, 2});
  const auto through = router.route({1, 2}, {9, 2}, {.open = {"south"}});

  std::printf("%.2f around, %.2f through the door\n", around.cost, through.cost);
  return through && through.cost < around.cost ? 0 : 1;
}
