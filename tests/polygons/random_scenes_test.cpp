// Scenes on a coarse lattice, where everything touches and lines up, against the brute force.
#include <cmath>
#include <cstdlib>
#include <sstream>

#include "geometry/vectors.h"
#include "maps/mesh/shapes/outline.h"
#include "support/solvers/brute_force.h"
#include "support/support.h"

namespace beeway::test {
namespace {

constexpr std::array graph_uses = {CornerGraphUse::always, CornerGraphUse::never};

// BEEWAY_SCENES multiplies the number of scenes, for a longer hunt.
unsigned scenes(unsigned usual) {
  const char* factor = std::getenv("BEEWAY_SCENES");
  return factor ? usual * std::stoi(factor) : usual;
}

bool is_close(double a, double b, double tolerance = 1e-11) {
  return a == b || std::abs(a - b) <= tolerance * std::min(a, b);
}

// The brute force's answers between every two of some places.
struct Answers {
  Answers(const Shapes& shapes, std::vector<Point> some)
      : places(std::move(some)), solver(shapes, places) {
    for (const Point from : places) {
      for (const Point to : places) costs.push_back(solver.cost(from, to));
    }
  }

  [[nodiscard]] Point from(std::size_t pair) const { return places[pair / places.size()]; }
  [[nodiscard]] Point to(std::size_t pair) const { return places[pair % places.size()]; }
  [[nodiscard]] Status status(std::size_t pair) const {
    if (!solver.is_free(from(pair))) return Status::start_blocked;
    if (!solver.is_free(to(pair))) return Status::goal_blocked;
    return costs[pair] == infinity ? Status::unreachable : Status::ok;
  }

  void check_routes(Router<PolygonMap>& router, const PolygonQuery& query) const {
    for (std::size_t pair = 0; pair < costs.size(); ++pair) {
      const PolygonRoute route = router.route(from(pair), to(pair), query);
      ASSERT_EQ(route.status, status(pair)) << "pair " << pair;
      ASSERT_PRED3(is_close, route.cost, costs[pair], 1e-11) << "pair " << pair;
      if (!route || pair % 3 != 0) continue;
      ASSERT_TRUE(route.path.front() == from(pair) && route.path.back() == to(pair));
      ASSERT_PRED3(is_close, length_of(route.path), route.cost, 1e-11);
      ASSERT_PRED3(is_close, solver.cost_along(route.path), route.cost, 1e-11) << "pair " << pair;
    }
  }

  std::vector<Point> places;
  BruteForce solver;
  std::vector<double> costs;
};

std::string describe(const Shapes& shapes, const std::vector<Point>& places) {
  std::ostringstream text;
  const auto add = [&](const char* role, const Ring& points) {
    text << '\n' << role;
    for (const Point point : points) text << ' ' << point.x << ',' << point.y;
  };
  for (const auto* polygons : {&shapes.walkable, &shapes.obstacles}) {
    for (const Polygon& polygon : *polygons) {
      add(polygons == &shapes.walkable ? "walkable" : "obstacle", polygon.shell);
      for (const Ring& hole : polygon.holes) add("hole", hole);
    }
  }
  for (const Polyline& wall : shapes.walls) add("wall", wall);
  add("places", places);
  return text.str();
}

template <class Check>
void for_each_scene(unsigned count, unsigned first_seed, Check check) {
  for (unsigned seed = first_seed; seed < first_seed + scenes(count); ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random(seed);
    const int size = 3 + static_cast<int>(seed % 6);
    const Shapes shapes = lattice_scene(random, size);
    const std::vector<Point> places = lattice_places(random, size, 6);
    check(shapes, places, random);
    ASSERT_FALSE(testing::Test::HasFailure()) << describe(shapes, places);
  }
}

TEST(LatticeScenes, RoutesAreLegalAndShortestByEveryMethod) {
  for_each_scene(250, 0, [](const Shapes& shapes, const auto& places, auto& random) {
    const Answers answers(shapes, places);
    for (const CornerGraphUse use : graph_uses) {
      Router router{PolygonMap{shapes, {.corner_graph = use}}};
      SCOPED_TRACE(router.method());
      answers.check_routes(
          router, {.algorithm = random() % 4 == 0 ? Algorithm::dijkstra : Algorithm::automatic});
    }
  });
}

TEST(LatticeScenes, CostsDoNotDependOnScaleOrOffset) {
  for_each_scene(40, 1'000'000, [](const Shapes& shapes, const auto& places, auto& random) {
    const Answers answers(shapes, places);
    for (const auto& [factor, shift] : {std::pair{0x1p-90, 0.0}, {0x1p90, 0.0}, {3.0, 0x1p22}}) {
      Router router{PolygonMap{scaled(shapes, factor, {shift, -shift}),
                               {.corner_graph = graph_uses[random() % 2]}}};
      const auto moved = [f = factor, s = shift](Point p) {
        return Point{p.x * f + s, p.y * f - s};
      };
      for (std::size_t pair = 0; pair < answers.costs.size(); ++pair) {
        const double cost = router.cost(moved(answers.from(pair)), moved(answers.to(pair)));
        ASSERT_PRED3(is_close, cost / factor, answers.costs[pair], 1e-9) << factor;
      }
    }
  });
}

void add_doors(Shapes& shapes, std::mt19937& random) {
  for (const std::string name : {"a", "b", "c"}) {
    Shapes more = lattice_scene(random, 5);
    more.obstacles.resize(std::min<std::size_t>(more.obstacles.size(), random() % 2));
    more.walls.resize(std::min<std::size_t>(more.walls.size(), 1));
    shapes.doors.push_back({name, more.obstacles, more.walls, random() % 2 == 0});
  }
}

// Moves some doors in the query, and returns the shapes with the closed ones made permanent.
Shapes with_doors_fixed(const Shapes& shapes, std::mt19937& random, PolygonQuery& query) {
  Shapes fixed = shapes;
  const bool as_given = random() % 3 == 0;
  for (const Door& door : shapes.doors) {
    const bool open = as_given ? door.open : random() % 2 == 0;
    if (open != door.open) (open ? query.open : query.closed).push_back(door.name);
    if (open) continue;
    fixed.obstacles.insert(fixed.obstacles.end(), door.obstacles.begin(), door.obstacles.end());
    fixed.walls.insert(fixed.walls.end(), door.walls.begin(), door.walls.end());
  }
  return fixed;
}

TEST(LatticeScenes, DoorsActAsTheirShapesOrAsNothing) {
  for_each_scene(50, 2'000'000, [](Shapes shapes, const auto& places, auto& random) {
    add_doors(shapes, random);
    Router router{PolygonMap{shapes}};
    for (int round = 0; round < 3; ++round) {
      PolygonQuery query;
      const Shapes fixed = with_doors_fixed(shapes, random, query);
      Answers(fixed, places).check_routes(router, query);
    }
  });
}

// Tenths are rounded as they are read, so shapes that were drawn to touch miss by a hair.
TEST(LatticeScenes, ShapesInDecimalsTouchAsTheyWereDrawn) {
  for_each_scene(150, 5'000'000, [](Shapes shapes, const auto& places, auto& random) {
    if (random() % 2 == 0) add_doors(shapes, random);
    PolygonQuery query;
    const Shapes fixed = with_doors_fixed(shapes, random, query);
    const Answers answers(fixed, places);
    const double shift = random() % 2 == 0 ? 3.3 : 500'000.7;
    Router router{PolygonMap{scaled(shapes, 0.1, {shift, shift})}};
    const auto is_inland = [&](Point p) { return lies_on_no_edge(fixed, p); };
    for (std::size_t pair = 0; pair < answers.costs.size(); ++pair) {
      const Point from = answers.from(pair);
      const Point to = answers.to(pair);
      if (!is_inland(from) || !is_inland(to)) continue;
      const double cost = router.cost({from.x * 0.1 + shift, from.y * 0.1 + shift},
                                      {to.x * 0.1 + shift, to.y * 0.1 + shift}, query);
      ASSERT_PRED3(is_close, cost * 10, answers.costs[pair], 1e-7)
          << "pair " << pair << " at " << shift << describe(fixed, places);
    }
  });
}

TEST(LatticeScenes, MatrixNearestBudgetAndSightAgreeWithRoutes) {
  for_each_scene(80, 3'000'000, [](const Shapes& shapes, const auto& places, auto& random) {
    const Answers answers(shapes, places);
    Router router{PolygonMap{shapes, {.corner_graph = graph_uses[random() % 2]}}};
    const std::vector<double> matrix = router.matrix(places, places);
    for (std::size_t pair = 0; pair < matrix.size(); ++pair) {
      const Point from = answers.from(pair);
      const Point to = answers.to(pair);
      const double cost = answers.costs[pair];
      ASSERT_PRED3(is_close, matrix[pair], cost, 1e-11);
      const Sight sight = router.line_of_sight(from, to);
      ASSERT_EQ(sight.clear, answers.solver.cost_along({from, to}) < infinity) << "pair " << pair;
      if (!sight && answers.solver.is_free(from)) {
        ASSERT_NEAR(router.cost(from, sight.end), sight.distance, 1e-9) << "pair " << pair;
      }
      if (cost == 0 || cost == infinity) continue;
      ASSERT_EQ(router.route(from, to, {.budget = router.cost(from, to)}).status, Status::ok);
      ASSERT_EQ(router.route(from, to, {.budget = cost * 0.999}).status, Status::budget_exceeded);
    }
    const double least = *std::min_element(&answers.costs[1], &answers.costs[places.size()]);
    ASSERT_PRED3(is_close, router.nearest(places[0], std::span(places).subspan(1)).cost, least,
                 1e-11);
  });
}

bool is_inside(const Ring& ring, Point p) {
  bool inside = false;
  for (std::size_t i = 0; i < ring.size(); ++i) {
    const Point a = ring[i];
    const Point b = ring[(i + 1) % ring.size()];
    if ((a.y > p.y) != (b.y > p.y) && p.x < a.x + (p.y - a.y) / (b.y - a.y) * (b.x - a.x))
      inside = !inside;
  }
  return inside;
}

std::ptrdiff_t count_covering(const PolygonReach& reach, Point point) {
  const auto holds = [&](const Ring& ring) { return is_inside(ring, point); };
  return std::ranges::count_if(reach.region, [&](const Polygon& polygon) {
    return holds(polygon.shell) && std::ranges::none_of(polygon.holes, holds);
  });
}

// On the plane, on a town's worth of the globe, and on an ocean's.
TEST(LatticeScenes, ReachEndsWithinTheToleranceOfItsBudget) {
  for_each_scene(60, 6'000'000, [](const Shapes& shapes, const auto& places, auto& random) {
    const double unit = std::array{1.0, 0x1p-10, 4.0}[random() % 3];
    const Point shift = {-20, 15};
    Router router{PolygonMap{scaled(shapes, unit, shift), {.lon_lat = unit != 1}}};
    const Point start = (places[0] + Point{0.013, 0.029}) * unit + shift;
    std::uniform_real_distribution<double> coordinate(-3, 11);
    const Point point = Point{coordinate(random), coordinate(random)} * unit + shift;
    const double cost = router.cost(start, point);
    if (cost > 8e6) return;
    const auto count_within = [&](double budget) {
      return count_covering(router.reach({&start, 1}, {.budget = budget}), point);
    };
    ASSERT_EQ(count_within(cost / (1 - PolygonReach::tolerance)), 1) << unit;
    ASSERT_EQ(count_within(cost * (1 - 1e-5)), 0) << unit;
  });
}

// Regions that surround a pole, or land that does, and that the 180th meridian cuts many times.
TEST(GlobeReach, HoldsThePointsWithinTheBudgetAnywhere) {
  const Shapes world{
      .obstacles = {{{{-180, -88}, {-20, -88}, {60, -86}, {180, -88}, {180, -90}, {-180, -90}}},
                    box({175, 60}, {187, 64}),
                    box({179, -75}, {180, -70})},
      .walls = {{{170, 80}, {200, 82}}}};
  Router router{PolygonMap{world, {.lon_lat = true}}};
  std::mt19937 random(1);
  const auto anywhere = [&] {
    std::uniform_real_distribution<double> share(-1, 1);
    return Point{180 * share(random), 90 * std::cbrt(share(random))};
  };
  for (unsigned trial = 0; trial < scenes(4); ++trial) {
    const std::vector<Point> starts = {trial % 4 == 0 ? Point{180, 90} : anywhere(), anywhere()};
    const double budget = 2e6 * (1 + trial % 4);
    const PolygonReach reach = router.reach(starts, {.budget = budget});
    for (int sample = 0; sample < 100; ++sample) {
      const Point point = anywhere();
      const double cost = router.nearest(point, starts).cost;
      if (cost <= budget && cost > budget * (1 - PolygonReach::tolerance)) continue;
      ASSERT_EQ(count_covering(reach, point), cost <= budget ? 1 : 0) << trial;
    }
  }
}

TEST(LatticeScenes, ReachHoldsThePointsWithinTheBudget) {
  for_each_scene(150, 4'000'000, [](const Shapes& shapes, const auto& places, auto& random) {
    Router router{PolygonMap{shapes, {.corner_graph = graph_uses[random() % 2]}}};
    const auto starts = std::span(places).first(1 + random() % 2);
    const double budget = 1 + static_cast<double>(random() % 16) / 2;
    const PolygonReach reach = router.reach(starts, {.budget = budget});
    for (const Reached<Point>& corner : reach.corners) ASSERT_LE(corner.cost, budget);
    if (starts.size() == 1 && lies_on_no_edge(shapes, starts[0])) {
      // Only a speck round a corner within the tolerance may come apart from the rest.
      const auto is_large = [&](const Polygon& part) {
        return signed_area(part.shell) > 4 * std::pow(budget * PolygonReach::tolerance, 2);
      };
      ASSERT_LE(std::ranges::count_if(reach.region, is_large), 1);
    }
    std::uniform_real_distribution<double> coordinate(-3, 11);
    for (int sample = 0; sample < 200; ++sample) {
      const Point point = {coordinate(random), coordinate(random)};
      const double cost = router.nearest(point, starts).cost;
      if (cost <= budget && cost > budget * (1 - PolygonReach::tolerance)) continue;
      ASSERT_EQ(count_covering(reach, point), cost <= budget ? 1 : 0)
          << point.x << "," << point.y << " costs " << cost;
    }
  });
}

}  // namespace
}  // namespace beeway::test
