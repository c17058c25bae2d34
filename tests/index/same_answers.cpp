#include "same_answers.h"

#include <set>

namespace beeway::test {

double walked_cost(Router<Graph>& /*router*/, const Graph& graph, const std::vector<NodeId>& path) {
  if (std::set<NodeId>{path.begin(), path.end()}.size() < path.size()) return infinity;
  double cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const std::vector<Graph::Arc> arcs = graph.arcs_from(path[i - 1]);
    const auto arc = std::ranges::find(arcs, path[i], &Graph::Arc::to);
    cost += arc == arcs.end() ? infinity : arc->weight;
  }
  return cost;
}

double walked_cost(Router<Grid>& /*router*/, const Grid& grid, const std::vector<Cell>& path) {
  double cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    const Cell from = path[i - 1];
    const Cell to = path[i];
    const bool diagonal = !grid.options().hex && from.x != to.x && from.y != to.y;
    if (grid.steps_between(from, to) != 1 ||
        (diagonal && !(grid.walkable({from.x, to.y}) && grid.walkable({to.x, from.y})))) {
      return infinity;
    }
    cost += grid.cost(to) * (diagonal ? std::numbers::sqrt2 : 1);
  }
  return cost;
}

double walked_cost(Router<PolygonMap>& router, const PolygonMap& /*map*/,
                   const std::vector<Point>& path) {
  double cost = 0;
  for (std::size_t i = 1; i < path.size(); ++i) {
    // A corner where two edges cross is rounded, and may lie a hair inside them.
    const auto along = [&](double t) {
      return Point{std::lerp(path[i - 1].x, path[i].x, t), std::lerp(path[i - 1].y, path[i].y, t)};
    };
    const double length = std::hypot(path[i].x - path[i - 1].x, path[i].y - path[i - 1].y);
    const bool clear = router.line_of_sight(path[i - 1], path[i]).clear ||
                       router.cost(along(0), along(1), {.snap = 1e-9}) < length + 1e-8;
    cost += clear ? length : infinity;
  }
  return cost;
}

Graph random_graph(std::mt19937& random, std::uint32_t nodes, bool directed, Weights weights) {
  const auto weight = [&]() -> double {
    const auto number = static_cast<double>(random() % 1000);
    switch (weights) {
      case Weights::equal:
        return 1;
      case Weights::whole:
        return number + 1;
      case Weights::huge:
        return (number + 1) * 1e7;
      case Weights::real:
        return (number + 1) / 7;
      case Weights::with_zeros:
        return std::floor(number / 400);
      default:
        return std::pow(10, number / 20 - 25);
    }
  };
  GraphBuilder builder{nodes};
  const auto side = static_cast<std::uint32_t>(std::sqrt(nodes));
  const std::size_t arcs =
      nodes * (directed ? 2 + random() % 2 : 2 + random() % 4) / (directed ? 1 : 2);
  for (std::size_t i = 0; i < arcs; ++i) {
    NodeId from{static_cast<std::uint32_t>(random() % nodes)};
    const std::array<std::size_t, 4> gaps{1, side, side + 1, i % 64 == 0 ? random() : 1};
    NodeId to{static_cast<std::uint32_t>((from.index + gaps[random() % 4]) % nodes)};
    if (random() % 2 == 0) std::swap(from, to);
    directed ? builder.add_arc(from, to, weight()) : builder.add_edge(from, to, weight());
  }
  return builder.build();
}

Grid random_maze(std::mt19937& random, int width, int height, const GridOptions& options) {
  std::vector<double> costs(static_cast<std::size_t>(width) * height, random() % 2 == 0 ? 1 : 0.3);
  const unsigned largest = 1 + random() % 12;
  for (std::size_t left = costs.size() * (random() % 45) / 25 / (largest + 1) / (largest + 1);
       left > 0; --left) {
    const std::size_t corner = random() % costs.size();
    const std::size_t across = 1 + random() % largest;
    for (std::size_t i = across * (1 + random() % largest); i-- > 0;) {
      costs[(corner + i / across * width + i % across) % costs.size()] = infinity;
    }
  }
  return Grid::from_costs(width, height, costs, options);
}

Shapes random_obstacles(std::mt19937& random, int size, int count) {
  const auto near = [&](Point point) {
    return Point{point.x + static_cast<double>(random() % 4),
                 point.y + static_cast<double>(random() % 4)};
  };
  Shapes shapes;
  if (random() % 2 == 0) shapes.walkable = {box({0, 0}, {1.0 * size, 1.0 * size})};
  for (int i = 0; i < count; ++i) {
    const Point at{static_cast<double>(random() % size), static_cast<double>(random() % size)};
    if (i % 3 == 0) shapes.obstacles.push_back(box(at, near({at.x + 1, at.y + 1})));
    if (i % 3 == 1) shapes.obstacles.push_back({{near(at), near(at), near(at)}});
    if (i % 3 == 2) shapes.walls.push_back({near(at), near(at)});
  }
  return shapes;
}

std::vector<NodeId> some_nodes(std::mt19937& random, const Graph& graph, std::size_t count) {
  std::vector<NodeId> nodes(count);
  for (NodeId& node : nodes) node.index = random() % (graph.node_count() + 1);
  return nodes;
}

std::vector<Cell> some_cells(std::mt19937& random, const Grid& grid, std::size_t count) {
  std::vector<Cell> cells(count, grid.options().origin);
  for (Cell& cell : cells) {
    cell.x += static_cast<int>(random() % (grid.width() + 1));
    cell.y += static_cast<int>(random() % grid.height());
  }
  return cells;
}

std::vector<Point> some_points(std::mt19937& random, int size, std::size_t count) {
  std::vector<Point> points(count);
  for (Point& point : points) {
    point = {static_cast<double>(random() % (2 * size)) / 2,
             static_cast<double>(random() % (2 * size)) / 2};
  }
  return points;
}

}  // namespace beeway::test
