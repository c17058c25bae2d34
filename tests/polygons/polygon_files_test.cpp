// The formats as people write them, and polygon maps through the command.
#include <fmt/core.h>

#include <cmath>

#include "beeway/polygon_files.h"
#include "support/support.h"

namespace beeway::test {
namespace {

using testing::HasSubstr;

// Every map here is the room [0,10]x[0,6] with the pillar [4,6]x[1,4], in which this route is 2 +
// 2√10.
void expect_the_room(std::string_view name, std::string_view text) {
  SCOPED_TRACE(text);
  Router router{load_polygons(write_scratch(name, text))};
  EXPECT_DOUBLE_EQ(router.cost({1, 2}, {9, 2}), 2 + 2 * std::sqrt(10));
  EXPECT_EQ(router.route({1, 2}, {11, 2}).status, Status::goal_blocked);
}

std::string file_error(std::string_view name, std::string_view text) {
  return error_of([&] { std::ignore = load_polygons(write_scratch(name, text)); });
}

std::string feature(std::string_view properties, std::string_view type,
                    std::string_view coordinates) {
  return std::string{R"({"type":"Feature","properties":{)"}
      .append(properties)
      .append(R"(},"geometry":{"type":")")
      .append(type)
      .append(R"(","coordinates":)")
      .append(coordinates)
      .append("}}");
}

std::string collection(const std::string& features, const std::string& crs = "planar") {
  const std::string member =
      crs.empty() ? "" : R"("crs":{"type":"name","properties":{"name":")" + crs + R"("}},)";
  return R"({"type":"FeatureCollection",)" + member + R"("features":[)" + features + "]}";
}

// The cost that `beeway route` prints, or -1.
double cost_by_command(const std::string& arguments) {
  const Outcome outcome = shell("beeway route " + arguments + " --format json");
  EXPECT_LT(outcome.status, 2) << outcome.err;
  return outcome.status == 0 ? std::stod(outcome.out.substr(outcome.out.find("\"cost\":") + 7))
                             : -1;
}

constexpr double metres_a_degree = 111319.49079327357;  // Along the equator.

TEST(PolygonFiles, WktInItsDialects) {
  for (const char* text : {"POLYGON ((0 0, 10 0, 10 6, 0 6, 0 0), (4 1, 6 1, 6 4, 4 4, 4 1))",
                           "\xEF\xBB\xBF\"polygon((0 0,1e1 0,10 6,0 6),(4 1,6 1,6 4,4 4))\"\r\n",
                           "SRID=32633;MULTIPOLYGON Z (((0 0 7, 10 0 7, 10 6 7, 0 6 7), (4 1 7, 6 "
                           "1 7, 6 4 7, 4 4 7)), EMPTY)",
                           "POLYGONM((0 0 1, 10 0 2, 10 6 3, 0 6 4), (4 1 5, 6 1 6, 6 4 7, 4 4 8))",
                           "GEOMETRYCOLLECTION (POINT (1 1), POLYGON ((0 0, 10 0, 10 6, 0 "
                           "6)))\nLINESTRING (4 1, 6 1, 6 4, 4 4, 4 1)"}) {
    expect_the_room("room.wkt", text);
  }
  EXPECT_THAT(file_error("a.wkt", "POLYGON ((0 0, 1 0,\n1 x))"),
              HasSubstr("a.wkt: line 2: a coordinate"));
  EXPECT_THAT(file_error("a.wkt", "POLYGON ((0 0, 1 0, 1 1)"), HasSubstr("the end of the file"));
  EXPECT_THAT(file_error("a.wkt", "CURVEPOLYGON (EMPTY)"), HasSubstr("straight sides"));
  EXPECT_THAT(file_error("a.wkt", "POLYGON EMPTY"), HasSubstr("no polygon"));
  EXPECT_THAT(file_error("a.wkt", " \n"), HasSubstr("empty"));
  EXPECT_THAT(file_error("a.wkt", "SRID=4326;POLYGON ((0 0, 1 0,\n500000 5000000))"),
              HasSubstr("line 2: 500000,5000000 cannot be"));
}

TEST(PolygonFiles, GeoJsonInItsDialects) {
  const std::string pillar =
      feature(R"("walkable":null)", "MultiPolygon", "[[[[4,1,9],[6,1,8],[6,4,7],[4,4,6]]]]");
  for (const char* walkable : {R"("walkable":true)", R"("WALKABLE":"True")", R"("walkable":1)"}) {
    const std::string room = feature(walkable, "Polygon", "[[[0,0],[10,0],[10,6],[0,6],[0,0]]]");
    expect_the_room(
        "room.geojson",
        collection(fmt::format(R"({},{},{{"type":"Feature","geometry":null}})", room, pillar)));
    expect_the_room("room.json",
                    collection(fmt::format("{},{}", pillar, room), "urn:ogc:def:crs:EPSG::25833"));
  }
  EXPECT_THAT(
      file_error("a.geojson", collection(pillar + "," + feature("", "Polygon", "[[[0,0],[1,1]]]"))),
      HasSubstr("a.geojson: feature 2: a ring needs at least 3 points, found 2"));
  EXPECT_THAT(
      file_error("a.geojson", collection(feature(R"("walkable":"maybe")", "Polygon", "[]"))),
      HasSubstr("true or false"));
  EXPECT_THAT(file_error("a.geojson", collection(pillar, "EPSG:9518")),
              HasSubstr("could be degrees"));
  EXPECT_TRUE(load_polygons(write_scratch("a.geojson", collection(pillar, "EPSG:4326+5773")))
                  .options()
                  .lon_lat);
  EXPECT_THAT(file_error("a.geojson", collection(pillar, "Gauss")), HasSubstr("--planar"));
  EXPECT_THAT(file_error("a.geojson",
                         collection(feature("", "Polygon", "[[[35,139],[36,139],[36,140]]]"), "")),
              testing::AllOf(HasSubstr("feature 1"), HasSubstr("swapped"), HasSubstr("--planar")));
}

TEST(PolygonFiles, AdjacencyListsByNameOrNumber) {
  expect_the_room("room.json", R"({"vertices": {"a": [0,0], "b": [10,0], "c": [10,6], "d": [0,6],
      "e": [4,1], "f": [6,1], "g": [6,4], "h": [4,4]},
      "adjacency": {"a": ["b","d"], "b": ["a"], "c": ["b","d"], "e": ["f","h"], "g": ["f","h"]}})");
  expect_the_room("room.json", R"({"vertices": [[0,0],[10,0],[10,6],[0,6],[4,1],[6,1],[6,4],[4,4]],
      "adjacency": [[1],[2],[3],[0]], "walls": [[4,5,6,7,4]]})");
  EXPECT_THAT(file_error("a.json", R"({"vertices": {"a": [0,0]}, "adjacency": {"a": ["z"]}})"),
              HasSubstr("no vertex is called \"z\""));
  EXPECT_EQ(
      cost_by_command("examples/maps/yard.json --as graph --from f --to c --algorithm dijkstra"),
      14);
}

TEST(PolygonFiles, MeshesOfBothVersionsAndEitherWinding) {
  const auto cost = [](std::string_view text) {
    return Router{load_polygons(write_scratch("a.mesh", text))}.cost({0, 0.5}, {2, 0.5});
  };
  EXPECT_EQ(cost("mesh 2 4 2  0 0 0  2 0 0  2 1 0  0 1 0  3 0 1 2 1 -1 -1  3 0 2 3 -1 0 -1"), 2);
  EXPECT_EQ(cost("mesh 3 4 2  0 0 2 0 2 1 0 1  1 3 3 2 1 2 0 0  1 3 4 3 1 0 0 1"), 2);
  EXPECT_EQ(cost("mesh 3 4 2  0 0 2 0 2 1 0 1  1 3 1 2 3 -2 0 0  1 3 1 3 4 0 -1 0"), infinity);
  EXPECT_THAT(file_error("a.mesh", "mesh 3 4 2 0 0 2 0 2 1 0 1 1 3 1 2 3 2 0 0 1 3 1 3 4 0 0 0"),
              HasSubstr("face 1: its neighbour 2"));
  EXPECT_THAT(file_error("a.mesh", "mesh 3 3 1 0 0 2 0 2 1\n1 3 1 2 9 0 0 0"),
              HasSubstr("line 2: a vertex's number"));
  EXPECT_THAT(file_error("a.mesh", "mesh 2 99999999 1 0 0"), HasSubstr("the file ends"));
}

TEST(PolygonCommand, DoorsAreKeptOrFixedButNeverLost) {
  const std::string route = " --from 8,2 --to 10,2";
  EXPECT_EQ(cost_by_command("examples/maps/office.geojson --open south" + route), 2);
  EXPECT_THAT(shell("beeway convert examples/maps/office.geojson -o office.wkt").err,
              HasSubstr("--open or --close"));
  ASSERT_EQ(shell("beeway convert examples/maps/office.geojson -o office.wkt --close south").status,
            0);
  EXPECT_DOUBLE_EQ(cost_by_command("office.wkt" + route), 2 * std::sqrt(65));
  ASSERT_EQ(shell("beeway convert examples/maps/office.geojson -o copy.geojson").status, 0);
  EXPECT_EQ(cost_by_command("copy.geojson --open south" + route), 2);
}

TEST(PolygonCommand, AGridGivesTheSameRouteDirectlyAndConverted) {
  write_scratch("post.txt", "...\n.#.\n...\n");
  const double expected = 2 * std::sqrt(2.5);
  EXPECT_DOUBLE_EQ(cost_by_command("post.txt --moves any --from 0,0 --to 2,2"), expected);
  ASSERT_EQ(shell("beeway convert post.txt -o post.geojson").status, 0);
  EXPECT_DOUBLE_EQ(cost_by_command("post.geojson --from 0,0 --to 2,2"), expected);
}

TEST(PolygonCommand, LinesAloneNeedToBeToldWhatTheyAre) {
  write_scratch("lines.geojson", collection(feature("", "LineString", "[[0,-4],[0,4]]")));
  EXPECT_THAT(shell("beeway route lines.geojson --from -3,0 --to 3,0").err,
              HasSubstr("--as polygons or --as graph"));
  EXPECT_EQ(cost_by_command("lines.geojson --from -3,0 --to 3,0 --as polygons"), 10);
  EXPECT_EQ(cost_by_command("lines.geojson --from -3,1 --to 300,0 --as graph"), -1);
  EXPECT_EQ(cost_by_command("lines.geojson --from -3,1 --to 3,-9 --as graph"), 5);
}

TEST(GisCommand, FilesAreFilteredInvertedAndCombined) {
  write_scratch(
      "land.geojson",
      collection(feature(R"("kind":"land")", "Polygon", "[[[1,-9],[2,-9],[2,9],[1,9]]]") + "," +
                     feature(R"("kind":"lake")", "Polygon", "[[[-1,-1],[4,-1],[4,1],[-1,1]]]"),
                 ""));
  write_scratch("canal.geojson", feature("", "LineString", "[[0.9,0],[2.1,0]]"));
  const std::string route = "land.geojson --from 0,0 --to 3,0 ";
  EXPECT_EQ(cost_by_command(route), -1);
  EXPECT_GT(cost_by_command(route + "--where kind=land"), 17 * metres_a_degree);
  EXPECT_NEAR(cost_by_command(route + "--where kind!=land --invert"), 3 * metres_a_degree, 1e-3);
  EXPECT_EQ(cost_by_command(route + "--where kind=lake --invert --obstacles land.geojson"), -1);
  const std::string canal =
      route + "--where kind=land --passages canal.geojson --passage-width 100 ";
  EXPECT_NEAR(cost_by_command(canal + "--radius 49"), 3 * metres_a_degree, 1e-3);
  EXPECT_GT(cost_by_command(canal + "--radius 51"), 17 * metres_a_degree);
  EXPECT_THAT(shell("beeway route " + route + "--where kind=sea").err,
              HasSubstr("no feature meets"));
}

TEST(GisCommand, WebMercatorIsTurnedBackIntoDegrees) {
  write_scratch(
      "web.wkt",
      "SRID=3857;POLYGON ((0 8399737.889818361, 111319.49079327357 8399737.889818361, 0 9e6))");
  EXPECT_NEAR(cost_by_command("web.wkt --from 0,60.001 --to 0,61.001"), 111420.7, 0.5);
  EXPECT_EQ(cost_by_command("web.wkt --from 0.1,59.999 --to 0,61"), -1);
}

TEST(GisCommand, PlacesComeAsPointsOrColumnsAndKeepTheirIds) {
  write_scratch("open.geojson", collection("", ""));
  write_scratch("ports.geojson", collection(feature(R"("id":"west")", "Point", "[-170,0]"), ""));
  write_scratch("ports.csv", "id,lat,lon\neast,0,170\n");
  EXPECT_THAT(
      shell("beeway matrix open.geojson --origins ports.geojson --destinations ports.csv").out,
      HasSubstr("west,east,ok,2226389.8"));
  write_scratch("trips.geojson",
                collection(feature(R"("id":7)", "LineString", "[[-170,0],[170,0]]"), ""));
  const std::string drawn =
      shell("beeway route open.geojson --queries trips.geojson --format geojson").out;
  EXPECT_THAT(drawn, testing::AllOf(HasSubstr("MultiLineString"), HasSubstr("[-180, 0]"),
                                    HasSubstr("\"7\""), testing::Not(HasSubstr("crs"))));
  EXPECT_EQ(shell("beeway route open.geojson --from 0,91 --to 0,0").status, 2);
  EXPECT_THAT(
      shell("beeway route examples/maps/harbour.geojson --from 54.33,10.15 --to 54.34,10.16").err,
      HasSubstr("swapped"));
}

TEST(GisCommand, ANetworkIsEnteredAtTheNearestPointOfAnEdge) {
  write_scratch("roads.geojson",
                collection(feature(R"("oneway":"yes")", "LineString", "[[0,0],[10,0]]") + "," +
                           feature("", "LineString", "[[10,0],[10,5],[0,5],[0,0]]")));
  ASSERT_EQ(shell("beeway index roads.geojson --as graph --directed -o roads.bwy").status, 0);
  EXPECT_EQ(cost_by_command("roads.geojson --as graph --from 7,-1 --to 2,1"), 5);
  for (const std::string map : {"roads.geojson --as graph --directed", "roads.bwy"}) {
    EXPECT_EQ(cost_by_command(map + " --from 2,1 --to 7,-1"), 5);
    EXPECT_EQ(cost_by_command(map + " --from 7,-1 --to 2,1"), 25);
    EXPECT_EQ(cost_by_command(map + " --from 7,-1 --to 2,1 --snap 0.5"), -1);
    EXPECT_EQ(cost_by_command(map + " --from 7,-1 --to 2,1 --to 11,4"), 7);
    EXPECT_THAT(shell("beeway reach " + map + " --from 7,-1 --budget 4 --format csv").out,
                testing::EndsWith("7,0,0,,\n10,0,3,7,0\n"));
  }
  write_scratch("equator.geojson", feature("", "LineString", "[[0,0],[0.5,0],[1,0]]"));
  EXPECT_NEAR(cost_by_command("equator.geojson --as graph --from 0.25,0.001 --to 0.75,-0.001"),
              metres_a_degree / 2, 1e-3);
}

}  // namespace
}  // namespace beeway::test
