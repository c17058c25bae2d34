#include "beeway/grid_files.h"

#include "io/cells/grid_formats.h"
#include "io/files.h"
#include "io/readers.h"
#include "io/text.h"

namespace beeway {
namespace {

constexpr auto grid_formats = std::to_array<Reader<void(Source&, GridBuilder&)>>({
    {".txt", read_text_rows},
    {".asc", read_esri_rows},
    {".csv", read_text_rows, true},
    {".tsv", read_text_rows, true},
    {".json", read_json_rows, true},
    {".map", read_moving_ai_rows},
    {".png", read_image_rows},
    {".jpg", read_image_rows},
    {".jpeg", read_image_rows},
    {".bmp", read_image_rows},
    {".gif", read_image_rows},
    {".pbm", read_image_rows},
    {".pgm", read_image_rows},
    {".ppm", read_image_rows},
    {".pnm", read_image_rows},
});

template <class Read>
auto from_grid_file(const std::filesystem::path& file, Read read) {
  Source source{file};
  return within(printable(file.string()), [&] { return read(source); });
}

Grid loaded_grid(const std::filesystem::path& file, const GridReading& reading) {
  return from_grid_file(file, [&](Source& source) { return read_grid(source, reading); });
}

}  // namespace

Grid read_grid(Source& source, const GridReading& reading) {
  GridBuilder builder{reading};
  auto* read = reader_for(grid_formats, source);
  (read != nullptr ? read : read_text_rows)(source, builder);
  return builder.finish();
}

std::vector<std::string_view> grid_extensions() { return own_extensions(grid_formats); }

Grid load_grid(const std::filesystem::path& file, const GridOptions& options) {
  return loaded_grid(file, {CellMeaning::maze, options});
}

Grid load_cost_grid(const std::filesystem::path& file, const GridOptions& options) {
  return loaded_grid(file, {CellMeaning::costs, options});
}

Grid load_terrain_grid(const std::filesystem::path& file, const TerrainTable& table,
                       const GridOptions& options) {
  return loaded_grid(file, {CellMeaning::terrain, options, &table});
}

TerrainTable load_terrain_table(const std::filesystem::path& file) {
  return from_grid_file(file, read_terrain_table);
}

void load_edges(const std::filesystem::path& file, Grid& grid) {
  from_grid_file(file, [&](Source& source) { read_edges(source, grid); });
}

void save_grid(const Grid& grid, const std::filesystem::path& file) {
  write_file(file, within(printable(file.string()),
                          [&] { return write_grid(grid, last_extension(file)); }));
}

}  // namespace beeway
