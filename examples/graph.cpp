#include <beeway/graph_files.h>
#include <beeway/spiral.h>

#include <iostream>

int main() {
  const beeway::Graph trails = beeway::load_graph("examples/maps/trails.csv");
  beeway::Router router{trails};
  const auto route = router.route(trails.node("hut"), trails.node("peak"));
  for (const beeway::NodeId node : route.path) std::cout << trails.name(node) << '\n';

  const std::int64_t steps = beeway::spiral::distance(11, 17);
  return route.path.size() == 5 && steps == 4 ? 0 : 1;
}
