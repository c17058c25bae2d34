// Maps on which a route takes steps, solved by the plain model's Dijkstra.
#include "app/cells/grid_map.h"
#include "app/graph/graph_map.h"
#include "robot_files.h"
#include "scenario.h"
#include "support/solvers/plain_model.h"

namespace beeway::test {
namespace {

/// The model names every place as a cell. `Place` is what the map calls it.
template <class ToPlace, class ToCell>
Scenario step_scenario(CellGraph graph, const std::vector<Cell>& cells,
                       const std::function<bool(Cell)>& is_free, const GridQuery& query,
                       const ToPlace& to_place, const ToCell& to_cell) {
  using Place = decltype(to_place(Cell{}));
  Scenario scenario{.reach_lists_every_place = true};
  for (const Cell cell : cells) {
    scenario.forbids_ending.push_back(std::ranges::count(query.no_stop, cell) > 0);
  }
  scenario.solve(cells, is_free, [&](Cell from) {
    const CostsByCell found = plain_dijkstra(graph, from, query.zones);
    std::vector<double> row;
    for (const Cell to : cells) {
      const bool may_end = to == from || !scenario.forbids_ending[row.size()];
      row.push_back(may_end && found.contains(to) ? found.at(to) : infinity);
    }
    return row;
  });
  std::ranges::transform(cells, scenario.places.begin(), to_place);
  scenario.price = [graph = std::move(graph), zones = query.zones, to_cell](const AnyPath& path) {
    std::vector<Cell> steps;
    for (const Place place : std::get<std::vector<Place>>(path)) {
      if (steps.size() > 1 && std::ranges::count(zones, steps.back()) > 0) return infinity;
      steps.push_back(to_cell(place));
    }
    return path_cost(graph, steps);
  };
  return scenario;
}

std::vector<Cell> cells_of(const PlainModel& model, Dice& dice) {
  std::vector<Cell> cells(8);
  for (Cell& cell : cells)
    cell = std::next(model.costs.begin(), dice.below(model.costs.size()))->first;
  return cells;
}

template <class ToPlace = std::identity, class ToCell = std::identity>
Scenario model_scenario(const PlainModel& model, const GridQuery& query, Dice& dice,
                        const ToPlace& to_place = {}, const ToCell& to_cell = {}) {
  const auto is_free = [&](Cell cell) { return model.cost(cell, query) < infinity; };
  return step_scenario(
      model.graph(query), cells_of(model, dice), is_free, query,
      [to_place](Cell cell) { return to_place(cell); }, to_cell);
}

Options rules_of(const GridQuery& query) {
  Options rules;
  for (const auto& [name, cells] :
       {std::pair{"blocked", query.blocked}, {"no-stop", query.no_stop}, {"zone", query.zones}}) {
    for (const Cell cell : cells) rules.add(name, fmt::format("{},{}", cell.x, cell.y));
  }
  for (const std::string& door : query.open) rules.add("open", door);
  for (const std::string& door : query.closed) rules.add("close", door);
  return rules;
}

// Half have only walls, which jump points and the hierarchy serve. A few are large.
Scenario edited_grid(Dice& dice, bool hex, Moves moves) {
  const bool plain = dice.one_in(2);
  const int usual = plain ? 40 : 14;
  const int largest = dice.one_in(40) ? 160 : usual;
  while (true) {
    RandomGrid random{static_cast<unsigned>(dice.engine()), plain, largest};
    if (random.model.options.hex.has_value() != hex || random.model.options.moves != moves)
      continue;
    for (int edits = dice.one_of({0, 0, 1, largest}); edits > 0; --edits) random.edit();
    if (dice.one_in(4)) random.grid.refresh();
    GridQuery query = random.any_rules();
    query.unit.clear();
    Scenario scenario = model_scenario(random.model, query, dice);
    scenario.map = std::make_unique<GridMap>(std::move(random.grid));
    scenario.rules = rules_of(query);
    return scenario;
  }
}

// A cell costs its side, and `wall_cost` times more as its room to spare falls to nothing.
PlainModel room_model(const OccupancyMap& room, const RobotOptions& robot) {
  PlainModel model{room.width, room.height, {.moves = robot.moves, .mean_cost = true}};
  for (int i = 0; i < room.width * room.height; ++i) {
    const Cell cell{i % room.width, i / room.width};
    const double clearance = measured_clearance(room, cell.x + 0.5, cell.y + 0.5) * room.resolution;
    const double nearness = std::max(0.0, 1 - (clearance - robot.radius) / robot.wall_distance);
    const bool fits = clearance > 0 && clearance > robot.radius - 1e-12;
    model.costs[cell] = fits ? room.resolution * (1 + robot.wall_cost * nearness) : infinity;
  }
  return model;
}

double arc_weight(int style, double apart, Dice& dice) {
  return std::array{2.5,
                    1.0 * dice.below(5),
                    1.0 + dice.below(1000),
                    dice.between(0, 1),
                    std::pow(10, dice.between(-9, 9)),
                    apart * dice.between(1, 1.2)}
      .at(style);
}

}  // namespace

Scenario four_move_grid(Dice& dice) { return edited_grid(dice, false, Moves::four); }
Scenario eight_move_grid(Dice& dice) { return edited_grid(dice, false, Moves::eight); }
Scenario hex_grid(Dice& dice) { return edited_grid(dice, true, Moves::eight); }

Scenario grid_with_radius(Dice& dice) {
  OccupancyMap room = cluttered_room(dice.engine);
  room.resolution = 1;
  const RobotOptions robot{.radius = 0.25 * (1 + dice.below(9)),
                           .moves = dice.one_of({Moves::four, Moves::eight})};
  std::vector<std::uint8_t> walkable(room.cells.size());
  std::ranges::transform(room.cells, walkable.begin(), [](std::int8_t cell) { return cell == 0; });
  Scenario scenario = model_scenario(room_model(room, robot), {}, dice);
  scenario.map = grid_map_of(room.width, room.height, walkable, options_of(robot));
  return scenario;
}

Scenario robot_on_cells(Dice& dice) {
  const OccupancyMap room = cluttered_room(dice.engine);
  const RobotOptions robot{.radius = 0.01 * dice.below(12),
                           .moves = dice.one_of({Moves::four, Moves::eight}),
                           .wall_cost = dice.one_of({0.0, 3.0})};
  const auto to_place = [room](Cell cell) { return in_metres(room, {cell.x + 0.5, cell.y + 0.5}); };
  const auto to_cell = [room](Point place) {
    const Point cells = in_cells(room, place);
    return Cell{static_cast<int>(cells.x), static_cast<int>(cells.y)};
  };
  Scenario scenario = model_scenario(room_model(room, robot), {}, dice, to_place, to_cell);
  scenario.map = load_room(room, robot);
  return scenario;
}

// Most arcs join nodes that lie near each other on a lattice, as roads do. Only graphs of
// thousands of nodes are contracted.
Scenario weighted_graph(Dice& dice) {
  const int count = 1 + dice.below(dice.one_in(25) ? 6000 : 150);
  const int side = static_cast<int>(std::sqrt(count));
  const int style = dice.below(6);
  const bool directed = dice.one_in(2);
  const auto to_place = [](Cell cell) { return NodeId{static_cast<std::uint32_t>(cell.x)}; };
  std::vector<Point> positions(count);
  for (int i = 0; i < count; ++i)
    positions[i] = {i % side + dice.between(0, 1), std::floor(1.0 * i / side)};
  const Cell blocked{dice.one_in(4) ? dice.below(count) : -1};
  GraphBuilder builder{static_cast<std::size_t>(count)};
  CellGraph model;
  for (int left = count * (2 + dice.below(4)) / (directed ? 1 : 2); left > 0; --left) {
    Cell from{dice.below(count)};
    Cell to{(from.x + dice.one_of({1, side, side + 1, dice.one_in(16) ? dice.below(count) : 1})) %
            count};
    if (dice.one_in(2)) std::swap(from, to);
    const double weight = arc_weight(style, distance(positions[from.x], positions[to.x]), dice);
    for (int way = directed ? 1 : 2; way > 0; --way, std::swap(from, to)) {
      builder.add_arc(to_place(from), to_place(to), weight);
      if (from == blocked || to == blocked) continue;
      double& kept = model[from].try_emplace(to, weight).first->second;
      kept = std::min(kept, weight);
    }
  }
  if (dice.one_in(2)) builder.set_positions(positions);
  std::vector<Cell> nodes(8);
  for (Cell& node : nodes) node.x = dice.below(count);
  Scenario scenario = step_scenario(
      std::move(model), nodes, [&](Cell node) { return node != blocked; }, {}, to_place,
      [](NodeId node) { return Cell{static_cast<int>(node.index)}; });
  scenario.map = std::make_unique<GraphMap>(builder.build());
  if (blocked.x >= 0) scenario.rules.add("blocked", std::to_string(blocked.x));
  return scenario;
}

}  // namespace beeway::test
