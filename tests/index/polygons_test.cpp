// Indexes of seeded random polygon maps, against a search that has no corner graph at all.
#include "same_answers.h"

namespace beeway::test {
namespace {

// Small triangles strewn over a rectangle, as buildings or islands are.
Shapes scattered(std::mt19937& random, Point low, Point size, int count, double width) {
  std::uniform_real_distribution<double> share;
  Shapes shapes;
  for (int i = 0; i < count; ++i) {
    const Point at{share(random), share(random)};
    Polygon& triangle = shapes.obstacles.emplace_back();
    while (triangle.shell.size() < 3) {
      triangle.shell.push_back({low.x + size.x * std::lerp(at.x, share(random), width),
                                low.y + size.y * std::lerp(at.y, share(random), width)});
    }
  }
  return shapes;
}

std::vector<Point> places_in(std::mt19937& random, Point low, Point size, std::size_t count) {
  std::uniform_real_distribution<double> share;
  std::vector<Point> places(count);
  for (Point& place : places)
    place = {low.x + size.x * share(random), low.y + size.y * share(random)};
  return places;
}

PolygonMap swept(const PolygonMap& map) {
  PolygonOptions options = map.options();
  options.corner_graph = CornerGraphUse::never;
  return PolygonMap{map.shapes(), options};
}

// On the globe, routes that differ by less than the error of a length may be taken for each other.
void expect_near_costs(const Index<PolygonMap>& index, const std::vector<Point>& places,
                       double tolerance) {
  Router fast{index};
  Router slow{swept(index.map())};
  const std::vector<double> costs = fast.matrix(places, places);
  for (std::size_t i = 0; i < costs.size(); ++i) {
    const Point from = places[i / places.size()];
    const Point to = places[i % places.size()];
    const double expected = slow.cost(from, to);
    const double error = expected < infinity ? expected * tolerance : 0;
    ASSERT_THAT((std::array{costs[i], fast.route(from, to).cost,
                            fast.nearest(from, std::array{to, to}).cost}),
                testing::Each(testing::DoubleNear(expected, error)))
        << "pair " << i;
  }
}

TEST(PolygonIndex, KeepsTheAnswersAmongTouchingShapes) {
  for (unsigned seed = 0; seed < 90; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random{seed};
    const int size = 4 + static_cast<int>(seed % 14);
    const PolygonMap map{
        random_obstacles(random, size, size * size / 9),
        {.radius = seed % 10 == 0 ? 0.25 : 0,
         .corner_graph = seed % 3 == 0 ? CornerGraphUse::never : CornerGraphUse::automatic}};
    const std::vector<Point> places = some_points(random, size, 8);
    for (const Index<PolygonMap>& index : every_index(map)) {
      SameAnswers same{index};
      ASSERT_NO_FATAL_FAILURE(same.all(places));
      ASSERT_NO_FATAL_FAILURE(same.all({places.begin(), places.begin() + 4},
                                       {.budget = 5.01, .snap = 0.6, .cost_only = true}));
    }
  }
}

TEST(PolygonIndex, RoutesOverOpenGroundByLandmarksAtAnyScale) {
  for (const double scale : {1e-45, 1.0, 3e45}) {
    std::mt19937 random{1};
    const Point size{scale, 2 * scale};
    const PolygonMap map{scattered(random, {}, size, 200, 0.06)};
    const Index index{map};
    EXPECT_EQ(to_string(index.info().method), "hierarchy");
    EXPECT_EQ(Router{index}.method(), "landmarks");
    std::vector<Point> places = places_in(random, {}, size, 16);
    places.insert(places.end(), {{-900 * scale, scale}, {1000 * scale, scale}});
    ASSERT_NO_FATAL_FAILURE(SameAnswers(index, swept(map)).all(places)) << scale;
  }
}

TEST(PolygonIndex, IsLeftOutWhereNearlyAllCornersSeeEachOther) {
  std::mt19937 random{2};
  const Index index{PolygonMap{scattered(random, {}, {1, 1}, 2000, 0.0005)}};
  EXPECT_EQ(to_string(index.info().method), "none");
  EXPECT_EQ(Router{index}.method(), "sweep");
}

TEST(PolygonIndex, KeepsItsCostsOnTheGlobeFromATownToAnOcean) {
  const std::array<Segment, 5> grounds{{{{7, 43}, {0.01, 0.01}},
                                        {{-70, -46}, {2, 2}},
                                        {{100, 20}, {25, 40}},
                                        {{-170, 75}, {340, 14}},
                                        {{-60, -50}, {110, 100}}}};
  std::mt19937 random{3};
  for (const auto [low, size] : grounds) {
    SCOPED_TRACE(size.x);
    const PolygonMap map{scattered(random, low, size, size.x > 20 ? 60 : 300, 0.06),
                         {.lon_lat = true}};
    const std::vector<Point> places = places_in(random, low, size, 12);
    expect_near_costs(Index{map, {.method = IndexMethod::landmarks}}, places,
                      size.x < 1 ? 1e-10 : 1e-6);
  }
}

// The lattice scenes as continents, whose long edges are cut into arcs.
TEST(PolygonIndex, LabelsKeepTheirCostsOnTheGlobe) {
  for (unsigned seed = 0; seed < 6; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    std::mt19937 random{seed};
    const PolygonMap map{random_obstacles(random, 12, 9), {.lon_lat = true}};
    const Index index{map, {.method = IndexMethod::hierarchy}};
    ASSERT_EQ(Router{index}.method(), "hub labels");
    expect_near_costs(index, some_points(random, 12, 10), 1e-7);
  }
}

// Their great circle, the equator, is free and 0.12% longer than the way over a pole.
TEST(PolygonIndex, LeavesNearlyOppositeEndsToTheOrdinarySearch) {
  const PolygonMap map{Shapes{.walls = {{{90, 5}, {90, 88}}, {{90, -5}, {90, -88}}}},
                       {.lon_lat = true}};
  const std::vector<Point> ends{{0, 0}, {179.9, 0}, {80, 30}};
  for (const IndexMethod method : {IndexMethod::hierarchy, IndexMethod::landmarks})
    expect_near_costs(Index{map, {.method = method}}, ends, 2e-6);
}

}  // namespace
}  // namespace beeway::test
