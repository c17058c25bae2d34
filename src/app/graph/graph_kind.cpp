#include "app/graph/graph_map.h"
#include "app/index/stored_kind.h"
#include "app/kinds.h"
#include "io/graph/graph_files.h"
#include "io/text.h"
#include "maps/graph/graph_impl.h"

namespace beeway {
namespace {

std::unique_ptr<AnyMap> load_graph_map(Source& source, const Options& options) {
  if (read_as(options).value_or(ReadAs::graph) != ReadAs::graph) {
    fail("this file can only be read --as graph");
  }
  GraphFileOptions given{.directed = options.flag("directed"), .nodes = options.text("nodes")};
  if (source.extension() == ".gr") {
    given.planar = options.flag("planar");
  } else if (source.extension() != ".json") {
    given.weight = options.text("weight");
    given.from_column = options.text("from-column");
    given.to_column = options.text("to-column");
  }
  return std::make_unique<GraphMap>(read_graph(source, given));
}

bool is_said_to_be_graph(Source& /*source*/, const Options& options) {
  return read_as(options) == ReadAs::graph;
}

}  // namespace

Kind graph_kind() {
  return {
      .title = "Graphs",
      .formats = {{"DIMACS", {".gr"}, load_graph_map},
                  {"JSON graph", {".json"}, load_graph_map},
                  {"edge list", {".csv", ".tsv"}, load_graph_map},
                  {"edge list", {".txt"}, load_graph_map, is_said_to_be_graph}},
      .options =
          {
              {"directed", "", "Each row of an edge list is one way"},
              {"weight", "COLUMN", "The column of an edge list that holds the weights"},
              {"from-column", "COLUMN", "The column that holds where each edge starts"},
              {"to-column", "COLUMN", "The column that holds where each edge ends"},
              {"nodes", "FILE", "A table of the nodes' positions: node, x, y or node, lon, lat"},
          },
      .stored = {stored_kind<GraphMap>("graph")}};
}

}  // namespace beeway
