// Surfaces and cost regions from files, and through the command.
#include <fmt/core.h>

#include "beeway/surface_files.h"

#include <random>

#include "maps/mesh/surface/surface_impl.h"

#include "support/support.h"

namespace beeway {
namespace {

using test::shell;
using test::write_scratch;
using testing::HasSubstr;

double cost_in(std::string_view name, std::string_view content, Point3 from, Point3 to) {
  return Router{load_surface(write_scratch(name, content))}.cost(from, to);
}

std::string error_in(std::string_view name, std::string_view content) {
  return test::error_of([&] { std::ignore = load_surface(write_scratch(name, content)); });
}

TEST(ObjFiles, ReadEveryWayOfWritingAFace) {
  const std::string corners =
      "v 0 0 0\nv 4 3 0 # top\nv 4,0 3 2 1 1 1\r\n\tv 0 0 2e0\nvt 0 0\nvn 0 1 0\n";
  for (const char* faces : {"f 1 2 3 4", "f -4 -3 -2 -1", "f 1/1/1 2/1/1 3//1\nf 1/1 3 \\\n 4"}) {
    EXPECT_DOUBLE_EQ(cost_in("ramp.obj", corners + faces, {0, 0, 2}, {4, 3, 2}), 5) << faces;
  }
}

TEST(ObjFiles, NameTheLineOfAFault) {
  EXPECT_THAT(error_in("a.obj", "v 0 0 0\nv 1 x 0\n"),
              HasSubstr("a.obj: line 2: a coordinate must be a number"));
  EXPECT_THAT(error_in("a.obj", "v 0 0\n"), HasSubstr("line 1: a vertex needs 3 coordinates"));
  EXPECT_THAT(error_in("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 4\n"),
              HasSubstr("line 4: there is no vertex 4"));
  EXPECT_THAT(error_in("a.obj", "v 0 0 0\n"), HasSubstr("no faces"));
}

TEST(ObjFiles, HaveYUpUnlessOnlyZMakesSense) {
  EXPECT_EQ(load_surface(test::source_file("examples/maps/terrace.obj")).up(), Axis::y);
  EXPECT_EQ(load_surface(write_scratch("survey.obj", "v 0 0 5\nv 9 0 6\nv 0 9 5\nf 1 2 3")).up(),
            Axis::z);
}

// One triangle, (0,0,0) (1,0,0) (0,1,0), in a file beside the model.
std::string gltf_with(std::string_view nodes, int corners = 3) {
  const std::array<float, 9> at{0, 0, 0, 1, 0, 0, 0, 1, 0};
  write_scratch("corners.bin", {reinterpret_cast<const char*>(at.data()), sizeof at});
  return R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": )" +
         std::string{nodes} +
         R"(, "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
    "images": [{"uri": "absent.png"}], "buffers": [{"uri": "corners.bin", "byteLength": 36}],
    "bufferViews": [{"buffer": 0, "byteLength": 36}],
    "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )" +
         std::to_string(corners) + "}]}";
}

TEST(GltfFiles, ApplyTheTransformsOfNestedNodes) {
  // Scaled to legs of 3 and 4, turned a quarter about z, moved by 1 in x, then lifted by 10.
  const std::string model =
      gltf_with(R"([{"matrix": [1,0,0,0, 0,1,0,0, 0,0,1,0, 0,0,10,1], "children": [1]},
    {"mesh": 0, "scale": [3, 4, 1], "rotation": [0, 0, 0.70710678, 0.70710678], "translation": [1, 0, 0]},
    {"mesh": 0}])");
  EXPECT_NEAR(cost_in("nested.gltf", model, {1, 3, 10}, {-3, 0, 10}), 5, 1e-12);
  EXPECT_EQ(cost_in("nested.gltf", model, {0, 0, 0}, {1, 0, 0}), infinity);
}

TEST(GltfFiles, RefuseWhatIsBroken) {
  EXPECT_THAT(error_in("a.gltf", gltf_with(R"([{"mesh": 0}])", 6)),
              HasSubstr("node 0: its data runs past the end"));
  EXPECT_THAT(error_in("a.gltf", gltf_with(R"([{"mesh": 0, "children": [0]}])")),
              HasSubstr("its own ancestor"));
  EXPECT_THAT(error_in("a.gltf", gltf_with(R"([{"mesh": 3}])")), HasSubstr("there is no mesh 3"));
  EXPECT_THAT(error_in("a.glb", "glTF"), HasSubstr("not valid glTF"));
}

TEST(SurfaceFiles, ReadWktWithZ) {
  const std::string floor =
      "((0 0 0, 6 0 0, 6 4 0, 0 4 0, 0 0 0), (2 1 0, 4 1 0, 4 3 0, 2 3 0, 2 1 0))";
  const std::string ramp = "((6 0 0, 10 0 3, 10 4 3, 6 4 0, 6 0 0))";
  for (const std::string kind : {"MULTIPOLYGON Z", "POLYHEDRALSURFACE Z"}) {
    EXPECT_NEAR(
        cost_in("a.wkt", fmt::format("{} ({}, {})", kind, floor, ramp), {1, 2, 0}, {10, 3, 3}),
        std::sqrt(2) + 4 + 5, 1e-12);
  }
  EXPECT_DOUBLE_EQ(cost_in("a.wkt", "TIN Z (((0 0 0, 4 0 3, 0 1 0, 0 0 0)))", {0, 0, 0}, {4, 0, 3}),
                   5);
}

TEST(SurfaceFiles, RefuseHeightsOverDegrees) {
  for (const std::string srid : {"SRID=4326;", "SRID=3857;"}) {
    EXPECT_THAT(error_in("a.wkt", srid + "POLYGON Z((14 50 0, 15 50 1, 15 51 2, 14 50 0))"),
                HasSubstr("are not lengths"));
  }
}

TEST(SurfaceFiles, FindTheFacesOfAdjacencyLists) {
  const std::string cube =
      R"({"vertices": [[0,0,0],[1,0,0],[1,1,0],[0,1,0],[0,0,1],[1,0,1],[1,1,1],[0,1,1]], "adjacency": )";
  EXPECT_DOUBLE_EQ(
      cost_in("a.json", cube + "[[1,3,4],[2,5],[3,6],[7],[5,7],[6],[7],[]]}", {0, 0, 0}, {1, 1, 1}),
      std::sqrt(5));
  const std::string floors = cube + "[[1],[2],[3],[0],[5],[6],[7],[4]]}";
  EXPECT_EQ(cost_in("a.json", floors, {0, 0, 0}, {0, 0, 1}), infinity);
  EXPECT_DOUBLE_EQ(cost_in("a.json", floors, {0, 0, 1}, {1, 1, 1}), std::sqrt(2));
  EXPECT_THAT(error_in("a.json", cube + "[[1,4],[2],[3],[0]]}"),
              HasSubstr("0,0,0 to 0,0,1 is in no flat loop"));
  // A ramp with a hole, and a pyramid, which has no base.
  EXPECT_DOUBLE_EQ(
      cost_in("a.json", R"({"vertices": [[0,0,0],[8,0,6],[8,4,6],[0,4,0],[4,1,3],[6,2,4.5],[4,3,3]],
    "adjacency": [[1],[2],[3],[0],[5],[6],[4]]})",
              {0, 2, 0}, {8, 2, 6}),
      2 * std::hypot(5, 1));
  EXPECT_GT(cost_in("a.json", R"({"vertices": [[0,0,0],[4,0,0],[4,4,0],[0,4,0],[2,2,1]],
    "adjacency": [[1,4],[2,4],[3,4],[0,4],[]]})",
                    {2, 0, 0}, {2, 4, 0}),
            4.1);
}

TEST(SurfaceFiles, ReadBackWhatTheyWrite) {
  const Surface map = load_surface(test::source_file("examples/maps/terrace.obj"));
  const SurfaceRoute route = Router{map}.route({5, 0, 2}, {5, 3, 2});
  EXPECT_NEAR(route.cost, std::hypot(7, 5) + 5 + 3 + std::hypot(11, 2), 1e-12);
  for (const char* name : {"saved.obj", "saved.gltf", "saved.glb", "saved.wkt"}) {
    save_surface(map, test::scratch_file(name), route.path);
    EXPECT_NEAR(Router{load_surface(test::scratch_file(name))}.cost({5, 0, 2}, {5, 3, 2}),
                route.cost, 1e-12)
        << name;
  }
}

TEST(Bake, FitsTheAgent) {
  const auto cost_for = [](const Agent& agent, Point3 from, Point3 to) {
    return Router{load_surface(test::source_file("examples/maps/warehouse.obj"), {.bake = agent})}
        .cost(from, to, {.snap = agent.step / 2});
  };
  const Point3 floor{2, 0, 14};
  EXPECT_NEAR(cost_for({}, floor, {22, 0, 14}), 20, 0.01);
  EXPECT_LT(cost_for({}, floor, {22, 4, 2}), 36);
  EXPECT_EQ(cost_for({.slope = 15}, floor, {22, 4, 2}), infinity);
  EXPECT_EQ(cost_for({.height = 4}, floor, {22, 0, 14}), infinity);
  EXPECT_EQ(cost_for({}, floor, {8.5, 1.5, 9.5}), infinity);
  EXPECT_LT(cost_for({.step = 1.7}, floor, {8.5, 1.5, 9.5}), 10);
  EXPECT_LT(cost_for({.radius = 0.3}, floor, {8.5, 0, 11.5}), 8);
  EXPECT_EQ(cost_for({.radius = 1.2}, floor, {8.5, 0, 11.5}), infinity);
  EXPECT_THAT(test::error_of([&] { cost_for({.voxel = 1e-4}, floor, floor); }),
              HasSubstr("too small"));
}

// A crack between two of Recast's polygons would be a rim that runs along another.
void expect_no_cracks(const Surface& map) {
  const SurfaceMesh& mesh = map.impl().network;
  for (std::uint32_t edge = 0; edge < mesh.mesh.edges.size(); ++edge) {
    if (!mesh.is_open(edge)) continue;
    const Point3 middle = between(mesh.points[mesh.tail(edge)], mesh.points[mesh.head(edge)], 0.5);
    for (std::uint32_t other = 0; other < mesh.mesh.edges.size(); ++other) {
      const Point3 from = mesh.points[mesh.tail(other)];
      const Point3 to = mesh.points[mesh.head(other)];
      const Point seen = seen_along(1, middle);
      if (other == edge || !mesh.is_open(other) ||
          distance(seen, nearest_on_segment(seen, seen_along(1, from), seen_along(1, to))) > 1e-4)
        continue;
      EXPECT_GT(distance(middle, between(from, to, nearest_share(middle, from, to))), 0.5)
          << middle.x << ',' << middle.y << ',' << middle.z;
    }
  }
}

TEST(SurfaceData, EveryLevelBakesAndRoutesBetweenFloors) {
  BEEWAY_NEEDS_DATA();
  for (const char* name : {"dungeon", "nav_test", "undulating"}) {
    SCOPED_TRACE(name);
    const Surface map = load_surface(test::data_file(std::string{"levels/"} + name + ".obj"),
                                     {.bake = Agent{}, .route_table = RouteTableUse::never});
    expect_no_cracks(map);
    Router router{map};
    std::mt19937 random{1};
    double climb = 0;
    for (int query = 0; query < 500; ++query) {
      const Point3 from = map.vertices()[random() % map.vertices().size()];
      const Point3 to = map.vertices()[random() % map.vertices().size()];
      if (router.route(from, to)) climb = std::max(climb, to.y - from.y);
    }
    EXPECT_GT(climb, 2 * Agent{}.height);
  }
}

TEST(SurfaceData, TheReadyMeshIsTheSameInBothFormats) {
  BEEWAY_NEEDS_DATA();
  const Surface obj = load_surface(test::data_file("levels/level.nav.obj"));
  const Surface glb = load_surface(test::data_file("levels/level.nav.glb"));
  const std::span<const Point3> places = obj.vertices().subspan(100, 60);
  EXPECT_THAT(Router{glb}.matrix(places, places),
              testing::Pointwise(testing::DoubleNear(1e-4), Router{obj}.matrix(places, places)));
}

TEST(SurfaceCommand, AnswersBatchesAndMatricesFromASavedMap) {
  write_scratch("q.csv",
                "from_x,from_y,from_z,to_x,to_y,to_z\n4,0,4,4,3,4\n10,3,1,10,0,6\n0,1,0,1,0,1\n");
  write_scratch("p.csv", "id,x,y,z\nlow,10,0,6\nhigh,10,3,4\n");
  for (const char* table : {"auto", "never"}) {
    ASSERT_EQ(shell(std::string{"beeway index examples/maps/terrace.obj --links "
                                "examples/maps/terrace-links.csv -o t.bwy --route-table "} +
                    table)
                  .status,
              0);
    EXPECT_EQ(shell("beeway route t.bwy --queries q.csv --cost-only").out,
              "from_x,from_y,from_z,to_x,to_y,to_z,status,cost,link_steps\n"
              "4,0,4,4,3,4,ok,9,\n10,3,1,10,0,6,ok,5,\n0,1,0,1,0,1,start_blocked,,\n");
    EXPECT_THAT(shell("beeway matrix t.bwy --origins p.csv --destinations p.csv").out,
                HasSubstr("high,low,ok,2\n"));
  }
  EXPECT_THAT(shell("beeway reach t.bwy --from 0,0,0 --budget 10 --format csv").out,
              testing::StartsWith(
                  "x,y,z,cost,previous_x,previous_y,previous_z\n0,0,0,0,,,\n0,0,10,10,0,0,0\n"));
  EXPECT_THAT(shell("beeway route t.bwy --from 0,0,0 --to 3,0,4 --format geojson").out,
              HasSubstr("[[0, 0, 0], [3, 0, 4]]"));
}

TEST(SurfaceCommand, SaysWhenARouteClimbsAWall) {
  const std::string up_the_crate =
      "beeway route examples/maps/warehouse.obj --from 7,0.5,9 --to 8,1.5,9";
  EXPECT_THAT(shell(up_the_crate).out, HasSubstr("--bake"));
  EXPECT_THAT(shell(up_the_crate + " --cost-only").out, HasSubstr("--bake"));
  EXPECT_THAT(shell(up_the_crate + " --slope 45").out, HasSubstr("start_blocked"));
  EXPECT_THAT(shell(up_the_crate + " --radius 1").err, HasSubstr("--radius goes with --bake"));
}

TEST(SurfaceCommand, DrawsPicturesAndModels) {
  const std::string route =
      "beeway route examples/maps/terrace.obj --from 5,0,2 --to 5,3,2 --draw ";
  ASSERT_EQ(shell(route + "r.svg && " + route + "r.glb && " + route + "r.obj").status, 0);
  EXPECT_THAT(test::contents(test::scratch_file("r.svg")), HasSubstr("#e87a0c"));
  EXPECT_THAT(test::contents(test::scratch_file("r.glb")), HasSubstr(R"("name":"route")"));
  EXPECT_THAT(test::contents(test::scratch_file("r.obj")), HasSubstr("o route\nv 5 0 2\n"));
  EXPECT_THAT(shell("beeway info examples/maps/room.wkt --draw r.glb").err,
              HasSubstr("only a surface in 3D"));
}

TEST(RegionCommand, StatesItsToleranceAndKeepsRegionsInFiles) {
  const std::string ends = " --from 5,40 --to 92,45 --format json";
  const std::string marsh = "examples/maps/marsh.geojson --cost-property cost";
  const std::string answer = shell("beeway route " + marsh + ends).out;
  EXPECT_THAT(answer, HasSubstr(R"("tolerance": 0.01})"));
  EXPECT_EQ(shell("beeway index " + marsh + " -o m.bwy && beeway route m.bwy" + ends).out, answer);
  EXPECT_EQ(
      shell("beeway convert m.bwy -o m.geojson && beeway route m.geojson --cost-property cost" +
            ends)
          .out,
      answer);
  EXPECT_THAT(shell("beeway route m.bwy --tolerance 0.1%" + ends).out,
              HasSubstr(R"("tolerance": 0.001})"));
  EXPECT_THAT(shell("beeway route m.bwy --tolerance 5" + ends).err,
              HasSubstr("such as 0.01 or 1%"));
}

}  // namespace
}  // namespace beeway
