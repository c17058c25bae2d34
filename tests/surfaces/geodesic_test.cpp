// Lengths on surfaces against closed forms, CGAL and flat maps.
#include <numbers>

#include "beeway/polygon_map.h"
#include "beeway/surface_files.h"
#include "oracle/terrain.h"
#include "support/support.h"

namespace beeway {
namespace {

using oracle::FacePoint;
using test::error_of;
using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::vector<Point3>> floor_at(double z, Point low, Point high) {
  return {{{low.x, low.y, z}, {high.x, low.y, z}, {high.x, high.y, z}, {low.x, high.y, z}}};
}

SurfaceShapes block(double x, double y, double z) {
  return {
      .vertices =
          {{0, 0, 0}, {x, 0, 0}, {x, y, 0}, {0, y, 0}, {0, 0, z}, {x, 0, z}, {x, y, z}, {0, y, z}},
      .faces = {
          {3, 2, 1, 0}, {4, 5, 6, 7}, {0, 1, 5, 4}, {1, 2, 6, 5}, {2, 3, 7, 6}, {3, 0, 4, 7}}};
}

// The path joins the ends, stays on the surface between links, and is as long as it costs.
void expect_sound_path(const Surface& map, const SurfaceRoute& route, Point3 from, Point3 to) {
  ASSERT_TRUE(route);
  const double slack = 1e-9 * (1 + route.cost) + 1e-14 * magnitude(from);
  EXPECT_LE(distance(route.path.front(), from), slack);
  EXPECT_LE(distance(route.path.back(), to), slack);
  double length = 0;
  for (std::size_t i = 0; i + 1 < route.path.size(); ++i) {
    if (std::ranges::count(route.link_steps, i) > 0) continue;
    length += distance(route.path[i], route.path[i + 1]);
    for (const double share : {0.1, 0.5, 0.9}) {
      const Point3 point = between(route.path[i], route.path[i + 1], share);
      ASSERT_LE(distance(point, map.nearest_point(point)), slack);
    }
  }
  for (const std::size_t step : route.link_steps) {
    double cheapest = infinity;
    for (const Link& link : map.links()) {
      const auto joins = [&](Point3 a, Point3 b) {
        return distance(a, route.path[step]) + distance(b, route.path[step + 1]) <= slack;
      };
      if (joins(link.from, link.to) || (!link.one_way && joins(link.to, link.from)))
        cheapest = std::min(cheapest, *link.cost);
    }
    length += cheapest;
  }
  EXPECT_NEAR(length, route.cost, slack);
}

// Every method must give the expected length.
class AllMethods {
 public:
  explicit AllMethods(const SurfaceShapes& shapes, SurfaceOptions options = {})
      : map{shapes, (options.route_table = RouteTableUse::always, options)}, router{map} {}

  SurfaceRoute expect(Point3 from, Point3 to, double length, double within = 1e-9) {
    SurfaceRoute route;
    for (const Algorithm algorithm :
         {Algorithm::dijkstra, Algorithm::astar, Algorithm::automatic}) {
      SCOPED_TRACE(to_string(algorithm));
      route = router.route(from, to, {.algorithm = algorithm});
      if (length == infinity) {
        EXPECT_EQ(route.status, Status::unreachable);
        continue;
      }
      EXPECT_NEAR(route.cost, length,
                  within * std::max(length, 1e-3 * distance(map.vertices()[0], map.vertices()[1])));
      expect_sound_path(map, route, from, to);
    }
    return route;
  }

  Surface map;
  Router<Surface> router;
};

TEST(Geodesic, OppositeCornersOfACubeAreRootFiveApart) {
  for (const double side : {1e-9, 1.0, 1e9}) {
    AllMethods cube{block(side, side, side)};
    EXPECT_EQ(cube.expect({0, 0, 0}, {side, side, side}, std::sqrt(5) * side).path.size(), 3);
    cube.expect({0, 0, 0}, {side, 0, 0}, side);
    EXPECT_EQ(cube.expect({0, 0, 0}, {0, 0, 0}, 0).path.size(), 1);
  }
}

// Dudeney's spider and fly: 40 over five sides, where the plain way over three is 42.
TEST(Geodesic, TheSpiderWalksOverFiveSidesOfTheBox) {
  AllMethods room{block(30, 12, 12)};
  EXPECT_EQ(room.expect({0, 6, 11}, {30, 6, 1}, 40).path.size(), 6);
}

TEST(Geodesic, AFoldedStripIsAsLongAsItIsFlat) {
  std::mt19937 random{1};
  SurfaceShapes strip;
  Point profile;
  for (std::uint32_t fold = 0; fold <= 20; ++fold) {
    strip.vertices.insert(strip.vertices.end(),
                          {{profile.x, 0, profile.y}, {profile.x, 3, profile.y}});
    if (fold > 0) strip.faces.push_back({2 * fold - 2, 2 * fold - 1, 2 * fold + 1, 2 * fold});
    profile = profile + rotated({1, 0}, std::uniform_real_distribution{-1.5, 1.5}(random));
  }
  const auto route =
      AllMethods{strip}.expect(strip.vertices.front(), strip.vertices.back(), std::hypot(20, 3));
  EXPECT_EQ(route.path.size(), 21);
}

TEST(Geodesic, CrossesTheSeamOfAMoebiusStrip) {
  // Five triangles of the smallest such band: each two that follow one another unfold flat.
  const SurfaceShapes band{.vertices = {{0, 0, 0}, {4, 0, 0}, {0, 4, 0}, {0, 0, 4}, {1.5, 1, 1.25}},
                           .faces = {{0, 1, 2}, {1, 2, 3}, {2, 3, 4}, {3, 4, 0}, {4, 0, 1}}};
  AllMethods methods{band};
  for (std::size_t i = 0; i < 5; ++i) {
    const auto at = [&](std::size_t k) { return band.vertices[(i + k) % 5]; };
    const Point3 middle = between(at(1), at(2), 0.5);
    const auto inward = [&](Point3 apex) {
      const Point3 away = cross(cross(at(2) - at(1), apex - at(1)), at(2) - at(1));
      return middle + away * (0.05 / norm(away));
    };
    methods.expect(inward(at(0)), inward(at(3)), 0.1);
  }
}

void expect_like_cgal([[maybe_unused]] AllMethods& methods,
                      [[maybe_unused]] std::span<const Point3> vertices,
                      [[maybe_unused]] std::span<const Triangle> triangles,
                      [[maybe_unused]] std::mt19937& random) {
#ifdef BEEWAY_HAS_CGAL
  const FacePoint start = oracle::random_face_point(triangles.size(), random);
  const Point3 from = oracle::position(vertices, triangles, start);
  std::vector<FacePoint> goals;
  std::vector<Point3> places;
  for (int i = 0; i < 48; ++i) {
    goals.push_back(oracle::random_face_point(triangles.size(), random));
    if (i % 8 == 0) goals.back().weights = {0, 1, 0};
    places.push_back(oracle::position(vertices, triangles, goals.back()));
  }
  const std::vector<double> lengths =
      oracle::cgal_distances(vertices, triangles, start, goals).to_goals;
  const std::vector<double> row = methods.router.matrix({&from, 1}, places);
  for (std::size_t i = 0; i < goals.size(); ++i) {
    methods.expect(from, places[i], lengths[i]);
    if (i % 4 == 0) methods.expect(places[i], from, lengths[i]);
    if (row[i] != lengths[i]) {
      EXPECT_NEAR(row[i], lengths[i], 1e-9 * lengths[i]);
    }
  }
  const double least = *std::ranges::min_element(lengths);
  if (least != infinity) {
    EXPECT_NEAR(methods.router.nearest(from, places).cost, least, 1e-9 * least);
  }
#else
  GTEST_SKIP() << "this build has no CGAL";
#endif
}

TEST(Geodesic, MatchesCgalOnRandomTerrains) {
  const std::array<oracle::TerrainStyle, 5> styles{
      {{}, {0.8, 0, 0.2}, {0, 1.5, 0.2}, {0.1, 1e-5, 0.1}, {0.4, 0.3, 0}}};
  for (unsigned seed = 0; seed < 20; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random{seed};
    const SurfaceShapes hills =
        oracle::terrain(4 + seed / 2, random, styles.at(seed % styles.size()));
    AllMethods methods{hills};
    expect_like_cgal(methods, hills.vertices, oracle::triangles_of(hills), random);
  }
}

TEST(Geodesic, MatchesCgalOnClosedSurfaces) {
  constexpr std::uint32_t around = 12;
  for (unsigned seed = 0; seed < 4; ++seed) {
    std::mt19937 random{seed};
    SurfaceShapes torus;
    for (std::uint32_t i = 0; i < around * around; ++i) {
      const auto at = [](std::uint32_t u, std::uint32_t v) {
        return u % around * around + v % around;
      };
      const std::uint32_t u = i / around;
      const std::uint32_t v = i % around;
      const double thickness = 1 + std::uniform_real_distribution{0.0, 0.01 + 0.1 * seed}(random);
      const Point section = rotated({thickness, 0}, 2 * std::numbers::pi * v / around);
      const Point plan = rotated({3 + section.x, 0}, 2 * std::numbers::pi * u / around);
      torus.vertices.push_back({plan.x, plan.y, section.y});
      torus.faces.push_back({at(u, v), at(u + 1, v), at(u + 1, v + 1)});
      torus.faces.push_back({at(u, v), at(u + 1, v + 1), at(u, v + 1)});
    }
    AllMethods methods{torus};
    expect_like_cgal(methods, torus.vertices, oracle::triangles_of(torus), random);
  }
}

TEST(SurfaceData, TheReadyMeshMatchesCgal) {
  BEEWAY_NEEDS_DATA();
  const Surface map = load_surface(test::data_file("levels/level.nav.obj"));
  const std::vector<Triangle> triangles = map.triangles();
  SurfaceShapes shapes{{map.vertices().begin(), map.vertices().end()}};
  for (const auto& [a, b, c] : triangles) shapes.faces.push_back({a, b, c});
  AllMethods methods{shapes};
  std::mt19937 random{5};
  for (int start = 0; start < 20; ++start)
    expect_like_cgal(methods, map.vertices(), triangles, random);
}

// A grid of whole cells has rows of corners on one line, and pinches where cells touch.
TEST(Geodesic, AFlatMeshTurnedInSpaceGivesItsFlatAnswers) {
  for (unsigned seed = 0; seed < 24; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random{seed};
    const auto turned = [&](Point point) {
      if (seed % 4 == 0) return Point3{point.x, point.y, 2};
      const Point spun = rotated(point, seed);
      const Point tilted = rotated({spun.y, 0}, 0.7 * seed);
      return Point3{spun.x, tilted.x, tilted.y} + Point3{5, -3, 1} * (seed % 4 == 1 ? 1e3 : 1);
    };
    Shapes flat;
    SurfaceShapes spatial;
    std::vector<Point> places;
    for (int cell = 0; cell < 121; ++cell) {
      if (random() % 100 < 10 + seed) continue;
      const Point low{1.0 * (cell % 11), std::floor(cell / 11.0)};
      flat.walkable.push_back(box(low, low + Point{1, 1}));
      auto& ring = spatial.polygons.emplace_back(1)[0];
      for (const Point corner : flat.walkable.back().shell) ring.push_back(turned(corner));
      if (random() % 2 == 0) std::ranges::reverse(ring);
      places.insert(places.end(),
                    {low, low + Point{0.5, 0}, low + Point{0.5, 0.5}, low + Point{0.3, 0.9}});
    }
    const PolygonMap flat_map{flat};
    Router flat_router{flat_map};
    AllMethods methods{spatial};
    for (int query = 0; query < 60; ++query) {
      const Point from = places[random() % places.size()];
      const Point to = places[random() % places.size()];
      const PolygonRoute expected = flat_router.route(from, to);
      const SurfaceRoute route = methods.expect(turned(from), turned(to), expected.cost);
      if (expected.path.size() == 2) {
        EXPECT_EQ(route.path.size(), 2);
      }
    }
  }
}

TEST(SurfacePlaces, FloorsAboveOneAnotherStayApart) {
  const Surface map{{.polygons = {floor_at(0, {0, 0}, {4, 4}), floor_at(3, {0, 0}, {4, 4})}}};
  Router router{map};
  EXPECT_EQ(map.count_parts(), 2);
  EXPECT_EQ(router.route({1, 1, 0}, {1, 1, 3}).status, Status::unreachable);
  EXPECT_EQ(router.route({1, 1, 0}, {1, 1, 3}, {.snap = 9}).status, Status::unreachable);
  EXPECT_EQ(router.route({1, 1, 0}, {1, 1, 1}).status, Status::goal_blocked);
  const SurfaceRoute upstairs = router.route({1, 1, 3.25}, {3, 1, 3.5}, {.snap = 0.5});
  EXPECT_THAT(upstairs.path, ElementsAre(Point3{1, 1, 3}, Point3{3, 1, 3}));
  EXPECT_EQ(upstairs.start_moved, 0.25);
  EXPECT_EQ(upstairs.goal_moved, 0.5);
  // The upper floor is nearer, but only the lower one leads to the start.
  EXPECT_EQ(router.route({1, 1, 0}, {3, 1, 1.75}, {.snap = 2}).goal_moved, 1.75);
}

TEST(SurfacePlaces, AnEndOffTheSurfaceMovesOnlyIfAllowed) {
  const Surface map{{.polygons = {floor_at(0, {0, 0}, {4, 4})}}};
  Router router{map};
  EXPECT_EQ(router.route({-0.01, 1, 0}, {3, 1, 0}).status, Status::start_blocked);
  EXPECT_DOUBLE_EQ(router.cost({-0.01, 1, 0}, {3, 1, 0}, {.snap = 0.1}), 3);
  EXPECT_DOUBLE_EQ(router.cost({1, 1, 4e-6}, {3, 1, 0}), 2);
  EXPECT_EQ(router.route({1, 1, 1e-5}, {3, 1, 0}).status, Status::start_blocked);
  EXPECT_EQ(router.route({0, 0, 0}, {3, 4, 0}, {.budget = 5}).status, Status::ok);
  EXPECT_EQ(
      router.route({0, 0, 0}, {3, 4, 0}, {.algorithm = Algorithm::astar, .budget = 4.9}).status,
      Status::budget_exceeded);
  EXPECT_THAT(error_of([&] { std::ignore = router.route({0, 0, NAN}, {}); }),
              HasSubstr("out of range"));
}

TEST(SurfaceMending, JoinsTJunctionsAndRoundedCorners) {
  AllMethods methods{{.polygons = {floor_at(0, {0, 0}, {4, 6}),
                                   {{{4, 2, 0}, {8, 2, 3}, {8, 4, 3}, {4, 4, 0}}},
                                   floor_at(3, {8 + 1e-9, 2}, {10, 4})}}};
  EXPECT_EQ(methods.map.report().t_junctions, 2);
  EXPECT_EQ(methods.map.report().unjoined, 0);
  methods.expect({1, 3, 0}, {9, 3, 3}, 3 + 5 + 1);
  methods.expect({4, 0, 0}, {8, 2, 3}, 2 + 5);
}

TEST(SurfaceMending, ARampMayLeaveFromAnEdgeBetweenTwoFloorFaces) {
  AllMethods methods{{.polygons = {floor_at(0, {0, 0}, {4, 6}),
                                   floor_at(0, {4, 0}, {9, 6}),
                                   {{{4, 2, 0}, {8, 2, 3}, {8, 4, 3}, {4, 4, 0}}}}}};
  methods.expect({1, 3, 0}, {8, 3, 3}, 3 + 5);
  methods.expect({1, 3, 0}, {8, 3, 0}, 7);
  methods.expect({8, 3, 0}, {8, 3, 3}, 4 + 5);
  methods.expect({8, 3, 3}, {4, 6, 0}, std::hypot(5, 1) + 2);
}

TEST(SurfaceMending, ReportsWhatItCannotJoin) {
  const SurfaceShapes shapes{.polygons = {floor_at(0, {0, 0}, {10, 10}),
                                          floor_at(0, {10.001, 0}, {12, 10}),
                                          {{{4, 1, 0}, {8, 1, 3}, {8, 2, 3}, {4, 2, 0}}}}};
  const Surface map{shapes};
  EXPECT_EQ(map.count_parts(), 3);
  EXPECT_EQ(map.report().unjoined, 6);
  EXPECT_THAT(map.report().unjoined_places, testing::Contains(Point3{4, 1, 0}));
  EXPECT_EQ((Surface{shapes, {.weld = 0.01}}.count_parts()), 2);
}

TEST(SurfaceMending, DropsEmptyAndRepeatedFacesAndFillsConcaveOnes) {
  AllMethods methods{
      {.vertices = {{4, 0, 4}, {4, 1, 4}, {1, 1, 1}, {1, 4, 1}, {0, 4, 0}, {0, 0, 0}, {2, 0, 2}},
       .faces = {{0, 1, 2, 3, 4, 5}, {0, 6, 5}, {1, 1, 2}, {1, 2, 3, 4, 5, 0}}}};
  EXPECT_EQ(methods.map.report().empty_faces, 2);
  EXPECT_GT(methods.map.report().repeated_faces, 0);
  methods.expect({4, 1, 4}, {1, 4, 1}, 3 * std::numbers::sqrt2 + 3);
  EXPECT_THAT(error_of([] { Surface{{.vertices = {{}}, .faces = {{0, 0, 7}}}}; }),
              HasSubstr("face 0: there is no vertex 7"));
  EXPECT_THAT(error_of([] { Surface{SurfaceShapes{}}; }), HasSubstr("no face"));
}

TEST(SurfaceSlope, LeavesOutSteepFacesAboutTheChosenAxis) {
  const Surface all{block(1, 1, 1)};
  EXPECT_EQ(all.count_steep_faces(), 8);
  EXPECT_TRUE(all.crosses_steep_face(std::vector<Point3>{{0, 0.5, 0}, {0, 0.5, 1}}));
  EXPECT_FALSE(all.crosses_steep_face(std::vector<Point3>{{0, 0, 1}, {0, 1, 1}, {1, 0, 1}}));
  AllMethods sideways{block(1, 1, 1), {.up = Axis::y, .max_slope = 60}};
  sideways.expect({0, 0, 0}, {1, 0, 1}, std::numbers::sqrt2);
  sideways.expect({0, 0, 0}, {0, 1, 0}, infinity);
}

TEST(SurfaceLinks, RunOneWayOrBoth) {
  AllMethods methods{{.polygons = {floor_at(0, {0, 0}, {8, 4}), floor_at(3, {0, 0}, {8, 4}),
                                   floor_at(6, {0, 0}, {8, 4})},
                      .links = {{{1, 1, 0}, {1, 1, 3}},
                                {{7, 1, 3}, {7, 1, 0}, 0.5, true},
                                {{4, 1, 6}, {4, 1, 3}, 0, true}}}};
  EXPECT_THAT(methods.expect({6, 1, 0}, {6, 1, 3}, 5 + 3 + 5).link_steps, ElementsAre(1));
  methods.expect({6, 1, 3}, {6, 1, 0}, 1 + 0.5 + 1);
  methods.expect({4, 1, 6}, {1, 1, 0}, 0 + 3 + 3);
  methods.expect({1, 1, 0}, {4, 1, 6}, infinity);
  EXPECT_THAT(error_of([] {
                Surface{{.polygons = {floor_at(0, {0, 0}, {1, 1})}, .links = {{{}, {1, 1, 2}}}}};
              }),
              HasSubstr("link 1: its end 1,1,2 is 2 from the surface"));
}

// Lengths without links, and Floyd's algorithm over the links' ends, are the slow way.
TEST(SurfaceLinks, ShortcutsDoNotMisleadTheSearch) {
  for (unsigned seed = 0; seed < 8; ++seed) {
    std::mt19937 random{seed};
    SurfaceShapes hills = oracle::terrain(8, random);
    std::vector<Point3> places(14);
    for (Point3& place : places) {
      place = oracle::position(hills.vertices, oracle::triangles_of(hills),
                               oracle::random_face_point(hills.faces.size(), random));
    }
    const Surface plain{hills};
    std::vector<double> costs = Router{plain}.matrix(places, places);
    const auto cost = [&](std::size_t from, std::size_t to) -> double& {
      return costs[from * places.size() + to];
    };
    for (std::size_t i = 0; i < 8; i += 2) {
      const Link& link = hills.links.emplace_back(
          Link{places[i], places[i + 1], 0.5 * (random() % 5), i % 4 == 0});
      cost(i, i + 1) = std::min(cost(i, i + 1), *link.cost);
      if (!link.one_way) cost(i + 1, i) = cost(i, i + 1);
    }
    for (std::size_t via = 0; via < 8; ++via) {
      for (std::size_t i = 0; i < costs.size(); ++i)
        costs[i] = std::min(costs[i], cost(i / 14, via) + cost(via, i % 14));
    }
    AllMethods methods{hills};
    for (std::size_t i = 0; i < costs.size(); i += 3)
      methods.expect(places[i / 14], places[i % 14], costs[i]);
    // Goals at the links' ends lie deep among the others, where the bound is far below zero.
    Router router{Surface{hills, {.route_table = RouteTableUse::never}}};
    for (std::size_t i = 0; i < 4 * places.size(); ++i) {
      const std::size_t goal = i % 4 * 2 + 1;
      std::vector<Point3> goals(9, places[goal]);
      goals[1] = places[goal - 1];
      goals[2] = places[i / 4];
      EXPECT_NEAR(router.matrix({&places[i / 4], 1}, goals)[0], cost(i / 4, goal), 1e-9);
    }
  }
}

TEST(SurfaceReach, ListsEachVertexWithinTheBudget) {
  const Surface cube{block(1, 1, 1)};
  const Point3 start{0, 0, 0};
  std::vector<double> costs;
  for (const auto& row : Router{cube}.reach({&start, 1}, {.budget = 2})) {
    EXPECT_EQ(row.previous, start);
    costs.push_back(row.cost * row.cost);
  }
  EXPECT_THAT(costs, testing::Pointwise(testing::DoubleNear(1e-12), {0, 1, 1, 2, 1, 2, 2}));
}

}  // namespace
}  // namespace beeway
