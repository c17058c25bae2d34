#include "targets.h"

namespace beeway::fuzz {

const std::vector<Target>& targets() {
  const std::pair<std::string, std::string> as_costs{"as", "costs"};
  const std::pair<std::string, std::string> as_graph{"as", "graph"};
  const std::pair<std::string, std::string> as_polygons{"as", "polygons"};
  const std::pair<std::string, std::string> ground{"layer", "Ground"};
  const std::pair<std::string, std::string> terrain{"terrain", "fort-terrain.csv"};
  static const std::vector<Target> table{
      {"text_grid",
       {".txt", "hills.csv", "costs.csv"},
       {{"in.txt"}, {"in.csv", {as_costs, {"hex", "odd-q"}}}, {"in.txt", {terrain}}}},
      {"moving_ai", {".map"}, {{"in.map"}}},
      {"image", {".pbm", ".pgm", ".ppm", "maze.png"}, {{"in.pgm"}, {"in.png", {as_costs}}}},
      {"json", {".json"}, {{"in.json"}, {"in.json", {as_costs}}, {"in.json", {as_graph}}}},
      {"edge_list",
       {"trails.csv", "edges.tsv", "roads.csv"},
       {{"in.csv"}, {"in.csv", {{"one-way-column", "oneway"}, {"encoding", "windows-1252"}}}}},
      {"dimacs", {".gr", ".co"}, {{"in.gr"}, {"roads.co", {}, "roads.gr"}}},
      {"geojson",
       {".geojson"},
       {{"in.geojson"},
        {"in.geojson", {as_graph, {"directed", ""}}},
        {"in.geojson", {{"cost-property", "cost"}, {"where", "name!=barn"}}}}},
      {"wkt",
       {".wkt", "shapes.csv"},
       {{"in.wkt", {as_polygons}}, {"in.wkt", {as_graph}}, {"in.csv"}}},
      {"mesh", {".mesh"}, {{"in.mesh"}}},
      {"obj", {"terrace.obj", "ramp.obj"}, {{"in.obj"}}},
      {"gltf", {".gltf", ".glb"}, {{"in.gltf"}}},
      {"tiled",
       {".tmx", ".tmj", ".tsx"},
       {{"in.tmx", {ground, {"cost-property", "foot"}}},
        {"in.tmx", {as_polygons, ground, {"layer", "Units"}}},
        {"valley.tsx", {ground, {"opaque-property", "opaque"}}, "valley.tmx"}}},
      {"ros", {".yaml"}, {{"in.yaml", {{"radius", "0.1"}}}}},
      {"tables",
       {"fort-edges.csv", "fort-terrain.csv", "terrace-links.csv", "nodes.csv"},
       {{"fort-terrain.csv", {terrain}, "fort.txt"},
        {"in.csv", {{"edges", "in.csv"}}, "maze.txt"},
        {"in.csv", {{"links", "in.csv"}}, "terrace.obj"},
        {"in.csv", {{"nodes", "in.csv"}}, "trails.csv"}}},
      {"queries",
       {"queries.csv", "nodes.csv", ".scen", "places.geojson"},
       {{"in.csv", {{"queries", ""}}, "trails.csv"},
        {"in.csv", {{"queries", ""}}, "maze.txt"},
        {"in.csv", {{"queries", ""}}, "terrace.obj"},
        {"in.scen", {{"queries", ""}}, "maze.txt"},
        {"in.geojson", {{"queries", ""}}, "harbour.geojson"}}},
      {"bwy", {".bwy"}, {{"in.bwy"}}},
      {"polygons", {".scene"}, {}},
  };
  return table;
}

}  // namespace beeway::fuzz
