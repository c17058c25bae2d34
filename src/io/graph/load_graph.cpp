#include "io/graph/graph_files.h"
#include "io/readers.h"
#include "io/text.h"

namespace beeway {
namespace {

constexpr auto graph_formats =
    std::to_array<Reader<GraphBuilder(Source&, const GraphFileOptions&)>>({
        {".gr",
         [](Source& source, const auto& options) { return read_dimacs(source, options.planar); }},
        {".json", [](Source& source, const auto&) { return read_graph_json(source); }},
        {".csv", read_edge_list},
        {".tsv", read_edge_list},
    });

}  // namespace

std::vector<std::string_view> graph_extensions() { return own_extensions(graph_formats); }

Graph read_graph(Source& source, const GraphFileOptions& options) {
  auto* read = reader_for(graph_formats, source);
  GraphBuilder builder = (read != nullptr ? read : read_edge_list)(source, options);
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
