#include "io/graph/graph_files.h"
#include "io/json.h"
#include "io/spelling.h"
#include "io/text.h"

namespace beeway {
namespace {

void read_neighbours(Json neighbours, NodeId from, GraphBuilder& builder) {
  if (neighbours.is_null()) return;
  if (neighbours.is_array()) {
    for (const Json to : as_array(neighbours, "")) {
      builder.add_arc(from, builder.node(to.is_int64() ? simdjson::minify(to)
                                                       : std::string{as_text(to, "a neighbour")}));
    }
    return;
  }
  for (const auto [to, value] : as_object(neighbours, "its neighbours")) {
    // NetworkX writes an arc as an object of attributes.
    const Json weight = value.is_object() ? required_member(value, "weight") : value;
    const bool plain = weight.is_number();
    builder.add_arc(from, builder.node(to),
                    as_number(weight, plain ? "" : "the weight to " + in_quotes(to)));
  }
}

}  // namespace

GraphBuilder read_graph_json(Source& source) {
  const auto nodes = as_object(source.json().root(), "a graph");
  if (const auto list = member(source.json().root(), "nodes");
      list && list->is_array() && list->at(0).is_object()) {
    fail(
        R"(lists of nodes and links are not read; write the graph as {{"A": {{"B": 1}}}}, or as a CSV edge list)");
  }
  GraphBuilder builder;
  std::vector<NodeId> listed;
  for (const auto node : nodes) listed.push_back(builder.node(node.key));
  auto from = listed.begin();
  for (const auto node : nodes) {
    try {
      read_neighbours(node.value, *from++, builder);
    } catch (const Error& error) {
      fail("node {}: {}", in_quotes(node.key), error.what());
    }
  }
  return builder;
}

std::string write_graph_json(const Graph& graph) {
  std::string out = "{";
  for (std::uint32_t node = 0; node < graph.node_count(); ++node) {
    put_json_text(out += node == 0 ? "\n  " : ",\n  ", graph.name({node}));
    out += ": {";
    for (const auto [to, weight] : graph.arcs_from({node})) {
      put_json_text(out += out.back() == '{' ? "" : ", ", graph.name(to));
      put_number(out += ": ", weight);
    }
    out += '}';
  }
  return out + "\n}\n";
}

}  // namespace beeway
