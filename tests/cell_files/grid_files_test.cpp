// Grid files, through the library and through the command.
#include "beeway/grid_files.h"

#include <sstream>

#include "support/support.h"

namespace beeway::test {
namespace {

using testing::HasSubstr;

std::string costs_text(const Grid& grid) {
  std::ostringstream text;
  for (int y = 0; y < grid.height(); ++y) {
    for (int x = 0; x < grid.width(); ++x)
      text << grid.cost({x, y}) << (x + 1 < grid.width() ? ' ' : '/');
  }
  return text.str();
}

using NamedText = std::pair<std::string, std::string>;

TEST(GridFiles, AMazeReadsTheSameHoweverItIsWritten) {
  using namespace std::string_literals;
  for (const auto& [name, text] : std::vector<NamedText>{
           {"a.txt", "011\n000\n"},
           {"a.txt", "\xEF\xBB\xBF\r\n .## \r\n ...\r\n\r\n"},
           {"a.txt", "0 1  1\n0 0 0"},
           {"a.txt", "0.0e+00 1.0e+00 1.0e+00\n0.0 0.0 0.0\n"},
           {"a.txt", "[[0, 1, 1],\n [0, 0, 0]]"},
           {"a.csv", "0,1,1,\n\"0\",0,0\n,,\n"},
           {"a.tsv", "0\t1\t1\n0\t0\t0\n"},
           {"a.json", "[[0, 1, 1.0], [0, 0, 0]]"},
           {"a.json", R"([".##", "..."])"},
           {"a.map", "type octile\r\nwidth 3\r\nheight 2\r\nmap\r\nG@T\r\n.S.\r\n"},
           {"a.pbm", "P1\n# drawn\n3 2\n011 000"},
           {"a.pbm", "P4 3 2\n\x60\0"s},
           {"a.pgm", "P2 3 2 1\n1 0 0\n1 1 1\n"},
           {"a.ppm", "P3 3 2 9  0 9 0  9 0 0  0 0 9  9 9 9  9 9 9  9 9 9"},
           {"a.pgm", "P5 3 2 255\n\xFF\0\x7F\x80\xFF\xFF"s}}) {
    EXPECT_EQ(costs_text(load_grid(write_scratch(name, text))), "1 inf inf/1 1 1/") << text;
  }
  EXPECT_EQ(costs_text(load_grid(write_scratch("a.txt", "###\n  #\n"))), "inf inf inf/1 1 inf/");
  EXPECT_EQ(costs_text(load_grid(write_scratch("a.txt", "# #\n   \n"))), "inf 1 inf/1 1 1/");
}

TEST(GridFiles, CostsReadTheSameHoweverTheyAreWritten) {
  for (const auto& [name, text] : std::vector<NamedText>{{"b.txt", "1.5 inf\n12 3\n"},
                                                         {"b.csv", "1.5,#\n12,3\n"},
                                                         {"b.csv", "1,5;Inf\n12;3\n"},
                                                         {"b.json", "[[1.5, Infinity], [12, 3]]"},
                                                         {"b.json", R"([[1.5, "inf"], [12, 3]])"},
                                                         {"b.json", "[[1.5, null], [12, 3]]"}}) {
    EXPECT_EQ(costs_text(load_cost_grid(write_scratch(name, text))), "1.5 inf/12 3/") << text;
  }
  EXPECT_EQ(costs_text(load_cost_grid(write_scratch("b.txt", "19\n#2\n"))), "1 9/inf 2/");
  EXPECT_EQ(costs_text(load_cost_grid(write_scratch("b.txt", "1.5\n2.5\n"))), "1.5/2.5/");
  EXPECT_EQ(costs_text(load_cost_grid(write_scratch("b.pgm", {"P5 2 1 255\n\x07\0", 13}))),
            "7 inf/");
}

TEST(GridFiles, AFaultIsNamedWithItsLine) {
  const auto maze_error = [](const char* name, std::string_view text) {
    return error_of([&] { std::ignore = load_grid(write_scratch(name, text)); });
  };
  EXPECT_THAT(maze_error("c.txt", "000\n00\n"), HasSubstr("c.txt: line 2: this row has 2 cells"));
  EXPECT_THAT(maze_error("c.txt", "000\n0é0\n"), HasSubstr("line 2: cell 1,1: found \"é\""));
  EXPECT_THAT(maze_error("c.txt", "10 1\n1 10\n"), HasSubstr("--as costs"));
  EXPECT_THAT(maze_error("c.txt", "\n"), HasSubstr("no cells"));
  EXPECT_THAT(maze_error("c.json", "[[0], [true]]"), HasSubstr("row 2: a cell must be a number"));
  EXPECT_THAT(maze_error("c.png", "not a picture"), HasSubstr("not a PNG"));
  EXPECT_THAT(maze_error("c.pgm", "P5 60000 60000 255\n"), HasSubstr("too large"));
  EXPECT_THAT(maze_error("c.pgm", "P5 3 2 255\nab"), HasSubstr("cut short"));
  EXPECT_THAT(maze_error("c.map", "height 2\nwidth 2\nmap\n..\n"), HasSubstr("ends after 1 rows"));
  EXPECT_THAT(maze_error("c.map", "height 1\nwidth 2\nmap\n...\n"), HasSubstr("line 4"));
  EXPECT_THAT(maze_error("c.map", "height 99999\nwidth 99999\nmap\n"), HasSubstr("too large"));
  for (const char* cost : {"0", "-1", "nan", "x", "1e300"}) {
    const auto file = write_scratch("c.txt", std::string{"1 1\n1 "} + cost);
    EXPECT_THAT(error_of([&] { std::ignore = load_cost_grid(file); }),
                HasSubstr("line 2: cell 1,1"));
  }
}

TEST(GridFiles, WhatIsSavedReadsBack) {
  const Grid maze = load_grid(source_file("examples/maps/maze.txt"));
  const Grid hills = load_cost_grid(source_file("examples/maps/hills.csv"));
  for (const char* name : {"d.txt", "d.csv", "d.json", "d.map", "d.png"}) {
    const auto file = scratch_file(name);
    save_grid(maze, file);
    EXPECT_EQ(costs_text(load_grid(file)), costs_text(maze));
    if (file.extension() == ".map" || file.extension() == ".png") {
      EXPECT_THAT(error_of([&] { save_grid(hills, file); }), HasSubstr("cannot hold"));
    } else {
      save_grid(hills, file);
      EXPECT_EQ(costs_text(load_cost_grid(file)), costs_text(hills));
    }
  }
}

TEST(GridFiles, UnitsShareOneMapOfTerrain) {
  const TerrainTable table = load_terrain_table(source_file("examples/maps/fort-terrain.csv"));
  Grid fort = load_terrain_grid(source_file("examples/maps/fort.txt"), table, {Moves::four});
  Router router{fort};
  EXPECT_EQ(router.cost({1, 0}, {4, 0}), 5);
  EXPECT_EQ(router.cost({1, 0}, {4, 0}, {.unit = table.unit("Horse")}), 9);
  EXPECT_EQ(router.cost({8, 0}, {9, 5}, {.unit = table.unit("boat")}), 6);
  EXPECT_TRUE(fort.line_of_sight({7, 0}, {10, 0}));
  EXPECT_FALSE(fort.line_of_sight({1, 0}, {4, 0}));
  EXPECT_THAT(error_of([&] { std::ignore = table.unit("kite"); }),
              HasSubstr("only foot, horse, boat"));

  load_edges(source_file("examples/maps/fort-edges.csv"), fort);
  EXPECT_EQ(router.cost({5, 1}, {6, 1}), 7);
  EXPECT_EQ(router.cost({5, 1}, {6, 1}, {.open = {"gate"}}), 1);
  EXPECT_EQ(router.cost({0, 3}, {0, 4}), 1);
  EXPECT_EQ(router.cost({0, 4}, {0, 3}), 3);
  EXPECT_EQ(router.cost({10, 0}, {7, 0}), 3);
  const auto bad =
      write_scratch("e.csv", "from_x,from_y,to_x,to_y,kind\n0,0,1,0,wall\n0,0,2,0,wall\n");
  EXPECT_THAT(error_of([&] { load_edges(bad, fort); }),
              HasSubstr("e.csv: line 3: an edge lies between"));
}

std::string route_cost(const std::string& arguments) {
  const Outcome outcome = shell("beeway route --cost-only " + arguments);
  return outcome.out + outcome.err;
}

TEST(GridCommand, OptionsChangeTheMapAndTheQuery) {
  write_scratch("open.txt", "000000\n000000\n000000\n000000\n");
  write_scratch("row.csv", "1,3,5\n");
  const std::string along = "open.txt --moves 4 --from 0,0 --to 5,0 ";
  EXPECT_EQ(route_cost(along + "--algorithm bfs"), "5\n");
  EXPECT_EQ(route_cost(along + "--wrap x"), "1\n");
  EXPECT_EQ(route_cost(along + "--cell 2,0=1.5"), "5.5\n");
  EXPECT_EQ(route_cost(along + "--blocked 2,0"), "7\n");
  EXPECT_EQ(route_cost(along + "--zone 2,0 --zone 2,1"), "9\n");
  EXPECT_EQ(route_cost(along + "--enemy 2,1"), "11\n");
  EXPECT_EQ(route_cost(along + "--radius 0.6 --snap 1.5").substr(0, 20), "3\nstart moved: 1.414");
  EXPECT_THAT(route_cost(along + "--radius 0.6 --snap 1.4"), HasSubstr("start_blocked"));
  EXPECT_EQ(route_cost(along + "--cell 5,0=inf --snap 1"), "4\nstart moved: 0\ngoal moved: 1\n");
  EXPECT_EQ(route_cost(along + "--within 2"), "3\n");
  EXPECT_EQ(route_cost(along + "--to 0,2"), "2\n");
  EXPECT_THAT(route_cost(along + "--no-stop 5,0 --partial"), HasSubstr("4\npartial"));
  EXPECT_THAT(route_cost(along + "--turns 1,2"), HasSubstr("turns: 3"));
  EXPECT_THAT(route_cost(along + "--algorithm astar --max-explored 2"), HasSubstr("budget"));
  EXPECT_EQ(route_cost("open.txt --hex odd-r --from 0,0 --to 2,2"), "3\n");
  EXPECT_EQ(route_cost("open.txt --origin -5,-1 --from -5,-1 --to 0,-1"), "5\n");
  EXPECT_EQ(route_cost("row.csv --as costs --from 0,0 --to 2,0"), "8\n");
  EXPECT_EQ(route_cost("row.csv --as costs --mean-cost --from 0,0 --to 2,0"), "6\n");
}

TEST(GridCommand, BadUsageIsRefusedWithNothingPrinted) {
  write_scratch("row.txt", "1 3 5\n");
  for (const auto& [arguments, cause] :
       std::vector<NamedText>{{"--algorithm bfs --moves 4", "equal cost"},
                              {"--hex odd-r --moves 4", "--moves"},
                              {"--cell 9,9=1", "outside the map"},
                              {"--cell 0,0=0", "positive"},
                              {"--open gate", "no door"},
                              {"--turns 0", "positive"},
                              {"--unit boat", "--terrain"},
                              {"--blocked 0.5,0", "whole numbers"},
                              {"--layer Ground", "does not apply"}}) {
    const Outcome outcome =
        shell("beeway route row.txt --as costs --from 0,0 --to 2,0 " + arguments);
    EXPECT_EQ(outcome.status, 2) << arguments;
    EXPECT_EQ(outcome.out, "");
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
}

TEST(GridCommand, AFlowFieldCountsTheCostOfGettingToTheGoal) {
  write_scratch("row.txt", "1 3 5\n");
  const std::string reach = "beeway reach row.txt --as costs --from 2,0 --format csv";
  const std::string header = "x,y,cost,previous_x,previous_y\n";
  EXPECT_EQ(shell(reach + " --budget 3").out, header + "2,0,0,,\n1,0,3,2,0\n");
  EXPECT_EQ(shell(reach + " --flow").out, header + "0,0,8,1,0\n1,0,5,2,0\n2,0,0,,\n");
}

TEST(GridCommand, PicturesShowTheAnswer) {
  const std::string fort =
      " examples/maps/fort.txt --terrain examples/maps/fort-terrain.csv --edges "
      "examples/maps/fort-edges.csv --draw p.svg --from 0,0 ";
  const auto picture = [&](const char* command, const char* more) {
    EXPECT_EQ(shell(std::string{"beeway "} + command + fort + more).status, 0);
    return contents(scratch_file("p.svg"));
  };
  EXPECT_THAT(picture("reach", "--budget 3"), HasSubstr(">2.83<"));
  EXPECT_THAT(picture("route", "--to 11,3 --turns 3"), HasSubstr(">7<"));
  EXPECT_NE(picture("route", "--to 11,3 --explored"), picture("route", "--to 11,3"));
  EXPECT_NE(picture("reach", "--flow"), picture("reach", ""));
  EXPECT_NE(picture("sight", "--range 2"), picture("sight", "--range 3"));
}

TEST(GridData, EveryPublishedLengthIsRight) {
  BEEWAY_NEEDS_DATA();
  int maps = 0;
  for (const auto& entry : std::filesystem::directory_iterator{data_file("grids")}) {
    if (entry.path().extension() != ".map") continue;
    ++maps;
    const Grid grid = load_grid(entry.path());
    Router router{grid};
    std::istringstream scenario{contents(entry.path().string() + ".scen")};
    std::string word;
    std::getline(scenario, word);
    Cell from;
    Cell to;
    for (double length = 0;
         scenario >> word >> word >> word >> word >> from.x >> from.y >> to.x >> to.y >> length;) {
      ASSERT_NEAR(router.cost(from, to), length, 0.006) << entry.path();
    }
  }
  EXPECT_EQ(maps, 10);
}

}  // namespace
}  // namespace beeway::test
