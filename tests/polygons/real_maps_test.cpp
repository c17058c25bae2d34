// Real meshes and awkward polygons, against answers from other solvers.
#include <cmath>

#include "beeway/polygon_files.h"
#include "support/solvers/brute_force.h"
#include "support/support.h"

namespace beeway::test {
namespace {

std::vector<std::filesystem::path> maps_with_answers(std::string_view folder) {
  std::vector<std::filesystem::path> maps;
  for (const auto& entry : std::filesystem::directory_iterator(data_file(folder))) {
    if (exists(std::filesystem::path(entry).replace_extension(".queries.csv")))
      maps.push_back(entry);
  }
  std::ranges::sort(maps);
  return maps;
}

void expect_answers(const std::filesystem::path& file, const PolygonMap& map, double factor,
                    std::size_t stride = 1) {
  const double tolerance = file.stem() == "utm-offset" ? 2e-8 : 1e-9;
  const auto rows =
      csv_rows(contents(std::filesystem::path(file).replace_extension(".queries.csv")));
  Router router{map};
  for (std::size_t row = 0; row < rows.size(); row += stride) {
    const auto field = [&](std::size_t column) { return std::stod(rows[row][column]) * factor; };
    const PolygonRoute route = router.route({field(0), field(1)}, {field(2), field(3)});
    SCOPED_TRACE(testing::Message()
                 << file << " row " << row << " by " << router.method() << " at " << factor);
    ASSERT_EQ(route.status == Status::ok, std::isfinite(field(4)));
    if (!route) continue;
    ASSERT_NEAR(route.cost, field(4), tolerance * field(4));
    ASSERT_NEAR(length_of(route.path), route.cost, 1e-12 * route.cost);
    for (std::size_t i = 1; i < route.path.size() && row % 16 == 0; ++i) {
      // A bend at a crossing is rounded, and may lie a hair inside the obstacle.
      const double leg = length_of({route.path[i - 1], route.path[i]});
      ASSERT_NEAR(router.cost(route.path[i - 1], route.path[i], {.snap = 1e-9 * leg}), leg,
                  1e-8 * leg);
    }
  }
}

void expect_answers_every_way(std::string_view folder, std::size_t count, std::size_t stride) {
  const auto files = maps_with_answers(folder);
  ASSERT_EQ(files.size(), count);
  for (const auto& file : files) {
    const PolygonMap map = load_polygons(file);
    expect_answers(file, map, 1);
    expect_answers(file, PolygonMap{map.shapes(), {.corner_graph = CornerGraphUse::never}}, 1,
                   stride);
    for (const double factor : {0x1p14, 0x1p-14})
      expect_answers(file, PolygonMap{scaled(map.shapes(), factor)}, factor);
  }
}

TEST(PolygonData, AwkwardCasesAtThreeScales) {
  BEEWAY_NEEDS_DATA();
  expect_answers_every_way("polygon-cases", 29, 1);
}

TEST(PolygonData, MeshesAtThreeScales) {
  BEEWAY_NEEDS_DATA();
  expect_answers_every_way("meshes", 8, 4);
}

TEST(PolygonData, ConvertedMapsGiveTheSameAnswers) {
  BEEWAY_NEEDS_DATA();
  auto files = maps_with_answers("polygon-cases");
  files.push_back(data_file("meshes/scene_mp_2p_01.mesh"));
  for (const auto& file : files) {
    for (const std::string name : {"copy.geojson", "copy.wkt", "copy.json", "copy.mesh"}) {
      SCOPED_TRACE(name);
      const Outcome outcome =
          shell("beeway convert " + file.string() + " --as polygons -o " + name);
      ASSERT_EQ(outcome.status, 0) << outcome.err;
      expect_answers(file, load_polygons(scratch_file(name)), 1,
                     file.extension() == ".mesh" ? 10 : 1);
    }
  }
}

}  // namespace
}  // namespace beeway::test
