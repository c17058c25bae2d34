// The files that hold a grid. Errors leave out the file's name.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "io/cells/grid_builder.h"
#include "io/source.h"

namespace beeway {

inline constexpr std::array<std::string_view, 8> image_extensions{".png", ".jpg", ".jpeg", ".bmp",
                                                                  ".gif", ".pbm", ".pgm",  ".ppm"};

/// Chooses among the readers below by the extension.
[[nodiscard]] Grid read_grid(Source& source, const GridReading& reading);

/// Rows of characters, or of words between spaces, commas, semicolons or tabs.
void read_text_rows(std::string_view text, Decimal decimal, GridBuilder& builder);
void read_json_rows(std::string_view text, GridBuilder& builder);
void read_moving_ai_rows(std::string_view text, GridBuilder& builder);
void read_image_rows(std::string_view bytes, GridBuilder& builder);

[[nodiscard]] TerrainTable read_terrain_table(Source& source);
void read_edges(Source& source, Grid& grid);

/// Whether `write_grid` writes files with this extension.
[[nodiscard]] bool is_grid_extension(std::string_view extension);
[[nodiscard]] std::string write_grid(const Grid& grid, std::string_view extension);

}  // namespace beeway
