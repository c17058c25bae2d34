// Holds a router on an index to the answers of the map's own, which other suites check against
// brute force.
#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <random>
#include <vector>

#include "beeway/index.h"
#include "support/support.h"

namespace beeway::test {

inline bool is_same_cost(double a, double b) {
  return a == b || std::abs(a - b) <= 1e-12 * std::min(a, b);
}

/// These give a path's true cost, or infinity if a step of it is illegal.
double walked_cost(Router<Graph>& router, const Graph& graph, const std::vector<NodeId>& path);
double walked_cost(Router<Grid>& router, const Grid& grid, const std::vector<Cell>& path);
double walked_cost(Router<PolygonMap>& router, const PolygonMap& map,
                   const std::vector<Point>& path);

template <class Map>
class SameAnswers {
 public:
  using Place = typename Map::Place;
  using Query = typename Map::Query;

  explicit SameAnswers(const Index<Map>& index) : SameAnswers{index, index.map()} {}
  SameAnswers(const Index<Map>& index, const Map& map) : map_{map}, fast_{index}, slow_{map} {}

  void route(Place from, Place to, const Query& query = {}) {
    const auto expected = slow_.route(from, to, query);
    const auto found = fast_.route(from, to, query);
    compare(expected, found, query);
    ASSERT_PRED2(is_same_cost, fast_.cost(from, to, query), slow_.cost(from, to, query));
    if (!found || query.cost_only) return;
    ASSERT_TRUE(found.path.front() == expected.path.front());
    ASSERT_TRUE(found.path.back() == expected.path.back());
  }

  void nearest(Place from, const std::vector<Place>& goals, const Query& query = {}) {
    const auto expected = slow_.nearest(from, goals, query);
    const auto found = fast_.nearest(from, goals, query);
    compare(expected, found, query);
    if (!found || query.cost_only) return;
    ASSERT_TRUE(found.path.front() == expected.path.front());
    ASSERT_TRUE(found.path.back() == expected.path.back() ||
                std::ranges::count(goals, found.path.back()) > 0);
  }

  /// Every verb but `reach`, between all of `places`.
  void all(const std::vector<Place>& places, const Query& query = {}) {
    const std::vector<double> expected = slow_.matrix(places, places, query);
    const std::vector<double> found = fast_.matrix(places, places, query);
    ASSERT_EQ(found.size(), expected.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
      SCOPED_TRACE(testing::Message() << "pair " << i);
      ASSERT_PRED2(is_same_cost, found[i], expected[i]);
      ASSERT_NO_FATAL_FAILURE(route(places[i / places.size()], places[i % places.size()], query));
    }
    for (auto from = places.begin(); from != places.end(); ++from) {
      ASSERT_NO_FATAL_FAILURE(nearest(*from, {from + 1, places.end()}, query));
    }
  }

 private:
  void compare(const Route<Place>& expected, const Route<Place>& found, const Query& query) {
    ASSERT_EQ(to_string(found.status), to_string(expected.status));
    ASSERT_PRED2(is_same_cost, found.cost, expected.cost);
    ASSERT_EQ(found.path.empty(), expected.path.empty());
    if (!found || query.cost_only) return;
    ASSERT_PRED2(is_same_cost, walked_cost(slow_, map_, found.path), found.cost);
  }

  const Map& map_;
  Router<Index<Map>> fast_;
  Router<Map> slow_;
};

/// Each way of answering: full labels, labels at the top only, none, and landmarks.
template <class Map>
std::vector<Index<Map>> every_index(const Map& map) {
  const Index full{map, {.method = IndexMethod::hierarchy}};
  const std::size_t half = full.info().bytes - full.info().label_entries * 6;
  return {full, Index{map, {.method = IndexMethod::hierarchy, .memory = half}},
          Index{map, {.method = IndexMethod::hierarchy, .memory = 0}},
          Index{map, {.method = IndexMethod::landmarks}}};
}

enum class Weights : std::uint8_t { equal, whole, huge, real, with_zeros, of_every_size };

/// Mostly joins nodes that lie near each other on a lattice, as roads do.
Graph random_graph(std::mt19937& random, std::uint32_t nodes, bool directed, Weights weights);
Grid random_maze(std::mt19937& random, int width, int height, const GridOptions& options);
Shapes random_obstacles(std::mt19937& random, int size, int count);

/// A few of these lie outside the map.
std::vector<NodeId> some_nodes(std::mt19937& random, const Graph& graph, std::size_t count);
std::vector<Cell> some_cells(std::mt19937& random, const Grid& grid, std::size_t count);
std::vector<Point> some_points(std::mt19937& random, int size, std::size_t count);

}  // namespace beeway::test
