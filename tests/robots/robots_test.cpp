// Robot maps, against distances measured to every wall cell.
#include <cmath>
#include <numbers>
#include <random>

#include "beeway/robot_map.h"
#include "convert/grid_clearance.h"
#include "support/solvers/robot_rooms.h"
#include "support/support.h"

namespace beeway::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

TEST(Robots, ClearanceIsMeasuredToTheEdgesOfWalls) {
  std::mt19937 random{1};
  for (int trial = 0; trial < 20; ++trial) {
    const OccupancyMap map = cluttered_room(random);
    std::vector<std::uint8_t> walkable;
    walkable.reserve(map.cells.size());
    for (const std::int8_t value : map.cells) walkable.push_back(value == 0 ? 1 : 0);
    const std::vector<double> clearances = cell_clearances(map.width, map.height, walkable);
    for (int i = 0; i < map.width * map.height; ++i) {
      const int row = i / map.width;
      ASSERT_NEAR(clearances[i], measured_clearance(map, i % map.width + 0.5, row + 0.5), 1e-12);
    }
  }
}

TEST(Robots, RoutesKeepTheRadiusAndReportTheirClearance) {
  std::mt19937 random{2};
  int found = 0;
  for (int trial = 0; trial < 40; ++trial) {
    const OccupancyMap map = cluttered_room(random);
    const double radius = 0.01 * static_cast<double>(random() % 12);
    const RobotMap cells{map, {.radius = radius}};
    Router by_cells{trial % 8 == 0 ? cells.indexed() : cells};
    Router any_angle{RobotMap{map, {.radius = radius, .any_angle = true}}};
    const auto any_centre = [&] {
      const Point arm =
          turned_by({0.025 + 0.05 * double(random() % 30), 0.025 + 0.05 * double(random() % 24)},
                    map.origin.heading);
      return Point{map.origin.position.x + arm.x, map.origin.position.y + arm.y};
    };
    for (int query = 0; query < 4; ++query) {
      const RobotRoute stepped = by_cells.route(any_centre(), any_centre(), {.snap = 0.2});
      if (!stepped) continue;
      ++found;
      EXPECT_LE(std::max(stepped.start_moved, stepped.goal_moved), 0.2 + 1e-9);
      const RobotRoute taut =
          any_angle.route(stepped.path.front(), stepped.path.back(), {.snap = 0.001});
      EXPECT_LE(taut.cost, 1.001 * stepped.cost + 0.002) << trial;
      for (const RobotRoute& route : {stepped, taut}) {
        EXPECT_GE(sampled_clearance(map, route.path), radius - 1e-9);
        EXPECT_NEAR(route.clearance, sampled_clearance(map, route.path) - 0.00125, 0.00126);
        EXPECT_NEAR(route.length, route.cost, 1e-9);
      }
    }
  }
  EXPECT_GT(found, 100);
}

TEST(Robots, AnEndTooNearAWallMovesOnlyIfAsked) {
  Router router{RobotMap{empty_room(100, 100, 0.1), {.radius = 0.5, .any_angle = true}}};
  EXPECT_EQ(router.route({0.3, 5}, {5, 5}).status, Status::start_blocked);
  const RobotRoute route = router.route({0.3, 5}, {5, 5}, {.snap = 1});
  EXPECT_NEAR(route.cost, 4.5, 1e-6);
  EXPECT_NEAR(route.start_moved, 0.2, 1e-6);
  EXPECT_EQ(router.method(), "corner graph");
  EXPECT_EQ(RobotMap(empty_room(9, 9, 0.1), {.radius = 0.5}).count_parts(), 0);

  OccupancyMap row = empty_room(3, 1, 1, {{-0.5, -0.5}});
  row.cells[2] = OccupancyMap::occupied;
  Router on_cells{RobotMap{row}};
  EXPECT_EQ(on_cells.route({0, 0}, {2, 0}).status, Status::goal_blocked);
  EXPECT_EQ(on_cells.route({0, 0}, {1.75, 0}, {.snap = 1}).goal_moved, 0.75);
  EXPECT_THAT(on_cells.matrix(std::vector<Point>{{0, 0}},
                              std::vector<Point>{{1, 0}, {2, 0}, {9, 0}}, {.snap = 1}),
              ElementsAre(1, 1, infinity));
  EXPECT_THAT(on_cells.route({1, 0}, {1, 0}).path, ElementsAre(Point{1, 0}));
  EXPECT_EQ(on_cells.reach(std::vector<Point>{{0, 0}}).size(), 2);
}

TEST(Robots, SnappingPassesOverASealedPocket) {
  OccupancyMap row = empty_room(7, 1, 1);
  row.cells = {0, 0, 0, 100, 100, 0, 100};
  const RobotRoute route = Router{RobotMap{row}}.route({4.5, 0.5}, {0.5, 0.5}, {.snap = 3});
  EXPECT_EQ(route.start_moved, 2);
  EXPECT_EQ(route.cost, 2);
}

TEST(Robots, WaypointsFaceAlongTheRoute) {
  OccupancyMap corner = empty_room(3, 3, 1);
  corner.cells = {0, 0, 0, 100, 100, 0, 100, 100, 0};
  Router router{RobotMap{corner}};
  const auto poses = [&](double spacing) {
    std::vector<std::array<double, 3>> all;
    for (const auto& [position, heading] :
         router.route({0.5, 0.5}, {2.5, 2.5}, {.spacing = spacing}).waypoints) {
      all.push_back({position.x, position.y, heading / std::numbers::pi});
    }
    return all;
  };
  using Row = std::array<double, 3>;
  EXPECT_THAT(poses(0), ElementsAre(Row{0.5, 0.5, 0}, Row{2.5, 0.5, 0.5}, Row{2.5, 2.5, 0.5}));
  EXPECT_EQ(poses(2), poses(0));
  EXPECT_THAT(poses(1.5), ElementsAre(Row{0.5, 0.5, 0}, Row{2, 0.5, 0}, Row{2.5, 1.5, 0.5},
                                      Row{2.5, 2.5, 0.5}));
  EXPECT_THAT(error_of([&] { poses(1e-9); }), HasSubstr("million"));
}

TEST(Robots, UnknownSpaceMasksAndWallCostsChangeTheRoute) {
  OccupancyMap hall = empty_room(9, 5, 1);
  hall.cells[4] = OccupancyMap::unknown;
  const auto route = [&](RobotOptions options) {
    options.moves = Moves::four;
    return Router{RobotMap{hall, options}}.route({0.5, 0.5}, {8.5, 0.5});
  };
  EXPECT_EQ(route({}).cost, 10);
  EXPECT_EQ(route({.allow_unknown = true}).cost, 8);
  const OccupancyMap mask{1, 2, 2, {{4, 0}}, {100, OccupancyMap::unknown}};
  EXPECT_EQ(route({.allow_unknown = true, .keep_out = mask}).cost, 12);
  // Cells by the border cost 1 + 8 / 2, so the route keeps to the second row.
  const RobotRoute wary = route({.allow_unknown = true, .wall_cost = 8, .wall_distance = 1});
  EXPECT_EQ(wary.length, 10);
  EXPECT_EQ(wary.cost, 5 + 3 + 6 + 3 + 5);
  EXPECT_THAT(error_of([&] { route({.any_angle = true, .wall_cost = 1}); }),
              HasSubstr("4 or 8 moves"));
  EXPECT_THAT(error_of([&] { route({.keep_out = empty_room(1, 1, 1, {{50, 50}})}); }),
              HasSubstr("outside the map"));
}

std::filesystem::path ros_file(const std::string& fields) {
  write_scratch("m.pgm", "P2 5 2 255\n0 89 100 205 206\n255 255 255 255 50\n");
  return write_scratch("m.yaml", fields +
                                     "\nimage: m.pgm\nresolution: 0.5\norigin: [1, 2, 0]\nnegate: "
                                     "0\noccupied_thresh: 0.65\nfree_thresh: 0.196\n");
}

TEST(RosFiles, LevelsAreClassedAsNav2Does) {
  const auto cells = [](const char* fields) { return load_occupancy_map(ros_file(fields)).cells; };
  EXPECT_THAT(cells(""), ElementsAre(0, 0, 0, 0, 100, 100, 100, -1, -1, 0));
  EXPECT_THAT(cells("negate: true"), ElementsAre(100, 100, 100, 100, -1, 0, -1, -1, 100, 100));
  EXPECT_THAT(cells("mode: Scale"), ElementsAre(0, 0, 0, 0, 100, 100, 100, 91, 0, 0));
  EXPECT_THAT(cells("mode: raw\nnegate: 1"), ElementsAre(-1, -1, -1, -1, 50, 0, 89, 100, -1, -1));
}

TEST(RosFiles, TheYawTurnsTheMapAboutItsOrigin) {
  Router router{RobotMap{load_occupancy_map(ros_file("origin: [1, 2, 1.5707963267948966]"))}};
  EXPECT_EQ(router.cost({0.75, 2.25}, {0.75, 3.75}), 1.5);
  EXPECT_EQ(router.route({1.25, 2.25}, {0.75, 3.75}).status, Status::start_blocked);
}

TEST(RosFiles, AFaultIsNamedWithItsLine) {
  for (const auto& [fields, cause] : std::map<std::string, std::string>{
           {"resolution: fine", "m.yaml: line 1: resolution must be"},
           {"resolution: 0", "positive"},
           {"origin: [0, 0]", "[x, y, yaw]"},
           {"mode: binary", "trinary, scale or raw"},
           {"image: lost.pgm", "lost.pgm: there is no such file"},
           {"free_thresh: 0.9", "below"},
           {"negate:", "needs \"negate\""},
           {"a: [", "not valid YAML"}}) {
    const auto file = ros_file(fields);
    EXPECT_THAT(error_of([&] { std::ignore = load_occupancy_map(file); }), HasSubstr(cause));
  }
}

TEST(RobotCommand, AnIndexedMapGivesTheSameCostAndClearance) {
  for (const std::string moves : {"8", "any", "8 --wall-cost 2"}) {
    const std::string map = "examples/maps/workshop.yaml --radius 0.22 --moves " + moves;
    ASSERT_EQ(shell("beeway index " + map + " -o w.bwy").status, 0);
    const auto row = [](const std::string& file) {
      return csv_rows(
                 shell("beeway route " + file + " --from 0,0 --to 6,3 --format csv --draw w.png")
                     .out)
          .at(0);
    };
    EXPECT_NEAR(std::stod(row("w.bwy").at(5)), std::stod(row(map).at(5)), 1e-9);
    EXPECT_GE(std::stod(row("w.bwy").at(8)), 0.22 - 1e-9);
    EXPECT_THAT(shell("beeway info w.bwy").out, HasSubstr("resolution: 0.05"));
  }
}

TEST(RobotCommand, ATourIsDescribedAsAWhole) {
  const auto row = csv_rows(shell("beeway route examples/maps/workshop.yaml --moves any --from 0,0 "
                                  "--via 1,0 --to 0.5,0 --format csv")
                                .out)
                       .at(0);
  EXPECT_NEAR(std::stod(row.at(7)), 1.5, 1e-9);
  EXPECT_NEAR(std::stod(row.at(8)), 0.7, 1e-9);
}

TEST(RobotData, EveryAnswerIsRight) {
  BEEWAY_NEEDS_DATA();
  for (const std::string name : {"ros/depot", "ros/tb3_sandbox"}) {
    Router router{RobotMap{load_occupancy_map(data_file(name + ".yaml"))}};
    const auto rows = csv_rows(contents(data_file(name + ".queries.csv")));
    ASSERT_FALSE(rows.empty());
    for (const auto& row : rows) {
      const double cost = router.cost({std::stod(row[0]), std::stod(row[1])},
                                      {std::stod(row[2]), std::stod(row[3])});
      EXPECT_TRUE(cost == std::stod(row[4]) || std::abs(cost - std::stod(row[4])) < 1e-6) << cost;
    }
  }
}

}  // namespace
}  // namespace beeway::test
