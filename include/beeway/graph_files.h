/// Graphs from files.
///
///     const beeway::Graph roads = beeway::load_graph("roads.csv", {.weight = "minutes"});
///
/// The extension decides the format: DIMACS .gr, .json, or an edge list. Any may be gzipped. Bad
/// input throws `Error`, which names the file, the line and the cause.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "beeway/graph.h"

namespace beeway {

struct GraphFileOptions {
  /// For edge lists. Columns that are not named here are recognised by their usual names.
  bool directed = false;
  std::optional<std::string> weight;
  std::optional<std::string> from_column;
  std::optional<std::string> to_column;

  /// A table of the nodes' positions.
  std::optional<std::filesystem::path> nodes;
  /// DIMACS coordinates are taken as they are, and not as millionths of a degree.
  bool planar = false;
  /// The column of an edge list that gives each row's direction: yes, no, or -1 for backward.
  std::optional<std::string> one_way_column;
};

[[nodiscard]] Graph load_graph(const std::filesystem::path& file,
                               const GraphFileOptions& options = {});

}  // namespace beeway
