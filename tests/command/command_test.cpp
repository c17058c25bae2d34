#include <fmt/core.h>

#include <random>

#include "io/json.h"
#include "support/support.h"

namespace beeway {
namespace {

using test::shell;
using testing::HasSubstr;
using testing::Not;

class Command : public testing::Test {
 protected:
  Command() { test::write_scratch("g.csv", "from,to,weight\na,b,1.5\nb,c,2.5\nx,y,1\n"); }
};

TEST_F(Command, PrintsOneRouteInEveryFormat) {
  const std::string route = "beeway route g.csv --from a --to c";
  EXPECT_EQ(shell(route).out, "a -> b -> c ( 4 )\n");
  EXPECT_EQ(shell(route + " --cost-only").out, "4\n");
  EXPECT_EQ(shell(route + " -o r.JSON && cat r.JSON").out,
            "{\"status\": \"ok\", \"cost\": 4.0, \"path\": [\"a\", \"b\", \"c\"]}\n");
  EXPECT_EQ(shell(route + " --format csv --paths").out,
            "from,to,status,cost,steps,path\na,c,ok,4,2,a -> b -> c\n");
  test::write_scratch("n.csv", "id,lon,lat\na,1,2\nb,3,4\nc,5,6\nx,0,0\ny,0,1\n");
  const JsonDocument drawn{shell(route + " --nodes n.csv --format geojson").out};
  EXPECT_EQ(simdjson::minify(drawn.root().at_pointer("/features/0/geometry")),
            R"({"type":"LineString","coordinates":[[1,2],[3,4],[5,6]]})");
}

TEST_F(Command, PassesThroughEachViaAndFindsTheNearestGoal) {
  EXPECT_THAT(shell("beeway route g.csv --from a --via c --to b").out,
              testing::StartsWith("a -> b -> c -> b ( 6.5 )\n"));
  EXPECT_THAT(shell("beeway route g.csv --from a --via c --to b --budget 6").out,
              testing::StartsWith("budget_exceeded"));
  EXPECT_EQ(shell("beeway route g.csv --from b --to x --to c --to a").out, "b -> a ( 1.5 )\n");
}

TEST_F(Command, ExitsWithOneForNoRouteButNotInABatch) {
  const auto single = shell("beeway route g.csv --from a --to x --format json");
  EXPECT_EQ(single.status, 1);
  EXPECT_EQ(single.out, "{\"status\": \"unreachable\", \"cost\": null, \"path\": []}\n");
  test::write_scratch("q.csv", "note,ID,From,To\nn,007,a,x\nn,8,c,c\n");
  const auto batch = shell("beeway route g.csv --queries q.csv --stats --threads 3");
  EXPECT_EQ(batch.status, 0);
  EXPECT_EQ(batch.out, "id,from,to,status,cost,steps\n007,a,x,unreachable,,\n8,c,c,ok,0,0\n");
  const JsonDocument stats{batch.err};
  EXPECT_EQ(as_whole(required_member(stats.root(), "queries"), ""), 2);
  EXPECT_EQ(as_whole(required_member(stats.root(), "threads"), ""), 3);
}

TEST_F(Command, PrintsReachAndMatrices) {
  EXPECT_EQ(shell("beeway reach g.csv --from a --from y --budget 1.5 --format csv").out,
            "node,cost,previous\na,0,\nb,1.5,a\nx,1,y\ny,0,\n");
  test::write_scratch("o.csv", "id,node\nhome,a\n");
  test::write_scratch("d.csv", "node\nc\nx\nb\n");
  EXPECT_EQ(shell("beeway matrix g.csv --origins o.csv --destinations d.csv").out,
            "origin,destination,status,cost\nhome,c,ok,4\nhome,x,unreachable,\nhome,b,ok,1.5\n");
  EXPECT_THAT(shell("beeway matrix g.csv --origins d.csv --destinations d.csv --blocked b").out,
              testing::AllOf(HasSubstr("c,b,goal_blocked,\n"), HasSubstr("b,c,start_blocked,\n")));
  for (const std::string line : {"reach g.csv --from a", "info g.csv",
                                 "matrix g.csv --origins d.csv --destinations d.csv"}) {
    EXPECT_NO_THROW(JsonDocument{shell("beeway " + line + " --format json").out}) << line;
  }
}

TEST_F(Command, GivesTheSameOutputOnAnyNumberOfThreads) {
  std::mt19937 random{1};
  std::string edges = "from,to,weight\n";
  std::string queries = "from,to,node\n";
  for (int i = 0; i < 3000; ++i)
    edges += fmt::format("{},{},0.{}\n", i % 900, random() % 900, i % 4);
  for (int i = 0; i < 300; ++i) queries += fmt::format("{},{},{}\n", i, random() % 900, i);
  test::write_scratch("e.csv", edges);
  test::write_scratch("q.csv", queries);
  for (const std::string line : {"beeway route e.csv --queries q.csv --format json",
                                 "beeway matrix e.csv --origins q.csv --destinations q.csv"}) {
    const std::string alone = shell(line + " --threads 1").out;
    EXPECT_GT(alone.size(), 10'000);
    EXPECT_TRUE(alone == shell(line + " --threads 5").out) << line;
  }
}

TEST_F(Command, RefusesBadInputAndLeavesFilesWhole) {
  test::write_scratch("q.csv", "from,to\na,b\na,B\n");
  test::write_scratch("old.csv", "kept");
  const std::vector<std::pair<std::string, std::string>> cases{
      {"route g.csv --queries q.csv -o old.csv", "q.csv: line 3: no node is called \"B\", but"},
      {"route absent.csv --from a --to b", "absent.csv: cannot be opened"},
      {"route g.csv --from a", "--to"},
      {"route g.csv --from a --from b --to c", "more than once"},
      {"route g.csv --from a --to c --radius 1 -o old.csv", "--radius does not apply"},
      {"route g.csv --from a --to c --algorithm bfs", "equal weights"},
      {"route g.csv --from a --to c --budget -1", "negative"},
      {"route g.csv --from a --to c --format geojson -o old.csv", "coordinates"},
      {"route g.csv --from a --to c -o ./g.csv", "is an input"},
      {"route g.csv --from a --to c --draw none/g.svg", "cannot be written"},
      {"route g.csv --from a --to c --draw g.gif", ".svg or a .png"},
      {"route g.csv --from a --to c -o /dev/full", "No space"},
      {"route g.csv --form a", "no option --form"},
      {"rout g.csv", "--help"},
  };
  for (const auto& [line, cause] : cases) {
    const auto outcome = shell("beeway " + line);
    EXPECT_EQ(outcome.status, 2) << line;
    EXPECT_EQ(outcome.out, "") << line;
    EXPECT_THAT(outcome.err, HasSubstr(cause));
  }
  EXPECT_EQ(shell("cat old.csv; ls -A | grep part").out, "kept");
}

TEST_F(Command, KeepsNamesAsText) {
  test::write_scratch("n.json", R"({"=1+1": {"<b>&\u001b[2J": 1}})");
  EXPECT_THAT(shell("beeway reach n.json --from =1+1 --format csv").out, HasSubstr("\n'=1+1,0,"));
  EXPECT_THAT(shell("beeway reach n.json --from =1+1 --draw n.svg").out, Not(HasSubstr("\x1b")));
  EXPECT_THAT(shell("cat n.svg").out, HasSubstr("&lt;b&gt;&amp;\\x1b[2J"));
}

TEST_F(Command, PointsOutNamesThatDifferOnlyInCase) {
  test::write_scratch("e.csv", "from,to\nhut,Lake\nLAKE,peak\n");
  EXPECT_THAT(shell("beeway route e.csv --from hut --to peak").err, HasSubstr("letter case"));
}

TEST_F(Command, DrawsTheRoutesOfABatch) {
  test::write_scratch("q.csv", "from,to\na,c\nx,y\n");
  EXPECT_THAT(shell("beeway route g.csv --queries q.csv --draw b.svg >/dev/null; cat b.svg").out,
              HasSubstr("2 routes"));
}

TEST_F(Command, ReadsTheEncodingThatItIsTold) {
  const std::string info = "iconv -t UTF-16 g.csv >wide.csv; beeway route wide.csv --from a --to c";
  EXPECT_THAT(shell(info).err, HasSubstr("--encoding UTF-16"));
  EXPECT_EQ(shell(info + " --encoding UTF-16 --cost-only").out, "4\n");
}

TEST_F(Command, DrawsPictures) {
  EXPECT_EQ(
      shell("beeway route g.csv --from a --to c --explored --draw g.png >/dev/null; head -c4 g.png")
          .out,
      "\x89PNG");
  EXPECT_THAT(shell("beeway spiral 11 17 --draw s.svg; cat s.svg").out, HasSubstr(">37</text>"));
}

}  // namespace
}  // namespace beeway
