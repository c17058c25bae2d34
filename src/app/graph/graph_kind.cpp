#include "app/graph/graph_map.h"
#include "app/kinds.h"
#include "io/graph/graph_files.h"
#include "io/text.h"

namespace beeway {
namespace {

std::unique_ptr<AnyMap> finish_graph(GraphBuilder builder, Source& source, const Options& options) {
  if (read_as(options).value_or(ReadAs::graph) != ReadAs::graph) {
    fail("this file can only be read --as graph");
  }
  if (const auto file = options.text("nodes")) {
    Source nodes = source.companion(*file);
    within(printable(*file), [&] { read_node_positions(nodes, builder); });
  }
  if (builder.node_count() == 0) fail("the graph has no nodes");
  return std::make_unique<GraphMap>(builder.build());
}

std::unique_ptr<AnyMap> load_dimacs(Source& source, const Options& options) {
  std::ignore = options.flag("directed");  // It always is.
  return finish_graph(read_dimacs(source, options.flag("planar")), source, options);
}

std::unique_ptr<AnyMap> load_graph_json(Source& source, const Options& options) {
  std::ignore = options.flag("directed");
  return finish_graph(read_graph_json(source), source, options);
}

std::unique_ptr<AnyMap> load_edge_list(Source& source, const Options& options) {
  const EdgeListColumns named{options.text("from-column"), options.text("to-column"),
                              options.text("weight")};
  return finish_graph(read_edge_list(source, named, options.flag("directed")), source, options);
}

bool is_said_to_be_graph(Source& /*source*/, const Options& options) {
  return read_as(options) == ReadAs::graph;
}

}  // namespace

Kind graph_kind() {
  return {.title = "Graphs",
          .formats = {{"DIMACS", {".gr"}, load_dimacs},
                      {"JSON graph", {".json"}, load_graph_json},
                      {"edge list", {".csv", ".tsv"}, load_edge_list},
                      {"edge list", {".txt"}, load_edge_list, is_said_to_be_graph}},
          .options = {
              {"directed", "", "Each row of an edge list is one way"},
              {"weight", "COLUMN", "The column of an edge list that holds the weights"},
              {"from-column", "COLUMN", "The column that holds where each edge starts"},
              {"to-column", "COLUMN", "The column that holds where each edge ends"},
              {"nodes", "FILE", "A table of the nodes' positions: node, x, y or node, lon, lat"},
          }};
}

}  // namespace beeway
