#include <unordered_map>

#include "app/graph/graph_map.h"
#include "app/index/stored_kind.h"
#include "app/kinds.h"
#include "io/graph/graph_files.h"
#include "io/text.h"
#include "maps/graph/graph_impl.h"

namespace beeway {
namespace {

// "a" and "A" may be meant as two nodes, or be a slip that cuts the graph.
void note_names_alike(const Graph& graph, const Options& options) {
  std::unordered_map<std::string, NodeId> with_capitals;
  for (NodeId node; node.index < graph.node_count(); ++node.index) {
    const std::string name = graph.name(node);
    const std::string lower = lower_case(name);
    if (lower == name) continue;
    const NodeId other =
        graph.find(lower).value_or(with_capitals.try_emplace(lower, node).first->second);
    if (other == node) continue;
    return options.note(fmt::format("{} and {} differ only in letter case, and are two nodes",
                                    in_quotes(graph.name(other)), in_quotes(name)));
  }
}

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
    given.one_way_column = options.text("one-way-column");
  }
  const Graph graph = read_graph(source, given);
  if (source.extension() != ".gr") note_names_alike(graph, options);
  return std::make_unique<GraphMap>(graph);
}

bool is_said_to_be_graph(Source& /*source*/, const Options& options) {
  return read_as(options) == ReadAs::graph;
}

}  // namespace

Kind graph_kind() {
  return {
      .title = "Graphs",
      .formats = {{"graph", graph_extensions(), load_graph_map},
                  {"edge list", {".txt"}, load_graph_map, is_said_to_be_graph}},
      .options =
          {
              {"directed", "", "Each row of an edge list is one way"},
              {"weight", "COLUMN", "The column of an edge list that holds the weights"},
              {"from-column", "COLUMN", "The column that holds where each edge starts"},
              {"to-column", "COLUMN", "The column that holds where each edge ends"},
              {"one-way-column", "COLUMN", "The column that says which rows are one way"},
              {"nodes", "FILE", "A table of the nodes' positions: node, x, y or node, lon, lat"},
          },
      .stored = {stored_kind<GraphMap>("graph")}};
}

}  // namespace beeway
