// A square or hex grid as a map of any kind.
#pragma once

#include "app/typed_map.h"
#include "beeway/grid.h"

namespace beeway {

class GridMap : public TypedMap<Grid> {
 public:
  using TypedMap::TypedMap;

  [[nodiscard]] std::string_view description() const override {
    return map().options().hex ? "a hex grid" : "a square grid";
  }
  [[nodiscard]] Facts info() const override;
  [[nodiscard]] AnyPlace place_at(std::span<const double> coordinates) const override {
    return cell_at(coordinates);
  }

  [[nodiscard]] std::unique_ptr<AnyRouter> router(const Options& options) const override;
  [[nodiscard]] Scene draw(const Overlay& overlay, const Options& options) const override;
  [[nodiscard]] Chart chart(const Options& options) const override;
  [[nodiscard]] std::string sketch(const Overlay& overlay) const override;
  [[nodiscard]] std::string convert(std::string_view extension,
                                    const Options& options) const override;
};

/// A map from values in memory, row by row, under the same options as a file. Files that the
/// options name are read from the disk. The grid has a quick start: refresh it before many queries.
[[nodiscard]] std::unique_ptr<AnyMap> grid_map_of(int width, int height,
                                                  std::span<const std::uint8_t> walkable,
                                                  const Options& options);
[[nodiscard]] std::unique_ptr<AnyMap> grid_map_of(int width, int height,
                                                  std::span<const double> costs,
                                                  const Options& options);
[[nodiscard]] std::unique_ptr<AnyMap> grid_map_of(int width, int height,
                                                  std::span<const Terrain> terrain,
                                                  std::span<const double> terrain_costs,
                                                  const Options& options);

}  // namespace beeway
