// Tiled maps.
#include "beeway/tiled.h"

#include <cmath>

#include "support/support.h"
#include "support/tiled_maps.h"

namespace beeway::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::filesystem::path tmx(const std::string& attributes, const std::string& body) {
  return write_scratch(
      "t.tmx",
      "<map " + attributes +
          R"( orientation="orthogonal" width="2" height="2" tilewidth="10" tileheight="10">)" +
          body + "</map>");
}

std::filesystem::path tmj(const std::string& members) {
  return write_scratch(
      "t.tmj",
      R"({"orientation": "orthogonal", "width": 2, "height": 2, "tilewidth": 10, "tileheight": 10, )" +
          members + "}");
}

std::string csv_layer(const std::string& name, const std::string& ids) {
  return "<layer name=\"" + name + R"(" width="2" height="2"><data encoding="csv">)" + ids +
         "</data></layer>";
}

std::vector<double> four_costs(const Grid& grid) {
  return {grid.cost({0, 0}), grid.cost({1, 0}), grid.cost({0, 1}), grid.cost({1, 1})};
}

TEST(Tiled, EveryEncodingGivesTheSameTilesWithoutTheirFlags) {
  const auto check = [](const std::filesystem::path& file) {
    EXPECT_THAT(four_costs(TiledMap{file}.grid({.by_id = {{2, 20}, {3, 30}}})),
                ElementsAre(1, 20, infinity, 30))
        << contents(file);
  };
  check(tmx("", csv_layer("a", "1,2147483650,\n0,805306371")));
  check(tmx("",
            R"(<layer><data><tile gid="1"/><tile gid="2"/><tile/><tile gid="3"/></data></layer>)"));
  check(tmj(R"("layers": [{"type": "tilelayer", "data": [1, 2147483650, 0, 805306371]}])"));
  for (const auto& [compression, data] : std::map<std::string, std::string>{
           {"", "AQAAAAIAAIAAAAAAAwAAMA=="},
           {"zlib", "eJxjZGBgYGJgaABSDMwMDAYABPQAtw=="},
           {"gzip", "H4sIAAAAAAACA2NkYGBgYmBoAFIMzAwMBgBW29H8EAAAAA=="},
           {"zstd", "KLUv/QRYgQAAAQAAAAIAAIAAAAAAAwAAMN1T+cI="}}) {
    std::string xml = R"(<layer><data encoding="base64" compression=")";
    check(
        tmx("", xml.append(compression).append("\">\n ").append(data).append("\n</data></layer>")));
    std::string json = R"("layers": [{"type": "tilelayer", "encoding": "base64", "data": ")";
    check(
        tmj(json.append(data).append(R"(", "compression": ")").append(compression).append("\"}]")));
  }
}

TEST(Tiled, TheStaggerDecidesWhichCellsTouch) {
  for (const auto& [stagger, cost] :
       std::map<std::string, double>{{R"(staggeraxis="y" staggerindex="even")", 1},
                                     {R"(staggeraxis="y" staggerindex="odd")", infinity},
                                     {R"(staggeraxis="x" staggerindex="even")", 1},
                                     {R"(staggeraxis="x" staggerindex="odd")", infinity}}) {
    const Grid grid =
        TiledMap{tmx(R"(orientation="hexagonal" )" + stagger, csv_layer("a", "1,0,0,1"))}.grid();
    EXPECT_EQ(Router{grid}.cost({0, 0}, {1, 1}), cost);
    EXPECT_EQ(orientation_of(*grid.options().hex) == HexOrientation::pointy, stagger[13] == 'y');
  }
}

TEST(Tiled, AnInfiniteMapKeepsItsNegativeCoordinates) {
  tmx(R"(orientation="hexagonal" staggeraxis="y" staggerindex="odd" infinite="1")",
      R"(<layer><data encoding="csv"><chunk x="-2" y="-2" width="2" height="2">0,0,0,1</chunk>
         <chunk x="0" y="0" width="2" height="2">1,0,0,0</chunk></data></layer>)");
  EXPECT_EQ(shell("beeway route t.tmx --from -1,-1 --to 0,0 --format json").out,
            "{\"status\": \"ok\", \"cost\": 1.0, \"path\": [[-1, -1], [0, 0]]}\n");
  const Grid grid = TiledMap{tmj(R"("infinite": true, "layers": [{"type": "tilelayer", "chunks": [
      {"x": -16, "y": 32, "width": 2, "height": 1, "data": [0, 1]}]}])")}
                        .grid();
  EXPECT_TRUE(grid.walkable({-15, 32}));
}

TEST(Tiled, TheTopmostTileWithACostDecides) {
  const auto file = tmx("", csv_layer("Ground", "1,1,1,0") + R"(<group name="Above">)" +
                                csv_layer("Things", "0,2,3,3") + "</group>");
  const TileCosts costs{.by_id = {{1, infinity}, {2, 2}}};
  EXPECT_THAT(four_costs(TiledMap{file, {"Above", "Ground"}}.grid(costs)),
              ElementsAre(infinity, 2, infinity, 1));
  EXPECT_THAT(four_costs(TiledMap{file, {"Above/Things"}}.grid(costs)),
              ElementsAre(infinity, 2, 1, 1));
  EXPECT_THAT(error_of([&] { std::ignore = TiledMap{file}.grid(); }),
              HasSubstr(R"(--layer among "Ground", "Things")"));
  EXPECT_THAT(error_of([&] { TiledMap(file, {"Sky"}); }), HasSubstr("no layer \"Sky\""));
}

TEST(Tiled, CostsComeFromIdsClassesAndPropertiesInAnyTileset) {
  write_scratch("one.tsj",
                R"({"type": "tileset", "tiles": [{"id": 1, "class": "mud", "properties": [
      {"name": "Biome", "type": "class", "value": {"cost": 2.5}}]}]})");
  write_scratch("two.tsx", R"(<tileset><tile id="0"><properties><property name="Biome" type="class">
      <properties><property name="cost" value="4"/></properties></property></properties></tile></tileset>)");
  const TiledMap map{tmx(
      "", R"(<tileset firstgid="1" source="one.tsj"/><tileset firstgid="5" source="two.tsx"/>)" +
              csv_layer("a", "1,2,5,6"))};
  EXPECT_THAT(four_costs(map.grid({.property = "cost"})), ElementsAre(1, 2.5, 4, 1));
  EXPECT_THAT(four_costs(map.grid({{{5, 7}}, {{"mud", 9}}, "Biome.cost"})),
              ElementsAre(1, 9, 7, 1));
  EXPECT_THAT(error_of([&] { std::ignore = map.grid({.by_class = {{"mad", 9}}}); }),
              HasSubstr("no tile has the class"));
  const Grid grid = map.grid();
  EXPECT_EQ(Router{grid}.cost({0, 0}, {1, 0}, {.unit = map.unit({.property = "cost"})}), 2.5);
  EXPECT_THAT(error_of([&] { std::ignore = map.grid({.property = "cots"}); }),
              HasSubstr("no tile in use has"));
}

TEST(Tiled, AFaultIsNamedWithItsLayer) {
  const auto error = [](const std::string& attributes, const std::string& body) {
    return error_of(
        [&] { std::ignore = TiledMap{tmx(attributes, body)}.grid({.property = "cost"}); });
  };
  EXPECT_THAT(error("", csv_layer("a", "1,1,1")), HasSubstr("t.tmx: layer \"a\": it has 3 tiles"));
  EXPECT_THAT(error("", csv_layer("a", "1,1,1,x")), HasSubstr("a tile's id"));
  EXPECT_THAT(error("", "\n<layer>"), HasSubstr("line 2"));
  EXPECT_THAT(error("", R"(<layer><data encoding="base64" compression="zlib">AAAA</data></layer>)"),
              HasSubstr("damaged"));
  EXPECT_THAT(error("", R"(<tileset source="lost.tsx"/>)" + csv_layer("a", "1,1,1,1")),
              HasSubstr("lost.tsx: there is no such file"));
  EXPECT_THAT(error(R"(orientation="staggered")", ""), HasSubstr("orientation"));
  EXPECT_THAT(error(R"(width="99999" height="99999")", csv_layer("a", "1")),
              HasSubstr("too large"));
  EXPECT_THAT(error(R"(infinite="1")",
                    R"(<layer><data encoding="csv"><chunk x="0" y="0" width="1" height="1">1</chunk>
      <chunk x="999999" y="999999" width="1" height="1">1</chunk></data></layer>)"),
              HasSubstr("too large"));
}

// The left, top, right and bottom of each obstacle, to a tenth of a pixel.
std::vector<std::array<double, 4>> obstacle_boxes(const Shapes& shapes) {
  std::vector<std::array<double, 4>> boxes;
  for (const Polygon& obstacle : shapes.obstacles) {
    const auto [left, right] = std::ranges::minmax(obstacle.shell, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(obstacle.shell, {}, &Point::y);
    boxes.push_back({left.x, top.y, right.x, bottom.y});
    for (double& value : boxes.back()) value = std::round(value * 10) / 10;
  }
  return boxes;
}

TEST(Tiled, ObjectsBecomeObstaclesWhereTiledDrawsThem) {
  write_scratch("crate.tx", R"(<template><object name="crate" width="3" height="1"/></template>)");
  const TiledMap map{tmx("", R"(<group offsetx="100"><objectgroup name="o" offsety="200">
      <object x="1" y="2" width="4" height="2" rotation="90"/>
      <object x="1" y="1" width="8" height="4"><ellipse/></object>
      <object width="8" height="2"><capsule/></object>
      <object x="5" y="5"><polygon points="0,0 2,0 -1,3"/></object>
      <object template="crate.tx" x="7" y="0" height="2"/>
      <object><polyline points="0,0 2,0 2,2"/></object>
      <object><point/></object><object width="5" height="5"><text>hi</text></object>
      </objectgroup></group>)")};
  const Shapes shapes = map.collision_shapes();
  using Box = std::array<double, 4>;
  EXPECT_THAT(obstacle_boxes(shapes),
              ElementsAre(Box{99, 202, 101, 206}, Box{101, 201, 109, 205}, Box{100, 200, 108, 202},
                          Box{104, 205, 107, 208}, Box{107, 200, 110, 202}));
  EXPECT_THAT(shapes.walls, ElementsAre(Polyline{{100, 200}, {102, 200}, {102, 202}}));
  EXPECT_EQ(map.object("crate").cell, (Cell{10, 20}));
}

TEST(Tiled, TilesBringTheirCollisionShapesFlippedAsTheyAre) {
  const auto file = tmx(
      "",
      R"(<tileset firstgid="1" tilewidth="10" tileheight="10"><tile id="0">
      <objectgroup><object x="1" y="0" width="3" height="2"/></objectgroup></tile></tileset>)" +
          csv_layer("tiles", "1,2147483649,1073741825,536870913") +
          R"(<objectgroup name="objects"><object gid="2147483649" x="0" y="50" width="20" height="20"/></objectgroup>)");
  using Box = std::array<double, 4>;
  EXPECT_THAT(
      obstacle_boxes(TiledMap{file, {"tiles"}}.collision_shapes()),
      ElementsAre(Box{1, 0, 4, 2}, Box{16, 0, 19, 2}, Box{1, 18, 4, 20}, Box{10, 11, 12, 14}));
  EXPECT_THAT(obstacle_boxes(TiledMap{file}.collision_shapes()), ElementsAre(Box{12, 30, 18, 34}));
}

TEST(Tiled, TheCommandRoutesRoundCollisionShapes) {
  tmj(R"("layers": [{"type": "objectgroup", "objects": [{"x": 5, "y": 0, "width": 2, "height": 5},
      {"x": 0, "y": 15, "polyline": [{"x": 0, "y": 0}, {"x": 20, "y": 0}]}]}])");
  EXPECT_EQ(shell("beeway route t.tmj --as polygons --from 2,1 --to 10,1 --cost-only").out, "12\n");
  EXPECT_EQ(shell("beeway route t.tmj --as polygons --from 2,1 --to 2,19").status, 1);
}

TEST(TiledData, EveryAnswerIsRight) {
  BEEWAY_NEEDS_DATA();
  for (const auto& [name, options] : test::answered_tiled_maps()) {
    const std::filesystem::path map = data_file("tiled/" + name);
    const auto queries = std::filesystem::path{map}.replace_extension(".queries.csv");
    const auto expected = csv_rows(contents(queries));
    const auto found = csv_rows(
        shell("beeway route " + map.string() + " --queries " + queries.string() + " " + options)
            .out);
    ASSERT_EQ(found.size(), expected.size()) << name;
    for (std::size_t i = 0; i < found.size(); ++i) {
      EXPECT_EQ(found[i][4] == "ok" ? found[i][5] : "inf", expected[i][4]) << name << " row " << i;
    }
  }
}

}  // namespace
}  // namespace beeway::test
