// Bakes a raw level and routes from its floor to its loft. docs/surfaces.md walks through it.
#include <cstdio>

#include "beeway/surface_files.h"

int main() {
  using namespace beeway;

  const Agent porter{.radius = 0.4, .height = 1.8, .step = 0.4};
  const Surface map = load_surface("examples/maps/warehouse.obj", {.bake = porter});
  Router router{map};
  const SurfaceRoute route = router.route({22, 0, 8}, {22, 4, 8}, {.snap = 0.5});

  std::printf("the loft is %.1f away, by way of %zu points\n", route.cost, route.path.size());
  return route && route.cost > 30 ? 0 : 1;
}
