// A polygon map as a map of any kind.
#pragma once

#include "app/typed_map.h"
#include "geometry/vectors.h"
#include "io/polygons/convert_polygons.h"

namespace beeway {

class PolygonAnyMap : public TypedMap<PolygonMap> {
 public:
  explicit PolygonAnyMap(PolygonMap map, PolygonNotes notes = {});
  /// Prepares the shapes for the radius in `options`.
  PolygonAnyMap(PolygonFile file, const Options& options);

  [[nodiscard]] const PolygonNotes& notes() const { return notes_; }

  [[nodiscard]] std::string_view description() const override { return "a polygon map"; }
  [[nodiscard]] Facts info() const override;
  [[nodiscard]] std::string crs() const override { return notes_.crs; }
  [[nodiscard]] AnyPlace place_at(std::span<const double> coordinates) const override;
  [[nodiscard]] std::vector<std::vector<Point>> lines(const AnyPath& path) const override;

  [[nodiscard]] std::unique_ptr<AnyRouter> router(const Options& options) const override;
  [[nodiscard]] Scene draw(const Overlay& overlay, const Options& options) const override;
  [[nodiscard]] std::string convert(std::string_view extension,
                                    const Options& options) const override;
  [[nodiscard]] Chart chart(const Options& options) const override;
  void archive_extras(Archive& archive) override;

 private:
  PolygonNotes notes_;
  Box bounds_;
};

/// The query that the options ask for. Throws Error for a door that the map does not have.
[[nodiscard]] PolygonQuery polygon_query(const PolygonMap& map, const Options& options);
/// A query with just the doors that the options open and close.
[[nodiscard]] PolygonQuery door_query(const PolygonMap& map, const Options& options);

/// `convert_polygons` under the options for doors and for the margin.
[[nodiscard]] std::string convert_shapes(Shapes shapes, PolygonConversion conversion,
                                         const Options& options);

}  // namespace beeway
