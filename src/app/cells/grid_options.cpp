#include "app/cells/grid_options.h"

#include <array>

#include "app/typed_map.h"
#include "app/typed_router.h"
#include "io/text.h"
#include "maps/cells/cell_store.h"

namespace beeway {
namespace {

std::optional<std::size_t> moves_choice(const Options& options) {
  return options.choice("moves", {"4", "8", "any"});
}

std::vector<std::string> door_option(const Grid& grid, const Options& options,
                                     const std::string& name) {
  const std::span<const std::string> doors = options.texts(name);
  for (const std::string& door : doors) {
    within("--" + name, [&] { return grid.impl().passages().door_number(door); });
  }
  return {doors.begin(), doors.end()};
}

}  // namespace

bool wants_any_angle(const Options& options) { return moves_choice(options) == 2; }

GridOptions grid_options(const Options& options, std::optional<OffsetLayout> hex) {
  GridOptions grid{.moves = moves_choice(options) == 0 ? Moves::four : Moves::eight,
                   .hex = hex,
                   .mean_cost = options.flag("mean-cost"),
                   .quick_start = serves_one_question(options)};
  if (const auto layout = options.choice("hex", {"odd-q", "even-q", "odd-r", "even-r"})) {
    grid.hex = static_cast<OffsetLayout>(*layout);
    if (hex && hex != grid.hex) fail("--hex differs from the layout that the file gives");
  }
  if (grid.hex && moves_choice(options))
    fail("--moves is for square cells, and these are hexagons");
  for (const Cell origin : option_cells(options, "origin")) grid.origin = origin;
  if (const auto wrap = options.choice("wrap", {"x", "y", "both"})) {
    grid.wrap = static_cast<Wrap>(*wrap + 1);
  }
  return grid;
}

GridQuery grid_query(const Grid& grid, const Options& options) {
  auto query = common_query<GridQuery>(options);
  query.blocked = option_cells(options, "blocked");
  query.no_stop = option_cells(options, "no-stop");
  query.zones = option_cells(options, "zone");
  for (const Cell enemy : option_cells(options, "enemy")) {
    query.blocked.push_back(enemy);
    for (const Cell cell : grid.cells_within(enemy, 1)) query.zones.push_back(cell);
  }
  query.open = door_option(grid, options, "open");
  query.closed = door_option(grid, options, "close");
  query.within = static_cast<int>(options.whole("within", 0, INT32_MAX).value_or(0));
  query.partial = options.flag("partial");
  if (const auto most = options.whole("max-explored", 1, INT64_MAX)) query.max_explored = *most;
  return query;
}

std::vector<double> turn_points(const Options& options) {
  std::vector<double> points;
  if (const auto text = options.text("turns")) {
    for (const std::string_view part : split(*text, ',')) {
      points.push_back(within("--turns", [&] { return finite_number(part, "a turn's points"); }));
    }
  }
  return points;
}

Cell typed_cell(std::string_view text) {
  const std::vector<std::string_view> parts = split(text, ',');
  if (parts.size() != 2) fail("a cell is x,y, found {}", in_quotes(text));
  return cell_at(std::array{finite_number(parts[0], "x"), finite_number(parts[1], "y")});
}

std::vector<Cell> option_cells(const Options& options, std::string_view name) {
  std::vector<Cell> cells;
  for (const std::string& text : options.texts(name)) {
    cells.push_back(within(fmt::format("--{}", name), [&] { return typed_cell(text); }));
  }
  return cells;
}

void for_each_cost(const Options& options, std::string_view name,
                   const std::function<void(std::string_view, double)>& take) {
  for (const std::string_view text : options.texts(name)) {
    within(fmt::format("--{} {}", name, printable(text)), [&] {
      const std::size_t equals = text.rfind('=');
      if (equals == std::string_view::npos) fail("it needs \"=\" and a cost, or inf for a wall");
      const double cost = number(trim(text.substr(equals + 1)), "the cost");
      cells::check_cell_cost(cost);
      take(trim(text.substr(0, equals)), cost);
    });
  }
}

}  // namespace beeway
