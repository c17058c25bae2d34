// A robot's map as a map of any kind: a grid, or for any angle a polygon map.
#pragma once

#include "app/polygons/polygon_any_map.h"
#include "convert/robots/floor_plan.h"

namespace beeway {

class RobotGridMap : public TypedMap<Grid> {
 public:
  explicit RobotGridMap(Grid grid, FloorPlan floor = {})
      : TypedMap{std::move(grid)}, floor_{std::move(floor)} {}

  [[nodiscard]] std::string_view description() const override { return "a robot map"; }
  [[nodiscard]] Facts info() const override;
  [[nodiscard]] AnyPlace place_at(std::span<const double> coordinates) const override;

  [[nodiscard]] std::unique_ptr<AnyRouter> router(const Options& options) const override;
  [[nodiscard]] Scene draw(const Overlay& overlay, const Options& options) const override;
  [[nodiscard]] Chart chart(const Options& options) const override;
  [[nodiscard]] std::string convert(std::string_view extension,
                                    const Options& options) const override;
  void archive_extras(Archive& archive) override;

 private:
  FloorPlan floor_;
};

class RobotPolygonMap : public PolygonAnyMap {
 public:
  explicit RobotPolygonMap(PolygonMap polygons, FloorPlan floor = {})
      : PolygonAnyMap{std::move(polygons), {.units = "metres"}}, floor_{std::move(floor)} {}

  [[nodiscard]] std::string_view description() const override { return "a robot map"; }
  [[nodiscard]] Facts info() const override;
  [[nodiscard]] std::unique_ptr<AnyRouter> router(const Options& options) const override;
  void archive_extras(Archive& archive) override;

 private:
  FloorPlan floor_;
};

}  // namespace beeway
