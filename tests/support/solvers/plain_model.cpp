#include "support/solvers/plain_model.h"

#include <algorithm>
#include <numbers>
#include <optional>
#include <ostream>

namespace beeway {
void PrintTo(Cell cell, std::ostream* out) { *out << cell.x << ',' << cell.y; }
void PrintTo(Status status, std::ostream* out) { *out << to_string(status); }
}  // namespace beeway

namespace beeway::test {
namespace {

std::optional<Cell> on_map(const PlainModel& model, Cell cell) {
  const auto [left, top] = model.options.origin;
  const Wrap wrap = model.options.wrap;
  if (model.hexagon_radius < 0) {
    if (wrap == Wrap::x || wrap == Wrap::both)
      cell.x = left + (cell.x - left + model.width) % model.width;
    if (wrap == Wrap::y || wrap == Wrap::both)
      cell.y = top + (cell.y - top + model.height) % model.height;
  } else if (wrap == Wrap::both) {
    const int radius = model.hexagon_radius;
    const Hex hex = from_offset(cell, *model.options.hex);
    for (int side = 0; side < 6; ++side) {
      const Hex mirror = rotate({2 * radius + 1, -radius}, side);
      if (distance(hex, mirror) <= radius) cell = to_offset(hex - mirror, *model.options.hex);
    }
  }
  return model.costs.contains(cell) ? std::optional{cell} : std::nullopt;
}

bool has_diagonals(const PlainModel& model) {
  return !model.options.hex && model.options.moves == Moves::eight;
}

double plain_toll(const PlainModel& model, Cell from, Cell to, const GridQuery& query) {
  const bool along = model.edges.contains({from, to});
  if (!along && !model.edges.contains({to, from})) return 0;
  const GridEdge& edge = model.edges.at(along ? CellPair{from, to} : CellPair{to, from});
  const bool open = edge.door.empty() ||
                    (std::ranges::count(query.closed, edge.door) == 0 &&
                     (std::ranges::count(query.open, edge.door) > 0 || model.doors.at(edge.door)));
  return edge.wall || !open || (edge.one_way && !along) ? infinity : edge.cost;
}

}  // namespace

std::vector<Cell> PlainModel::sides(Cell cell) const {
  std::vector<Cell> around{
      {cell.x + 1, cell.y}, {cell.x - 1, cell.y}, {cell.x, cell.y + 1}, {cell.x, cell.y - 1}};
  if (options.hex) {
    around.clear();
    for (const Hex step : hex_directions) {
      around.push_back(to_offset(from_offset(cell, *options.hex) + step, *options.hex));
    }
  }
  std::vector<Cell> inside;
  for (const Cell next : around) {
    if (const auto found = on_map(*this, next)) inside.push_back(*found);
  }
  return inside;
}

double PlainModel::cost(Cell cell, const GridQuery& query) const {
  if (!costs.contains(cell) || std::ranges::count(query.blocked, cell) > 0) return infinity;
  return !query.unit.empty() && terrain.contains(cell) ? query.unit[terrain.at(cell)]
                                                       : costs.at(cell);
}

CellGraph PlainModel::graph(const GridQuery& query) const {
  CellGraph graph;
  const auto add = [&](Cell from, Cell to, double step) {
    if (step == infinity || cost(from, query) == infinity || cost(to, query) == infinity) return;
    double& kept = graph[from].try_emplace(to, step).first->second;
    kept = std::min(kept, step);
  };
  const auto ground = [&](Cell from, Cell to) {
    return options.mean_cost ? (cost(from, query) + cost(to, query)) / 2 : cost(to, query);
  };
  const auto toll = [&](Cell from, Cell to) { return plain_toll(*this, from, to, query); };
  for (const auto& [cell, ignored] : costs) {
    for (const Cell next : sides(cell)) add(cell, next, ground(cell, next) + toll(cell, next));
    for (int corner = 0; corner < 4 && has_diagonals(*this); ++corner) {
      const auto next = on_map(*this, {cell.x + corner % 2 * 2 - 1, cell.y + corner / 2 * 2 - 1});
      if (!next) continue;
      const Cell one{next->x, cell.y};
      const Cell other{cell.x, next->y};
      if (cost(one, query) == infinity || cost(other, query) == infinity) continue;
      add(cell, *next,
          ground(cell, *next) * std::numbers::sqrt2 +
              std::max(toll(cell, one) + toll(one, *next), toll(cell, other) + toll(other, *next)));
    }
  }
  for (const auto& [ends, price] : links) add(ends.first, ends.second, price);
  return graph;
}

CostsByCell PlainModel::open_steps(Cell from) const {
  PlainModel open{width, height, options, hexagon_radius, costs};
  for (auto& [cell, price] : open.costs) price = 1;
  CellGraph steps = open.graph({});
  for (auto& [cell, arcs] : steps) {
    for (auto& [next, price] : arcs) price = 1;
  }
  return plain_dijkstra(steps, from);
}

CostsByCell plain_dijkstra(const CellGraph& graph, Cell start, const std::vector<Cell>& halts) {
  CostsByCell settled;
  for (std::set<std::pair<double, Cell>> queue{{0, start}}; !queue.empty();) {
    const auto [cost, cell] = queue.extract(queue.begin()).value();
    if (!settled.emplace(cell, cost).second || !graph.contains(cell)) continue;
    if (cell != start && std::ranges::count(halts, cell) > 0) continue;
    for (const auto& [next, step] : graph.at(cell)) {
      if (!settled.contains(next)) queue.emplace(cost + step, next);
    }
  }
  return settled;
}

double path_cost(const CellGraph& graph, const std::vector<Cell>& path) {
  double cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    if (!graph.contains(path[i - 1]) || !graph.at(path[i - 1]).contains(path[i])) return infinity;
    cost += graph.at(path[i - 1]).at(path[i]);
  }
  return cost;
}

RandomGrid::RandomGrid(unsigned seed, bool plain, int largest) : random_{seed}, plain_{plain} {
  const std::vector<std::vector<double>> palettes{
      {1}, {0.25}, {1, 2, 3, 4, 5}, {1, 1, 1, 1, 3}, {0.1, 0.37, 1.9, 2.5}, {1e-9, 1, 1e9}};
  palette_ = palettes[below(plain ? 2 : 6)];
  wall_percent_ = below(5) * below(10);
  choose_shape(largest);
  fill();
  for (int edits = plain ? 0 : below(3) * below(15); edits > 0; --edits) edit();
}

void RandomGrid::choose_shape(int largest) {
  GridOptions& options = model.options;
  model.width = 1 + below(largest);
  model.height = 1 + below(largest);
  options.origin = {below(9) - 6, below(9) - 6};
  options.moves = below(2) == 0 ? Moves::four : Moves::eight;
  if (below(plain_ ? 5 : 2) == 0) options.hex = static_cast<OffsetLayout>(below(4));
  options.quick_start = below(6) == 0;
  if (plain_) return;
  options.mean_cost = below(4) == 0;
  if (below(3) == 0) {
    options.wrap = static_cast<Wrap>(1 + below(3));
    model.width = std::max(3, model.width);
    model.height = std::max(3, model.height);
    if (options.hex) {
      (orientation_of(*options.hex) == HexOrientation::flat ? model.width : model.height) += 1;
      (orientation_of(*options.hex) == HexOrientation::flat ? model.width : model.height) &= ~1;
    }
  }
  if (options.hex && below(4) == 0) {
    model.hexagon_radius = 1 + below(largest / 2);
    if (options.wrap != Wrap::none) options.wrap = Wrap::both;
  }
}

void RandomGrid::fill() {
  if (model.hexagon_radius >= 0) {
    grid = Grid::hexagon(model.hexagon_radius, model.options);
    for (const Hex hex : hex_range({}, model.hexagon_radius)) {
      const Cell cell = to_offset(hex, *model.options.hex);
      grid.set_cost(cell, model.costs[cell] = any_cost());
    }
    return;
  }
  if (!plain_ && below(2) == 0)
    model.terrain_costs = {any_cost(), any_cost(), palette_[0], any_cost()};
  std::vector<double> costs;
  std::vector<Terrain> terrain;
  for (int i = 0; i < model.width * model.height; ++i) {
    const Cell cell{model.options.origin.x + i % model.width,
                    model.options.origin.y + i / model.width};
    if (!model.terrain_costs.empty()) terrain.push_back(model.terrain[cell] = below(4));
    costs.push_back(model.costs[cell] =
                        terrain.empty() ? any_cost() : model.terrain_costs[terrain[i]]);
  }
  grid = terrain.empty() ? Grid::from_costs(model.width, model.height, costs, model.options)
                         : Grid::from_terrain(model.width, model.height, terrain,
                                              model.terrain_costs, model.options);
}

double RandomGrid::any_cost() {
  return below(100) < wall_percent_ ? infinity : palette_[below(static_cast<int>(palette_.size()))];
}

Cell RandomGrid::any_cell() {
  return std::next(model.costs.begin(), below(static_cast<int>(model.costs.size())))->first;
}

std::vector<Cell> RandomGrid::some_cells(int most) {
  std::vector<Cell> cells(below(most + 1));
  for (Cell& cell : cells) cell = any_cell();
  return cells;
}

GridQuery RandomGrid::any_rules() {
  GridQuery query;
  if (plain_) return query;
  if (!model.terrain_costs.empty() && below(2) == 0) {
    query.unit = {any_cost(), any_cost() / 2, any_cost() * 2, any_cost()};
  }
  if (below(3) == 0) query.blocked = some_cells(8);
  if (below(3) == 0) query.no_stop = some_cells(20);
  if (below(3) == 0) query.zones = some_cells(12);
  for (const auto& [name, open] : model.doors) {
    if (below(3) == 0) (open ? query.closed : query.open).push_back(name);
  }
  return query;
}

void RandomGrid::edit() {
  const Cell cell = any_cell();
  const int kind = plain_ ? 0 : below(6);
  if (kind == 0) {
    grid.set_cost(cell, model.costs[cell] = below(3) == 0 ? infinity : any_cost());
    model.terrain.erase(cell);
  } else if (kind == 1 && !model.terrain_costs.empty()) {
    grid.set_terrain(cell, model.terrain[cell] = below(4));
    model.costs[cell] = model.terrain_costs[model.terrain[cell]];
  } else if (kind == 2) {
    const bool remove = !model.links.empty() && below(2) == 0;
    const CellPair ends = remove ? model.links.begin()->first : CellPair{cell, any_cell()};
    model.links[ends] = remove ? infinity : below(4) * 0.5 * palette_[0];
    grid.set_link(ends.first, ends.second, model.links[ends]);
    if (remove) model.links.erase(ends);
  } else if (kind == 3 && !model.doors.empty()) {
    auto& [name, open] = *model.doors.begin();
    grid.set_door(name, open = !open);
  } else {
    edit_edge(cell);
  }
}

void RandomGrid::edit_edge(Cell cell) {
  const std::vector<Cell> sides = model.sides(cell);
  if (sides.empty()) return;
  const std::vector<GridEdge> kinds{{},
                                    {.wall = true},
                                    {.cost = infinity},
                                    {.cost = 1.5},
                                    {.cost = 0.5, .one_way = true},
                                    {.door = "gate"},
                                    {.cost = 1, .door = "hatch"}};
  const GridEdge& edge = kinds[below(7)];
  CellPair ends{cell, sides[below(static_cast<int>(sides.size()))]};
  if (edge == GridEdge{} && !model.edges.empty()) ends = model.edges.begin()->first;
  grid.set_edge(ends.first, ends.second, edge);
  model.edges.erase({ends.second, ends.first});
  model.edges[ends] = edge;
  if (edge == GridEdge{}) model.edges.erase(ends);
  if (!edge.door.empty()) model.doors.try_emplace(edge.door, false);
}

}  // namespace beeway::test
