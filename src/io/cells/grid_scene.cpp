// All that is drawn over a grid's cells: edges, links, units, numbers, routes and turns.
#include <cmath>
#include <set>

#include "base/fail.h"
#include "io/cells/cell_plane.h"
#include "io/cells/grid_picture.h"
#include "maps/cells/cell_store.h"

namespace beeway {
namespace {

constexpr Colour river_blue{40, 120, 220};
constexpr Colour link_violet{150, 70, 190};
constexpr Colour door_brown{170, 90, 20};
constexpr Colour fence_grey{140, 140, 140};

// The pixels that a cell needs before it is given arrows, and before it is given numbers.
constexpr double scale_for_arrows = 12;
constexpr double scale_for_numbers = 26;

// An arrowhead at `tip`, which points away from `tail`.
std::vector<Point> arrowhead(Point tail, Point tip, double size) {
  const double length = std::max(std::hypot(tip.x - tail.x, tip.y - tail.y), 1e-9);
  const Point back{(tail.x - tip.x) / length * size, (tail.y - tip.y) / length * size};
  return {{tip.x + back.x - 0.6 * back.y, tip.y + back.y + 0.6 * back.x},
          tip,
          {tip.x + back.x + 0.6 * back.y, tip.y + back.y - 0.6 * back.x}};
}

Point between_points(Point from, Point to, double fraction) {
  return {std::lerp(from.x, to.x, fraction), std::lerp(from.y, to.y, fraction)};
}

void add_edges(const Grid& grid, const GridQuery& rules, Scene& scene) {
  const CellPlane plane{grid};
  const cells::Passages& passages = grid.impl().passages();
  const double thick = std::clamp(scene.scale() / 8, 1.5, 6.0);
  Lines walls{{}, palette::wall, thick};
  Lines fences{{}, fence_grey, thick};
  Lines rivers{{}, river_blue, thick};
  Lines shut_doors{{}, door_brown, thick};
  Lines open_doors{{}, door_brown, 1};
  Lines one_ways{{}, palette::ink, thick / 2};
  for (const cells::StoredEdge& edge : passages.edges()) {
    const Cell from = grid.impl().lattice().cell(edge.from);
    const std::vector<Point> side = plane.side(from, grid.impl().lattice().cell(edge.to));
    if (edge.wall) {
      walls.lines.push_back(side);
    } else if (edge.door != cells::no_door) {
      const std::string& name = passages.door_names()[edge.door];
      const bool open =
          std::ranges::count(rules.closed, name) == 0 &&
          (passages.doors()[edge.door] != 0 || std::ranges::count(rules.open, name) > 0);
      (open ? open_doors : shut_doors).lines.push_back(side);
    } else if (edge.cost > 0) {
      (edge.cost == infinity ? fences : rivers).lines.push_back(side);
    }
    if (!edge.one_way) continue;
    const Point tip =
        between_points(plane.centre(from), between_points(side[0], side[1], 0.5), 1.2);
    one_ways.lines.push_back(arrowhead(plane.centre(from), tip, 0.2));
  }
  for (Lines* lines : {&rivers, &fences, &open_doors, &shut_doors, &walls, &one_ways}) {
    if (!lines->lines.empty()) scene.add(std::move(*lines));
  }
}

void add_links(const Grid& grid, Scene& scene) {
  const CellPlane plane{grid};
  Lines links{{}, link_violet, 1.5};
  for (const cells::StoredLink& link : grid.impl().passages().links()) {
    const Point from = plane.centre(grid.impl().lattice().cell(link.from));
    const Point to = plane.centre(grid.impl().lattice().cell(link.to));
    links.lines.push_back({from, to});
    links.lines.push_back(arrowhead(from, to, 0.3));
  }
  if (!links.lines.empty()) scene.add(std::move(links));
}

void add_units(const Grid& grid, std::span<const Cell> cells, Colour colour, Scene& scene) {
  Areas units{{}, colour};
  for (const Cell cell : std::set<Cell>{cells.begin(), cells.end()}) {
    if (grid.contains(cell)) units.rings.push_back(CellPlane{grid}.outline(cell, 0.6));
  }
  if (!units.rings.empty()) scene.add(std::move(units));
}

void add_zones(const Grid& grid, std::span<const Cell> cells, Scene& scene) {
  Lines zones{{}, palette::goal, 1.5};
  for (const Cell cell : cells) {
    if (!grid.walkable(cell)) continue;
    std::vector<Point>& outline = zones.lines.emplace_back(CellPlane{grid}.outline(cell, 0.85));
    outline.push_back(outline.front());
  }
  if (!zones.lines.empty()) scene.add(std::move(zones));
}

void add_flow(const Grid& grid, std::span<const Reached<Cell>> rows, Scene& scene) {
  const CellPlane plane{grid};
  Lines arrows{{}, {34, 38, 46, 190}, 1.3};
  for (const auto& [cell, next, cost] : rows) {
    if (cell == next || !plane.touch(cell, next)) continue;
    const Point tail = between_points(plane.centre(cell), plane.centre(next), -0.2);
    const Point tip = between_points(plane.centre(cell), plane.centre(next), 0.24);
    arrows.lines.push_back({tail, tip});
    arrows.lines.push_back(arrowhead(tail, tip, 0.16));
  }
  scene.add(std::move(arrows));
}

// A range shows what reaching each cell costs, and any other picture what entering it does.
void add_numbers(const Grid& grid, std::span<const Reached<Cell>> rows, Scene& scene) {
  const CellPlane plane{grid};
  const auto add = [&](Cell cell, double value, Colour colour) {
    scene.add(Label{plane.centre(cell), fmt::format("{:.3g}", value), colour,
                    std::min(15.0, scene.scale() * 0.36)});
  };
  for (const Reached<Cell>& row : rows) add(row.place, row.cost, palette::ink);
  if (!rows.empty()) return;
  const Cell origin = grid.options().origin;
  for (int i = 0; i < grid.width() * grid.height(); ++i) {
    const Cell cell{origin.x + i % grid.width(), origin.y + i / grid.width()};
    if (grid.walkable(cell) && grid.cost(cell) != 1) add(cell, grid.cost(cell), {70, 52, 30});
  }
}

// The line breaks where the route takes a link or wraps round.
void add_path(const Grid& grid, std::span<const Cell> path, Scene& scene) {
  const CellPlane plane{grid};
  for (std::size_t first = 0, end = 1; end <= path.size(); ++end) {
    if (end < path.size() && plane.touch(path[end - 1], path[end])) continue;
    if (end < path.size()) {
      scene.add(Dots{plane.centres(path.subspan(end - 1, 2)), palette::route, 5});
    }
    scene.add_route(plane.centres(path.subspan(first, end - first)));
    first = end;
  }
}

void add_turns(const Grid& grid, std::span<const Cell> ends, Scene& scene) {
  if (ends.empty()) return;
  const std::vector<Point> centres = CellPlane{grid}.centres(ends);
  const double radius = std::clamp(scene.scale() * 0.3, 8.0, 13.0);
  scene.add(Dots{centres, palette::route, radius + 2});
  scene.add(Dots{{centres.back()}, palette::goal, radius + 2});
  scene.add(Dots{centres, palette::paper, radius - 1});
  for (std::size_t turn = 0; turn < ends.size(); ++turn) {
    if (turn + 1 < ends.size() && ends[turn + 1] == ends[turn]) continue;
    scene.add(Label{centres[turn], std::to_string(turn + 1), palette::ink, radius * 1.2});
  }
}

}  // namespace

Scene grid_scene(const Grid& grid, const GridPicture& picture) {
  const CellPlane plane{grid};
  Scene scene{.bounds = plane.bounds()};
  // A cell is at most 56 pixels, and a square a whole number of them, so that all look alike.
  const double scale = std::min(56.0, scene.scale());
  scene.side *= (scale >= 1 && !grid.options().hex ? std::round(scale) : scale) / scene.scale();
  paint_cells(grid, picture, scene);
  if (picture.is_flow && scene.scale() >= scale_for_arrows) add_flow(grid, picture.reached, scene);
  if (!picture.is_flow && scene.scale() >= scale_for_numbers)
    add_numbers(grid, picture.reached, scene);
  add_zones(grid, picture.rules.zones, scene);
  add_edges(grid, picture.rules, scene);
  add_links(grid, scene);
  add_units(grid, picture.rules.no_stop, {70, 130, 200}, scene);
  add_units(grid, picture.rules.blocked, {140, 24, 40}, scene);
  add_path(grid, picture.path, scene);
  scene.add_ends(plane.centres(picture.starts), plane.centres(picture.goals));
  add_turns(grid, picture.turn_ends, scene);
  return scene;
}

}  // namespace beeway
