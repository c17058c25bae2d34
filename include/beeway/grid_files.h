/// Reading and writing grids: text, CSV, JSON, images and Moving AI maps.
///
///     const Grid maze = load_grid("arena.map", {.moves = Moves::four});
///     const Grid hills = load_cost_grid("hills.csv", {.hex = OffsetLayout::odd_r});
///
///     const TerrainTable table = load_terrain_table("terrain.csv");
///     const Grid field = load_terrain_grid("field.txt", table);
///     router.route(from, to, {.unit = table.unit("boat")});
///
/// Bad input throws Error, which names the file, the line and the cause. Tiled maps are in
/// "tiled.h".
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "beeway/grid.h"

namespace beeway {

/// What each kind of unit pays for each kind of ground. A `Terrain` is an index into `symbols`.
struct TerrainTable {
  struct Unit {
    std::string name;
    std::vector<double> costs;
  };
  std::vector<std::string> symbols;         ///< How a map's file writes each terrain.
  std::vector<Unit> units;                  ///< The first gives a map its own costs.
  std::vector<std::optional<bool>> opaque;  ///< Where the table says.

  /// Throws Error for an unknown name.
  [[nodiscard]] const std::vector<double>& unit(std::string_view name) const;
};

/// A maze of free cells and walls.
[[nodiscard]] Grid load_grid(const std::filesystem::path& file, const GridOptions& options = {});
/// Each number, or each pixel's grey level, is the cost of entering that cell.
[[nodiscard]] Grid load_cost_grid(const std::filesystem::path& file,
                                  const GridOptions& options = {});
/// Each character, word or number is one of the table's symbols.
[[nodiscard]] Grid load_terrain_grid(const std::filesystem::path& file, const TerrainTable& table,
                                     const GridOptions& options = {});
/// A CSV with the column `terrain`, a column for each unit, and perhaps `opaque`.
[[nodiscard]] TerrainTable load_terrain_table(const std::filesystem::path& file);
/// Adds the walls, rivers, doors, one-way steps and links that a CSV lists.
void load_edges(const std::filesystem::path& file, Grid& grid);

/// Writes the cells and their costs as .txt, .csv or .json, or a maze also as .map or .png.
void save_grid(const Grid& grid, const std::filesystem::path& file);

}  // namespace beeway
