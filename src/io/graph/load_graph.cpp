#include "io/graph/graph_files.h"
#include "io/text.h"

namespace beeway {

Graph read_graph(Source& source, const GraphFileOptions& options) {
  GraphBuilder builder = [&] {
    if (source.extension() == ".gr") return read_dimacs(source, options.planar);
    if (source.extension() == ".json") return read_graph_json(source);
    return read_edge_list(source, options);
  }();
  if (options.nodes) {
    Source nodes = source.companion(*options.nodes);
    within(options.nodes->string(), [&] { read_node_positions(nodes, builder); });
  }
  if (builder.node_count() == 0) fail("the graph has no nodes");
  return builder.build();
}

Graph load_graph(const std::filesystem::path& file, const GraphFileOptions& options) {
  Source source{file};
  return within(file.string(), [&] { return read_graph(source, options); });
}

}  // namespace beeway
