#include <beeway/graph_files.h>
#include <beeway/index_files.h>

#include <filesystem>
#include <iostream>
#include <random>
#include <string>

int main() {
  const std::filesystem::path file = std::filesystem::temp_directory_path() /
                                     ("trails-" + std::to_string(std::random_device{}()) + ".bwy");

  const beeway::Graph trails = beeway::load_graph("examples/maps/trails.csv");
  beeway::save_index(beeway::Index{trails}, file);

  const auto index = beeway::open_index<beeway::Graph>(file);
  beeway::Router router{index};
  const auto route = router.route(index.map().node("hut"), index.map().node("peak"));

  std::cout << route.cost << " by " << router.method() << '\n';
  std::filesystem::remove(file);
  return route.path.size() == 5 && router.method() == "hub labels" ? 0 : 1;
}
