// Crosses ground that costs more. docs/regions.md walks through it.
#include <cstdio>

#include "beeway/regions.h"

int main() {
  using namespace beeway;

  const Shapes field{.walkable = {box({0, 0}, {10, 7})}};
  const RegionMap map{field, {{.area = box({4, 0}, {10, 7}), .cost = 4.0 / 3}}};
  Router router{map};
  const RegionRoute route = router.route({1, 0}, {8, 7});

  std::printf("it costs %g, and enters the swamp at y = %g\n", route.cost, route.path[1].y);
  return route.path.size() == 3 && route.cost < 11.67 ? 0 : 1;
}
