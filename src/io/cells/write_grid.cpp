// Writing a grid's cells. A maze is written as a maze, and any other map as its costs.
#include "io/cells/grid_formats.h"
#include "io/picture/page.h"
#include "io/spelling.h"
#include "maps/cells/cell_store.h"

namespace beeway {
namespace {

struct RowStyle {
  std::string_view start, between_cells, between_rows, end;
  std::string_view free, wall, infinite_cost;
};

bool is_maze(const Grid& grid) { return grid.impl().is_uniform() && grid.impl().least_cost() == 1; }

std::string written_rows(const Grid& grid, const RowStyle& style) {
  const bool maze = is_maze(grid);
  const Cell origin = grid.options().origin;
  std::string out{style.start};
  for (int y = 0; y < grid.height(); ++y) {
    if (y > 0) out += style.between_rows;
    for (int x = 0; x < grid.width(); ++x) {
      if (x > 0) out += style.between_cells;
      const double cost = grid.cost({origin.x + x, origin.y + y});
      if (cost == infinity) {
        out += maze ? style.wall : style.infinite_cost;
      } else if (maze) {
        out += style.free;
      } else {
        put_number(out, cost);
      }
    }
  }
  return out.append(style.end);
}

std::string written_image(const Grid& grid) {
  std::vector<std::uint8_t> greys;
  const Cell origin = grid.options().origin;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x) {
      greys.push_back(grid.walkable({origin.x + x, origin.y + y}) ? 255 : 0);
    }
  }
  return grey_png(greys, grid.width(), grid.height());
}

}  // namespace

bool is_grid_extension(std::string_view extension) {
  return extension == ".txt" || extension == ".csv" || extension == ".json" ||
         extension == ".map" || extension == ".png";
}

std::string write_grid(const Grid& grid, std::string_view extension) {
  if (!is_grid_extension(extension)) fail("a grid is written as .txt, .csv, .json, .map or .png");
  if (extension == ".csv") return written_rows(grid, {"", ",", "\n", "\n", "0", "1", "inf"});
  if (extension == ".json") {
    return written_rows(grid, {"[\n  [", ", ", "],\n  [", "]\n]\n", "0", "1", "\"inf\""});
  }
  if (extension == ".txt") {
    return written_rows(grid, {"", is_maze(grid) ? "" : " ", "\n", "\n", ".", "#", "inf"});
  }
  if (!is_maze(grid))
    fail("a {} file cannot hold this map's costs: use .txt, .csv or .json", extension);
  if (extension == ".png") return written_image(grid);
  const std::string header =
      fmt::format("type octile\nheight {}\nwidth {}\nmap\n", grid.height(), grid.width());
  return written_rows(grid, {header, "", "\n", "\n", ".", "@", ""});
}

}  // namespace beeway
