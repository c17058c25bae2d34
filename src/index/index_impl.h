// What an index holds, for each kind of map.
#pragma once

#include <cstdint>
#include <memory>

#include "beeway/index.h"
#include "index/kinds/face_views.h"
#include "index/kinds/subgoals.h"
#include "index/network.h"
#include "maps/cells/lattice.h"
#include "maps/mesh/search/corner_graph.h"

namespace beeway::indexing {

/// All that an index derives from its map. `archive` checks opened data against the map.
template <class Map>
struct Prepared;

/// A graph is its own corner graph.
template <>
struct Prepared<Graph> {
  Prepared() = default;
  Prepared(const Graph& graph, const IndexOptions& options);
  [[nodiscard]] IndexInfo info() const { return network.info(); }
  void archive(Archive& archive, const Graph& graph);

  Network network;
};

/// A uniform grid has a network of its subgoals. Any other has landmarks over its cells, which
/// guide the grid's own search.
template <>
struct Prepared<Grid> {
  Prepared() = default;
  Prepared(const Grid& grid, const IndexOptions& options);
  [[nodiscard]] IndexInfo info() const;
  void archive(Archive& archive, const Grid& grid);

  cells::Lattice layout;  // As the grid was when it was indexed.
  double cell_cost = 1;
  Subgoals subgoals;
  Network network;
  Landmarks landmarks;
};

/// A network over the corners of the taut visibility graph, with views to attach places. Where that
/// would cost too much, the map's own search gets a graph with many landmarks.
template <>
struct Prepared<PolygonMap> {
  Prepared() = default;
  Prepared(const PolygonMap& map, const IndexOptions& options);
  [[nodiscard]] IndexInfo info() const;
  void archive(Archive& archive, const PolygonMap& map);

  Network network;
  FaceViews views;
  CornerGraph graph;
};

/// The options that an index depends on, kept so that a later release can build it again.
struct Request {
  IndexMethod method = IndexMethod::automatic;
  std::optional<std::size_t> memory;

  [[nodiscard]] IndexOptions options() const { return {.method = method, .memory = memory}; }
  void archive(Archive& archive) {
    archive("method", method);
    archive.require(method <= IndexMethod::none, "method");
    if (archive.opening() && archive.has("memory")) memory = 0;
    if (memory) archive("memory", *memory);
  }
};

/// A map that can be edited is watched in place. Any other is copied, which shares its memory.
template <class Map>
std::shared_ptr<const Map> share(const Map& map) {
  if constexpr (requires { map.revision(); }) {
    return {std::shared_ptr<const Map>{}, &map};
  } else {
    return std::make_shared<const Map>(map);
  }
}

template <class Map>
std::uint64_t revision_of(const Map& map) {
  if constexpr (requires { map.revision(); }) {
    return map.revision();
  } else {
    return 0;
  }
}

}  // namespace beeway::indexing

template <class Map>
struct beeway::Index<Map>::Impl {
  std::shared_ptr<const Map> map;
  indexing::Request request;
  indexing::Prepared<Map> prepared;
  std::uint64_t revision = 0;
};
