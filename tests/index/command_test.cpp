// `beeway index`, and .bwy files as the maps of every command.
#include <fmt/core.h>

#include "same_answers.h"
#include "support/tiled_maps.h"

namespace beeway::test {
namespace {

using testing::HasSubstr;

std::string output_of(const std::string& line) {
  const Outcome outcome = shell(line);
  EXPECT_EQ(outcome.status, 0) << line << '\n' << outcome.err;
  return outcome.out;
}

// The costs in the CSV that a command prints, with infinity where there is none.
std::vector<double> printed_costs(const std::string& line) {
  const std::string text = output_of(line + " --format csv");
  const std::string header = text.substr(0, text.find("cost"));
  const std::size_t column = std::ranges::count(header, ',');
  std::vector<double> costs;
  for (const auto& row : csv_rows(text)) {
    costs.push_back(column >= row.size() || row[column].empty() ? infinity
                                                                : std::stod(row[column]));
  }
  return costs;
}

TEST(IndexCommand, MakesAMapForEveryCommand) {
  output_of("beeway index examples/maps/maze.txt --moves 4 -o maze.bwy");
  write_scratch("places.csv", "x,y\n1,1\n17,9\n0,0\n5,5\n");
  for (const char* command :
       {"route {} --from 1,1 --to 17,9 --cost-only", "reach {} --from 1,1 --budget 9",
        "route {} --from 1,1 --to 17,9 --cost-only --algorithm bfs",
        "matrix {} --origins places.csv --destinations places.csv"}) {
    const auto on = [&](const char* map) {
      return output_of("beeway " + fmt::format(fmt::runtime(command), map));
    };
    EXPECT_EQ(on("maze.bwy"), on("examples/maps/maze.txt --moves 4")) << command;
  }
  EXPECT_THAT(output_of("beeway info maze.bwy"), HasSubstr("index: hierarchy with hub labels"));
  EXPECT_THAT(shell("beeway route maze.bwy --from 1,1 --to 17,9 --stats").err,
              HasSubstr("hub labels"));
  output_of("beeway convert maze.bwy -o maze.csv && beeway info maze.bwy --draw maze.svg");
}

TEST(IndexCommand, KeepsTheMapsOptions) {
  output_of("beeway index examples/maps/hills.csv --as costs --hex odd-r -o hills.bwy");
  EXPECT_THAT(output_of("beeway info hills.bwy"), HasSubstr("index: landmarks"));
  output_of("beeway index hills.bwy -o again.bwy && beeway info again.bwy --as costs --hex odd-r");
  const Outcome other = shell("beeway info again.bwy --hex even-q");
  EXPECT_EQ(other.status, 2);
  EXPECT_THAT(other.err, HasSubstr("--hex even-q is not among them"));
}

TEST(IndexCommand, RefusesADamagedFile) {
  const Outcome cut = shell(
      "beeway index examples/maps/trails.csv -o whole.bwy && head -c 999 whole.bwy > cut.bwy && "
      "beeway info cut.bwy");
  EXPECT_EQ(cut.status, 2);
  EXPECT_EQ(cut.out, "");
  EXPECT_THAT(cut.err, HasSubstr("cut.bwy: the file is damaged"));
}

// These files stand for users' data, and are never written again.
TEST(IndexCommand, OpensTheFilesOfTheFirstRelease) {
  const auto cost = [](const char* file, const char* ends) {
    return std::stod(
        output_of(fmt::format("beeway route '{}/{}.bwy' {} --cost-only",
                              source_file("tests/index/stored").string(), file, ends)));
  };
  EXPECT_EQ(cost("graph", "--from a --to d"), 7.5);
  EXPECT_EQ(cost("graph", "--from b --to a"), 2);
  EXPECT_EQ(cost("maze", "--from 0,0 --to 4,0"), 8);
  EXPECT_EQ(cost("hexagons", "--from 0,0 --to 2,0"), 3);
  EXPECT_DOUBLE_EQ(cost("polygons", "--from 0,3 --to 8,3"), std::sqrt(20) + 1 + std::sqrt(13));
  EXPECT_NEAR(cost("surface", "--from 0,1,0 --to 4,1,3"), 7, 1e-12);
  const char* round_wall = "--from=-0.75,1.25 --to 3.25,1.25";
  EXPECT_NEAR(cost("robot-grid", round_wall), 3 * std::sqrt(2) + 2, 1e-12);
  EXPECT_NEAR(cost("robot-polygons", round_wall), 3.5 * std::sqrt(2) + 0.5, 1e-12);
  EXPECT_NEAR(cost("regions", "--from 1,2 --to 9,2"), 12, 1e-9);
  EXPECT_NEAR(cost("network", "--from 1,0 --to 3,4"), 6, 1e-12);
  EXPECT_NEAR(cost("globe", "--from 0,0 --to 0.01,0"), 6378137 * std::numbers::pi / 18'000, 1e-6);
}

// The limit on a file's size sends a signal in the middle of the writing.
TEST(IndexCommand, LeavesAnOlderFileWholeWhenInterrupted) {
  output_of("mkdir kept && beeway index examples/maps/trails.csv -o kept/map.bwy");
  const std::string older = contents(scratch_file("kept/map.bwy"));
  EXPECT_NE(shell("ulimit -f 4; beeway index examples/maps/maze.txt -o kept/map.bwy").status, 0);
  EXPECT_TRUE(contents(scratch_file("kept/map.bwy")) == older);
  EXPECT_EQ(output_of("ls -A kept"), "map.bwy\n");
}

void expect_same_costs(const std::string& map, const std::string& options,
                       const std::string& queries) {
  SCOPED_TRACE(map);
  const std::string original = fmt::format("'{}' {}", data_file(map).string(), options);
  const std::string asking = fmt::format(" --queries '{}'", data_file(queries).string());
  output_of("beeway index " + original + " -o real.bwy");
  const std::vector<double> expected =
      printed_costs("beeway route " + original + asking + " --cost-only");
  const std::vector<double> found = printed_costs("beeway route real.bwy" + asking);
  ASSERT_EQ(found.size(), expected.size());
  ASSERT_FALSE(found.empty());
  for (std::size_t i = 0; i < found.size(); ++i)
    ASSERT_PRED2(is_same_cost, found[i], expected[i]) << "row " << i;
}

// Every map in a folder that has queries beside it.
void expect_same_costs_in(const std::string& folder, const std::string& options) {
  std::size_t maps = 0;
  for (const auto& entry : std::filesystem::directory_iterator{data_file(folder)}) {
    const std::filesystem::path map = std::filesystem::path{folder} / entry.path().filename();
    if (map.extension() == ".pgm") continue;
    for (const std::string& queries :
         {map.string() + ".scen",
          std::filesystem::path{map}.replace_extension(".queries.csv").string()}) {
      if (!std::filesystem::exists(data_file(queries))) continue;
      expect_same_costs(map, options, queries);
      ++maps;
    }
  }
  EXPECT_GT(maps, 0);
}

TEST(IndexData, Graphs) {
  BEEWAY_NEEDS_DATA();
  expect_same_costs("graphs/USA-road-d.NY.gr.gz", "", "graphs/USA-road-d.NY.queries.csv");
  expect_same_costs("graphs/sleeping_giant/edgelist_sleeping_giant.csv", "--weight distance",
                    "graphs/sleeping_giant/sleeping_giant.queries.csv");
}

TEST(IndexData, Grids) {
  BEEWAY_NEEDS_DATA();
  expect_same_costs_in("grids", "");
}

TEST(IndexData, TiledMaps) {
  BEEWAY_NEEDS_DATA();
  for (const auto& [map, options] : test::answered_tiled_maps()) {
    expect_same_costs("tiled/" + map, options,
                      "tiled/" + map.substr(0, map.find('.')) + ".queries.csv");
  }
}

TEST(IndexData, Polygons) {
  BEEWAY_NEEDS_DATA();
  expect_same_costs_in("meshes", "");
  expect_same_costs_in("polygon-cases", "--as polygons");
}

TEST(IndexData, RealPlaces) {
  BEEWAY_NEEDS_DATA();
  expect_same_costs_in("buildings", "");
  expect_same_costs_in("sea", "");
  expect_same_costs_in("ros", "");
}

}  // namespace
}  // namespace beeway::test
