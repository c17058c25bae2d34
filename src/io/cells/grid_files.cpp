#include "beeway/grid_files.h"

#include "io/cells/grid_formats.h"
#include "io/files.h"
#include "io/text.h"

namespace beeway {
namespace {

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
  const std::string extension = source.extension();
  if (std::ranges::count(image_extensions, extension) > 0) {
    read_image_rows(source.bytes(), builder);
  } else if (extension == ".json") {
    read_json_rows(source.text(), builder);
  } else if (extension == ".map") {
    read_moving_ai_rows(source.text(), builder);
  } else {
    read_text_rows(source.text(), source.decimal(), builder);
  }
  return builder.finish();
}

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
  write_file(
      file, within(printable(file.string()), [&] { return write_grid(grid, extension_of(file)); }));
}

}  // namespace beeway
