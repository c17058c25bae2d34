// Small maps on which pathfinders commonly go wrong, from a file to what the command prints.
#include <fmt/format.h>

#include <cmath>
#include <numbers>

#include "beeway/hex.h"
#include "support/support.h"

namespace beeway::test {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

std::string route_on(const std::string& file, const std::string& content,
                     const std::string& words) {
  write_scratch(file, content);
  const Outcome outcome = shell(fmt::format("beeway route {} {} --format json", file, words));
  return outcome.out + outcome.err;
}

// The JSON of a route, whose cost is right to nine digits.
MATCHER_P(Costs, right, "") {
  const std::size_t at = arg.find(R"("cost": )");
  return at != std::string::npos && std::abs(std::atof(&arg[at + 8]) - right) <= 1e-9 * right &&
         arg.find(R"("status": "ok")") != std::string::npos;
}

auto says(const std::string& status) { return HasSubstr(R"("status": ")" + status + '"'); }
auto passes(const std::string& places) { return HasSubstr(R"("path": [)" + places + ']'); }

std::vector<std::string> costs_of_batch(const std::string& words, const std::string& rows) {
  write_scratch("trips.csv", "from_x,from_y,to_x,to_y\n" + rows);
  std::vector<std::string> costs;
  for (const auto& row :
       csv_rows(shell("beeway route --queries trips.csv --threads 1 " + words).out))
    costs.push_back(row.at(5));
  return costs;
}

TEST(SmallHexagons, ARangeGoesRoundDearGround) {
  write_scratch("dear.csv", "1,9,1\n1,1,1\n");
  std::vector<std::string> reached;
  for (const auto& row : csv_rows(
           shell("beeway reach dear.csv --as costs --hex odd-r --from 0,0 --budget 3 --format csv")
               .out))
    reached.push_back(row.at(0) + ',' + row.at(1) + '=' + row.at(2));
  EXPECT_THAT(reached, testing::UnorderedElementsAre("0,0=0", "0,1=1", "1,1=2", "2,0=3", "2,1=3"));
}

TEST(SmallHexagons, PlacesAreColumnsAndRows) {
  const std::string open = "......\n......\n......\n......\n......\n......\n";
  EXPECT_THAT(route_on("open.txt", open, "--hex odd-r --from 0,0 --to 2,2"), Costs(3));
  const Cell axial = to_offset({2, 2}, OffsetLayout::odd_r);
  EXPECT_THAT(route_on("open.txt", open,
                       fmt::format("--hex odd-r --from 0,0 --to {},{}", axial.x, axial.y)),
              Costs(4));
  EXPECT_THAT(route_on("row.txt", ".#.\n", "--hex odd-r --from 0,0 --to 2,0"), says("unreachable"));
}

std::string tiled_hexagons(const std::string& stagger, bool infinite, const std::string& data) {
  return fmt::format(
      R"(<map orientation="hexagonal" staggeraxis="y" staggerindex="{}" infinite="{:d}" width="2"
      height="2" tilewidth="14" tileheight="16" hexsidelength="8"><tileset firstgid="1" name="t"/>
      <layer name="ground" width="2" height="2"><data encoding="csv">{}</data></layer></map>)",
      stagger, infinite, data);
}

TEST(SmallHexagons, TiledSaysWhichRowsAreShifted) {
  const std::string ends = "--from 0,0 --to 1,1";
  EXPECT_THAT(route_on("two.tmx", tiled_hexagons("even", false, "1,0,0,1"), ends), Costs(1));
  EXPECT_THAT(route_on("two.tmx", tiled_hexagons("odd", false, "1,0,0,1"), ends),
              says("unreachable"));
  const std::string chunks = R"(<chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>
                                <chunk x="0" y="0" width="2" height="2">1,0,0,0</chunk>)";
  EXPECT_THAT(route_on("wide.tmx", tiled_hexagons("odd", true, chunks), "--from -1,-1 --to 0,0"),
              AllOf(Costs(1), passes("[-1, -1], [0, 0]")));
}

TEST(SmallGrids, OneQueryLeavesNothingForTheNext) {
  write_scratch("nine.txt", "...\n...\n...\n");
  EXPECT_THAT(costs_of_batch("nine.txt --moves 4", "0,0,2,2\n0,0,1,0\n0,0,2,2\n"),
              ElementsAre("4", "1", "4"));
  write_scratch("four.txt", "....\n");
  std::string rows;
  std::vector<std::string> right;
  for (int pair = 0; pair < 16; ++pair) {
    rows += fmt::format("{},0,{},0\n", pair / 4, pair % 4);
    right.push_back(std::to_string(std::abs(pair / 4 - pair % 4)));
  }
  EXPECT_EQ(costs_of_batch("four.txt", rows), right);
}

TEST(SmallGrids, XComesBeforeY) {
  const std::string wide = ".#..\n....\n";
  EXPECT_THAT(route_on("wide.txt", wide, "--moves 4 --from 0,0 --to 3,0"), Costs(5));
  EXPECT_THAT(route_on("wide.txt", wide, "--moves 4 --from 0,0 --to 0,3"), says("goal_blocked"));
}

TEST(SmallGrids, AStraightRouteDoesNotZigzag) {
  EXPECT_THAT(route_on("open.txt", ".....\n.....\n.....\n", "--from 0,1 --to 4,1"),
              AllOf(Costs(4), passes("[0, 1], [1, 1], [2, 1], [3, 1], [4, 1]")));
}

TEST(SmallGrids, APartialRouteIsMarked) {
  EXPECT_THAT(route_on("post.txt", ".....\n.....\n..#..\n.....\n.....\n",
                       "--moves 4 --from 2,4 --to 2,2 --partial"),
              AllOf(says("partial"), HasSubstr(R"("cost": 1.0,)"), passes("[2, 4], [2, 3]")));
}

std::string robot_room(const std::string& image, const std::string& origin) {
  write_scratch("room.pgm", image);
  return "image: room.pgm\nresolution: 1\nnegate: 0\noccupied_thresh: 0.6\nfree_thresh: 0.2\n"
         "origin: " +
         origin;
}

TEST(SmallRobotMaps, AnEndMovesOnlyWhenAsked) {
  const std::string hall = robot_room("P5 10 10 255\n" + std::string(100, '\xff'), "[0, 0, 0]");
  for (const auto& [file, content] :
       {std::pair{"room.yaml", hall}, {"room.wkt", "POLYGON ((0 0, 10 0, 10 10, 0 10, 0 0))"}}) {
    const std::string words =
        std::string{content == hall ? "--moves any" : ""} + " --radius 0.5 --from 0.3,5 --to 5,5";
    EXPECT_THAT(route_on(file, content, words), says("start_blocked"));
    const std::string snapped = route_on(file, content, words + " --snap 1");
    const auto number_after = [&](const std::string& key) {
      return std::stod(snapped.substr(snapped.find(key) + key.size() + 2));
    };
    EXPECT_NEAR(number_after("cost"), 4.5, 1e-6);
    EXPECT_NEAR(number_after("start_moved"), 0.2, 1e-6);
  }
  EXPECT_THAT(route_on("row.yaml", robot_room("P2 3 1 255\n255 255 0\n", "[-0.5, -0.5, 0]"),
                       "--from 0,0 --to 2,0"),
              says("goal_blocked"));
}

TEST(SmallRobotMaps, StayingPutIsARouteOfOnePoint) {
  const std::string room = robot_room("P2 2 2 255\n255 255 255 255\n", "[-0.5, -0.5, 0]");
  for (const std::string moves : {"8", "any"}) {
    EXPECT_THAT(route_on("room.yaml", room, "--from 1,1 --to 1,1 --moves " + moves),
                AllOf(Costs(0), passes("[1, 1]")));
  }
}

struct Rectangle {
  int left, bottom, right, top;
  bool walkable = false;
};

std::string route_among(std::initializer_list<Rectangle> rectangles, const std::string& words) {
  std::vector<std::string> features;
  for (const auto& [left, bottom, right, top, walkable] : rectangles) {
    features.push_back(fmt::format(
        R"({{"type": "Feature", "properties": {{"walkable": {4}}}, "geometry": {{"type": "Polygon",
        "coordinates": [[[{0},{1}], [{2},{1}], [{2},{3}], [{0},{3}], [{0},{1}]]]}}}})",
        left, bottom, right, top, walkable));
  }
  return route_on(
      "plan.geojson",
      fmt::format(R"({{"type": "FeatureCollection", "features": [{}]}})", fmt::join(features, ",")),
      "--planar " + words);
}

TEST(SmallPolygons, RoutesSlideAlongEdgesButNotThroughSeams) {
  constexpr double root = std::numbers::sqrt2;
  EXPECT_THAT(route_among({{0, 0, 2, 2}}, "--from 0,1 --to 3,1"), Costs(3 + root));
  EXPECT_THAT(route_among({{0, 0, 2, 1}, {0, 1, 2, 2}}, "--from -1,1 --to 3,1"),
              Costs(2 + 2 * root));
  EXPECT_THAT(route_among({{0, 0, 6, 6, true}, {2, 0, 3, 6}}, "--from 1,3 --to 5,3"),
              says("unreachable"));
}

TEST(SmallPolygons, RoutesTakeTheNearerEndAndTurnOnlyAtCorners) {
  const auto round_two_corners = Costs(2 + 2 * std::numbers::sqrt2);
  EXPECT_THAT(route_among({{-1, -1, 1, 9}}, "--from -2,0 --to 2,0"),
              AllOf(round_two_corners, passes("[-2, 0], [-1, -1], [1, -1], [2, 0]")));
  EXPECT_THAT(route_among({{1, -1, 3, 2}}, "--from 0,0 --to 4,0"),
              AllOf(round_two_corners, passes("[0, 0], [1, -1], [3, -1], [4, 0]")));
}

TEST(SmallPolygons, TheMeshDoesNotShowInTheRoute) {
  const std::string fan =
      "MULTIPOLYGON (((0 0, 10 0, 5 9, 0 0)), ((10 0, 10 10, 5 9, 10 0)), "
      "((10 10, 0 10, 5 9, 10 10)), ((0 10, 0 0, 5 9, 0 10)))";
  EXPECT_THAT(route_on("fan.wkt", fan, "--from 1,8 --to 9,8"),
              AllOf(Costs(8), passes("[1, 8], [9, 8]")));
  const std::string faces =
      "v 0 0 0\nv 10 0 0\nv 10 10 0\nv 0 10 0\nv 5 9 0\nf 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n";
  EXPECT_THAT(route_on("fan.obj", faces, "--up z --from 1,8,0 --to 9,8,0"),
              AllOf(Costs(8), passes("[1, 8, 0], [9, 8, 0]")));
}

TEST(SmallGlobe, ARouteOverTheDateLineIsShortAndDrawnInTwo) {
  const std::string ends = "--from -170,0 --to 170,0";
  const double equator = 2 * std::numbers::pi * 6'378'137;
  EXPECT_THAT(route_on("sea.geojson", R"({"type": "FeatureCollection", "features": []})", ends),
              Costs(equator / 18));
  EXPECT_THAT(shell("beeway route sea.geojson --format geojson " + ends).out,
              AllOf(HasSubstr("MultiLineString"), HasSubstr("[-180, 0]], [[180, 0]")));
}

TEST(SmallSurfaces, FloorsAreApartAndHaveEdges) {
  const std::string floor = "v 0 0 0\nv 4 0 0\nv 4 4 0\nv 0 4 0\nf 1 2 3 4\n";
  const std::string upper = "v 0 0 3\nv 4 0 3\nv 4 4 3\nv 0 4 3\nf 5 6 7 8\n";
  EXPECT_THAT(route_on("two.obj", floor + upper, "--up z --from 1,1,0 --to 1,1,3"),
              says("unreachable"));
  const std::string ends = "--up z --from -0.01,1,0 --to 3,1,0";
  EXPECT_THAT(route_on("one.obj", floor, ends), says("start_blocked"));
  EXPECT_THAT(route_on("one.obj", floor, ends + " --snap 0.1"), Costs(3));
}

TEST(SmallGraphs, ZeroIsAWeightAndLessIsAnError) {
  EXPECT_THAT(route_on("free.csv", "from,to,weight\na,b,0\nb,c,2\n", "--from a --to c"), Costs(2));
  EXPECT_THAT(
      route_on("gain.csv", "from,to,weight\na,b,2\na,c,3\nc,b,-2\n", "--directed --from a --to b"),
      AllOf(HasSubstr("line 4"), HasSubstr("from c to b"), HasSubstr("-2")));
}

}  // namespace
}  // namespace beeway::test
