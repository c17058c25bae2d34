/// Maps made with the Tiled editor, as .tmx or .tmj.
///
///     const TiledMap tiled{"valley.tmx", {"Ground", "Bridges"}};
///     const Grid map = tiled.grid({.property = "foot"});
///     const GridQuery rider{.budget = 8, .unit = tiled.unit({.property = "horse"})};
///     const MoveRange range = Router{map}.range(tiled.object("knight").cell, rider);
///
/// Cells keep Tiled's columns and rows, negative ones included. Bad input throws Error, which
/// names the file, the layer or object, and the cause.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "beeway/grid.h"
#include "beeway/shapes.h"

namespace beeway {

/// What tiles cost, from the first of these that says. A cell costs what the topmost of its tiles
/// with such a cost does, and otherwise 1. A cell with no tile is a wall.
struct TileCosts {
  std::map<std::uint32_t, double> by_id{};  ///< By global id.
  std::map<std::string, double> by_class{};
  std::string property{};  ///< It may lie inside a class property.
};

struct TiledObject {
  std::string name;
  std::string type;  ///< Its class.
  Point centre;      ///< In pixels.
  Cell cell;         ///< The one that holds its centre.
};

class TiledMap {
 public:
  /// `layers` may be left out where only one could be meant. A group stands for all its layers.
  explicit TiledMap(const std::filesystem::path& file, const std::vector<std::string>& layers = {});

  /// The tile layers as a grid, whose terrains are the different stacks of tiles. The file decides
  /// `options.hex` and `options.origin`. A tile's true or false `opaque_property` decides sight.
  [[nodiscard]] Grid grid(const TileCosts& costs = {}, const GridOptions& options = {},
                          std::string_view opaque_property = {}) const;
  /// The `GridQuery::unit` of a unit that pays other costs on that grid.
  [[nodiscard]] std::vector<double> unit(const TileCosts& costs) const;

  /// The objects of every object layer.
  [[nodiscard]] std::vector<TiledObject> objects() const;
  /// The first with this name. Throws Error if there is none.
  [[nodiscard]] TiledObject object(std::string_view name) const;

  /// For a PolygonMap in pixels: the objects of the object layers, and the collision shapes of
  /// the tiles in the tile layers, as obstacles. A curve becomes a polygon just outside it.
  [[nodiscard]] Shapes collision_shapes() const;

 private:
  struct Impl;
  std::shared_ptr<const Impl> impl_;
};

}  // namespace beeway
