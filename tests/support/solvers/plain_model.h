// The rules of a grid written plainly, as an explicit graph, to check the fast code against.
// It shares nothing with the library but the hexagon conversions, which have their own tests.
#pragma once

#include <map>
#include <random>
#include <set>
#include <utility>
#include <vector>

#include "beeway/grid.h"

namespace beeway {
void PrintTo(Cell cell, std::ostream* out);
void PrintTo(Status status, std::ostream* out);
}  // namespace beeway

namespace beeway::test {

using CellPair = std::pair<Cell, Cell>;
using CostsByCell = std::map<Cell, double>;
using CellGraph = std::map<Cell, CostsByCell>;

struct PlainModel {
  int width = 0;
  int height = 0;
  GridOptions options;
  int hexagon_radius = -1;
  CostsByCell costs;  ///< Has every cell of the map, walls too.
  std::map<Cell, Terrain> terrain;
  std::vector<double> terrain_costs;
  std::map<CellPair, GridEdge> edges;
  std::map<CellPair, double> links;
  std::map<std::string, bool> doors;

  /// The cells that share a side with `cell`.
  [[nodiscard]] std::vector<Cell> sides(Cell cell) const;
  [[nodiscard]] double cost(Cell cell, const GridQuery& query) const;
  /// Every legal step and link. Zones and cells without stopping are left to the searches.
  [[nodiscard]] CellGraph graph(const GridQuery& query) const;
  /// The fewest steps from `from` to each cell, with nothing in the way.
  [[nodiscard]] CostsByCell open_steps(Cell from) const;
};

/// Dijkstra's search, which does not go on from the `halts` other than the start.
CostsByCell plain_dijkstra(const CellGraph& graph, Cell start, const std::vector<Cell>& halts = {});

/// The cost of a path, or infinity if a step of it is illegal.
double path_cost(const CellGraph& graph, const std::vector<Cell>& path);

/// A seeded random map and its model, which are edited together.
class RandomGrid {
 public:
  /// A `plain` one has only walls and open cells, all of one cost.
  RandomGrid(unsigned seed, bool plain, int largest = 12);

  int below(int count) { return static_cast<int>(random_() % count); }
  Cell any_cell();
  std::vector<Cell> some_cells(int most);
  GridQuery any_rules();
  void edit();

  PlainModel model;
  Grid grid{1, 1};

 private:
  void choose_shape(int largest);
  void fill();
  double any_cost();
  void edit_edge(Cell cell);

  std::mt19937 random_;
  bool plain_;
  int wall_percent_ = 0;
  std::vector<double> palette_;
};

}  // namespace beeway::test
