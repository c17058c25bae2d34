// The file formats of graphs, and their picture.
#pragma once

#include <array>
#include <string>

#include "beeway/graph_files.h"
#include "io/answer.h"
#include "io/source.h"

namespace beeway {

struct Scene;

/// Any of the formats below, by the file's extension.
[[nodiscard]] Graph read_graph(Source& source, const GraphFileOptions& options);
/// A file with one of these is a graph unless another kind of map claims its content.
[[nodiscard]] std::vector<std::string_view> graph_extensions();

/// A DIMACS .gr file, with the positions in the .co file beside it if there is one. These are
/// read as millionths of a degree where they can be, unless `planar`.
[[nodiscard]] GraphBuilder read_dimacs(Source& source, bool planar = false);
/// Nodes are numbered from 1 in their order, and lose their names.
[[nodiscard]] std::string write_dimacs(const Graph& graph);

/// `{"A": {"B": 1}}`, or `{"A": ["B"]}` for weights of 1.
[[nodiscard]] GraphBuilder read_graph_json(Source& source);
[[nodiscard]] std::string write_graph_json(const Graph& graph);

/// Spreadsheets and data frames write the node 7 as 7.0 at times, even in one column of two.
[[nodiscard]] std::string_view without_zero_fraction(std::string_view name);

/// Which way an edge or a line may be travelled.
enum class Way : std::uint8_t { both, forward, backward };
/// As OpenStreetMap's `oneway` says it, or nothing for empty text.
[[nodiscard]] std::optional<Way> way_of(std::string_view text, std::string_view what);
void add_way(GraphBuilder& builder, NodeId from, NodeId to, double weight, Way way);

/// Whether some line at the top of the text is the header of an edge list.
[[nodiscard]] bool names_ends_of_edges(std::string_view text);

inline constexpr std::array<std::string_view, 4> usual_weight_names{"weight", "cost", "length",
                                                                    "distance"};

struct EdgeColumns {
  std::size_t from = 0;
  std::size_t to = 0;
  std::optional<std::size_t> weight;
};
/// Throws Error where the names do not settle it.
[[nodiscard]] EdgeColumns edge_columns(const Columns& columns, const GraphFileOptions& options);
[[nodiscard]] GraphBuilder read_edge_list(Source& source, const GraphFileOptions& options);
[[nodiscard]] std::string write_edge_list(const Graph& graph);

/// Gives the builder's nodes the positions in a table of names and coordinates.
void read_node_positions(Source& source, GraphBuilder& builder);

/// A graph without positions is laid out first.
[[nodiscard]] Scene graph_scene(const Graph& graph, const Overlay& overlay);

}  // namespace beeway
