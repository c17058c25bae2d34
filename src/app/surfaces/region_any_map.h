// A polygon map with cost regions as a map of any kind.
#pragma once

#include "app/polygons/polygon_any_map.h"
#include "beeway/regions.h"

namespace beeway {

class RegionAnyMap : public TypedMap<RegionMap> {
 public:
  explicit RegionAnyMap(RegionMap map, PolygonNotes notes = {})
      : TypedMap{std::move(map)}, plain_{this->map().plain(), std::move(notes)} {}
  /// Prepares the shapes and regions for the radius in `options`.
  RegionAnyMap(const PolygonFile& file, const Options& options);

  [[nodiscard]] std::string_view description() const override { return "a map with cost regions"; }
  [[nodiscard]] Facts info() const override;
  [[nodiscard]] std::string crs() const override { return plain_.crs(); }
  [[nodiscard]] AnyPlace place_at(std::span<const double> coordinates) const override {
    return plain_.place_at(coordinates);
  }

  [[nodiscard]] std::unique_ptr<AnyRouter> router(const Options& options) const override;
  /// The tolerance may be out of reach between some places.
  [[nodiscard]] bool may_refuse_queries() const override { return true; }
  [[nodiscard]] Scene draw(const Overlay& overlay, const Options& options) const override;
  [[nodiscard]] Chart chart(const Options& options) const override { return plain_.chart(options); }
  [[nodiscard]] std::string convert(std::string_view extension,
                                    const Options& options) const override;
  void archive_extras(Archive& archive) override { plain_.archive_extras(archive); }

 private:
  PolygonAnyMap plain_;
};

}  // namespace beeway
