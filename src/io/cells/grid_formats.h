// The files that hold a grid. Errors leave out the file's name.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/cells/grid_builder.h"
#include "io/source.h"

namespace beeway {

/// Chooses among the readers below by the extension.
[[nodiscard]] Grid read_grid(Source& source, const GridReading& reading);
/// The extensions that only grids have. They share .csv, .tsv and .json with other maps.
[[nodiscard]] std::vector<std::string_view> grid_extensions();
/// Whether a table holds nothing but a maze's free cells and walls, and so is no edge list.
[[nodiscard]] bool is_maze_table(std::string_view text);

/// Rows of characters, or of words between spaces, commas, semicolons or tabs.
void read_text_rows(Source& source, GridBuilder& builder);
void read_json_rows(Source& source, GridBuilder& builder);
void read_moving_ai_rows(Source& source, GridBuilder& builder);
void read_esri_rows(Source& source, GridBuilder& builder);
void read_image_rows(Source& source, GridBuilder& builder);

[[nodiscard]] TerrainTable read_terrain_table(Source& source);
void read_edges(Source& source, Grid& grid);

/// Whether `write_grid` writes files with this extension.
[[nodiscard]] bool is_grid_extension(std::string_view extension);
[[nodiscard]] std::string write_grid(const Grid& grid, std::string_view extension);

}  // namespace beeway
