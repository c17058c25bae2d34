// A graph as a map of any kind.
#pragma once

#include "app/typed_map.h"
#include "beeway/graph.h"

namespace beeway {

class GraphMap : public TypedMap<Graph> {
 public:
  using TypedMap::TypedMap;

  [[nodiscard]] std::string_view description() const override { return "a graph"; }
  [[nodiscard]] Facts info() const override;

  [[nodiscard]] std::size_t dimensions() const override { return 0; }
  [[nodiscard]] AnyPlace place_named(std::string_view name) const override;
  [[nodiscard]] std::string name(NodeId node) const override { return map().name(node); }
  [[nodiscard]] Point position(const AnyPlace& place) const override;
  [[nodiscard]] std::string crs() const override { return map().is_lon_lat() ? "" : "planar"; }

  [[nodiscard]] std::unique_ptr<AnyRouter> router(const Options& options) const override;
  [[nodiscard]] Scene draw(const Overlay& overlay, const Options& options) const override;
  [[nodiscard]] Chart chart(const Options& options) const override;
  [[nodiscard]] std::string convert(std::string_view extension,
                                    const Options& options) const override;
};

}  // namespace beeway
