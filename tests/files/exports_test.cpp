// Files in the forms that other programs write, and that the formats' specifications allow.
#include <fmt/core.h>

#include "checks.h"
#include "io/base64.h"

namespace beeway::test {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

TEST(GisExports, ReadWktFromATable) {
  const std::string route = " --from 0,0 --to 3,4 --cost-only 2>/dev/null";
  EXPECT_THAT(printed("a.csv", "walkable,geometry\n1,\"POLYGON ((0 0,3 0,3 4))\"\n", "info a.csv"),
              HasSubstr("the column \"walkable\""));
  EXPECT_THAT(printed("a.csv", "WKT,oneway\n\"LINESTRING (0 0,3 0)\",-1\n",
                      "info a.csv --as graph --directed"),
              HasSubstr("the column \"oneway\""));
  EXPECT_EQ(printed("a.csv", "WKT,id\n\"POLYGON ((0 0,3 0,3 4,0 4,0 0))\",1\n,2\n",
                    "route a.csv" + route),
            "5\n");
  EXPECT_EQ(printed("a.tsv", "wkt_geom\tid\nMultiPolygon (((0 0, 3 0, 3 4, 0 4)))\t1\n",
                    "route a.tsv --as polygons" + route),
            "5\n");
  EXPECT_THAT(printed("a.csv", "id,geom\n1,\"LINESTRING(0 0,3 0,3 4)\"\n",
                      "route a.csv --as graph" + route),
              StartsWith("7\n"));
  EXPECT_THAT(printed("a.csv", "id,geom\n1,0103000020E610\n", "info a.csv"),
              HasSubstr("line 2: this is WKB"));
  EXPECT_THAT(printed("a.csv", "u,v,length,geometry\na,b,9,\"LINESTRING (0 0, 1 1)\"\n",
                      "route a.csv --from a --to b"),
              StartsWith("a -> b ( 9 )"));
}

TEST(GisExports, HeedASystemThatIsNamedInTheGeometry) {
  EXPECT_EQ(printed("a.geojson", R"({"type": "FeatureCollection", "features": [
    {"type": "Feature", "properties": {"walkable": "t", "height": NaN, "note": "\"NaN"},
     "geometry": {"type": "Polygon", "crs": {"type": "name", "properties": {"name": "EPSG:27700"}},
                  "coordinates": [[[0, 0], [3, 0], [3, 4], [0, 4], [0, 0]]]}},
    {"type": "Feature", "properties": null, "geometry": {"type": "Polygon", "coordinates": [[]]}}]})",
                    "route a.geojson --from 0,0 --to 3,4 --cost-only"),
            "5\n");
}

TEST(GisExports, AreNotMixedAcrossCoordinateSystems) {
  write_scratch("utm.wkt", "SRID=25832;POLYGON ((0 0, 900 0, 900 900))");
  const auto places = [](const std::string& name, std::string_view content) {
    return printed(name, content,
                   fmt::format("matrix utm.wkt --origins {0} --destinations {0}", name));
  };
  const auto refusal = HasSubstr("and the map is in EPSG:25832");
  EXPECT_THAT(places("p.geojson", R"({"type": "Point", "coordinates": [54, 10]})"), refusal);
  EXPECT_THAT(places("p.geojson", R"({"type": "Point", "coordinates": [540, 10]})"),
              HasSubstr("ok"));
  EXPECT_THAT(places("p.csv", "lon,lat\n54,10\n"), refusal);
  EXPECT_THAT(places("p.csv", "x,y\n54,10\n"), HasSubstr("ok"));
  EXPECT_THAT(
      printed("o.wkt", "SRID=25833;POLYGON ((0 0, 9 0, 9 9))", "info utm.wkt --obstacles o.wkt"),
      refusal);
  EXPECT_THAT(printed("d.wkt", "POLYGON ((10 54, 10.1 54, 10 54.1))", "info d.wkt"),
              HasSubstr("if these are degrees"));
}

TEST(LineNetworks, JoinWhereALineEndsOnAnotherButNotWhereTheyCross) {
  const auto cost = [](std::string_view more, const std::string& options) {
    return printed("n.wkt", fmt::format("MULTILINESTRING ((0 0, 10 0), {})", more),
                   "route n.wkt --as graph --from 0,0 --to 4,5 --cost-only " + options);
  };
  EXPECT_THAT(cost("(7 0, 7 -1), (4 5, 4 0), (2 0, 2 1)", ""), StartsWith("9\n"));
  EXPECT_THAT(cost("(4 0, 4 5), (4 0, 4 -5)", ""), StartsWith("9\n"));
  EXPECT_THAT(cost("(4 5, 4 -1)", ""), StartsWith("unreachable"));
  EXPECT_THAT(cost("(4 5, 4 0.5)", ""), StartsWith("unreachable"));
  EXPECT_THAT(cost("(4 5, 4 0.75, 4 0.5)", "--join 0.5"), StartsWith("9\n"));
  EXPECT_THAT(cost("(4 0, 4 5)", "--directed"), StartsWith("9\n"));
  EXPECT_THAT(cost("(4 5, 4 0)", "--directed"), StartsWith("unreachable"));
  EXPECT_THAT(printed("n.wkt",
                      "SRID=4326;MULTILINESTRING ((10 54, 10.003 54.001), "
                      "(10.001 54.0003333, 10.001 54.002)) POINT (10 54)",
                      "info n.wkt --as graph"),
              testing::AllOf(HasSubstr("parts: 1\n"), HasSubstr("points: 1")));
}

TEST(AdjacencyLists, SayHowToUseTheNamesOfVertices) {
  EXPECT_THAT(shell("beeway route examples/maps/yard.json --from a --to c").err,
              HasSubstr("--as graph"));
}

std::string model_with(std::string_view buffer) {
  return fmt::format(R"({{"asset": {{"version": "2.0"}}, "images": [{{"uri": "/dev/zero"}}],
    "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}}}]}}], "buffers": [{{{}}}],
    "bufferViews": [{{"buffer": 0, "byteLength": 36}}],
    "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3}}]}})",
                     buffer);
}

TEST(Models, TakeBuffersAsTheSpecificationAllows) {
  std::string corners = bytes_of(std::array<float, 9>{0, 0, 0, 3, 0, 0, 0, 0, 4});
  corners.replace(0, 2, "\x1F\x8B");  // Nearly 0, and how gzip begins.
  const std::string route = "route m.gltf --from 3,0,0 --to 0,0,4 --cost-only";
  write_scratch("a b+c.bin", corners + "more than is used");
  EXPECT_EQ(printed("m.gltf", model_with(R"("uri": "a%20b+c.bin", "byteLength": 36)"), route),
            "5\n");
  std::string unpadded = encode_base64(corners + 'x');
  std::erase(unpadded, '=');
  EXPECT_EQ(printed("m.gltf", model_with(R"("uri": "data:;base64,)" + unpadded + '"'), route),
            "5\n");
  EXPECT_THAT(printed("m.gltf", model_with(R"("uri": "data:;base64,AAé")"), route),
              HasSubstr("not base64"));
  write_scratch("m.gltf", model_with(R"("uri": "a%20b+c.bin")"));
  EXPECT_THAT(shell("mkdir -p far && cp m.gltf far && beeway info far/m.gltf").err,
              HasSubstr("there is no such file"));
}

TEST(TiledExports, IsometricMapsAreSquareGrids) {
  const std::string map = R"(<map orientation="isometric" width="2" height="2" tilewidth="64"
    tileheight="32"><layer name="a"><data encoding="csv">1,0,1,1</data></layer>
    <objectgroup><object x="16" y="0" width="32" height="32"/></objectgroup></map>)";
  EXPECT_EQ(printed("i.tmx", map, "route i.tmx --from 0,0 --to 1,1 --cost-only"), "2\n");
  EXPECT_EQ(printed("i.tmx", map, "route i.tmx --as polygons --from 16,2 --to 48,2 --cost-only"),
            "92\n");
}

TEST(RobotExports, FindAnImageThatWasCopiedWithItsDescription) {
  write_scratch("lab.pgm", "P5\n# CREATOR: map_saver.cpp 0.050 m/pix\n2 1\n255\n\xFE\xFE");
  EXPECT_THAT(printed("lab.yaml",
                      "image: /home/robot/maps/lab.pgm\nmode:\nresolution: 0.500000\norigin: "
                      "[0.000000, 0.000000, 0.000000]\nnegate: 0\noccupied_thresh: 0.65\n"
                      "free_thresh: 0.196\n",
                      "route lab.yaml --from 0.25,0.25 --to 0.75,0.25 --cost-only"),
              testing::AllOf(StartsWith("0.5\n"), HasSubstr("so lab.pgm is used")));
}

TEST(Images, AreRefusedWhenCutShort) {
  const std::string bmp = "BM" +
                          bytes_of(std::array<std::int32_t, 13>{70, 0, 54, 40, 2, -2, 0x180001}) +
                          std::string(8, '\xFF') + std::string(8, '\0');
  EXPECT_EQ(printed("m.bmp", bmp, "convert m.bmp -o m.txt && cat m.txt"), "..\n##\n");
  EXPECT_THAT(printed("m.bmp", bmp.substr(0, 62), "info m.bmp"), HasSubstr("cut short"));
  EXPECT_THAT(printed("m.png", contents(source_file("examples/maps/workshop.png")).substr(0, 150),
                      "info m.png"),
              HasSubstr("m.png: the image"));
}

}  // namespace
}  // namespace beeway::test
