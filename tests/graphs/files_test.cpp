#include <fmt/core.h>

#include "beeway/graph_files.h"
#include "support/support.h"

namespace beeway {
namespace {

using testing::HasSubstr;

double cost_in(std::string_view name, std::string_view content, std::string_view from,
               std::string_view to, const GraphFileOptions& options = {}) {
  const Graph graph = load_graph(test::write_scratch(name, content), options);
  return Router{graph}.cost(graph.node(from), graph.node(to));
}

std::string refusal(std::string_view name, std::string_view content) {
  return test::error_of([&] { std::ignore = load_graph(test::write_scratch(name, content)); });
}

TEST(EdgeList, ReadsTheSameHoweverItWasSaved) {
  for (const std::string_view content : {
           "from,to,weight\na,b,1.5\nb,c,1000.25\n",
           "\xEF\xBB\xBFSource,Target,Cost\r\na,b,1.5\r\nb,c,1000.25",
           "node1;node2;distance\ra;b;1,5\rb;c;1.000,25\r",
           "U\tV\tLENGTH\t\n a \t b \t 1.5 \t\n\t\t\t\nb\tc\t1,000.25\t\n",
           "Trails from A to B\nsaved 2 May, 9:00\n\nfrom,to,weight\n\na,b,1.5\n,,\nb,c,1000.25\n",
           "sep=;\n\"to\";\"from\";\"weight\"\n\"b\";\"a\";\"1.5\"\n\"c\";\"b\";\"1000.25\"\n",
           ",from,to,weight\n0,a,b,\"1,5\"\n1,b,c,\"1000,25\"\n2,c,a,inf\n",
           "from;to;weight\na;b;1,5\nb;c;1\u00A0000,25\n",
           "from  to weight\na    b  1.5\nb    c  1.00025e3\n",
           "from|to|weight\na|b|9\nfrom|to|weight\na|b|1.5\nb|c|1000.25\n",
       }) {
    EXPECT_EQ(cost_in("EDGES.CSV", content, "c", "a"), 1001.75) << content;
  }
  EXPECT_EQ(cost_in("e.csv", "from,to\n\"x, y\",東京\n東京,z\n", "x, y", "z"), 2);
  EXPECT_EQ(cost_in("e.csv", "u,v\n1,2.0\n2,3.0\n", "1", "3"), 2);
  EXPECT_EQ(cost_in("e.csv", "from,to\na,b\n", "b", "a", {.directed = true}), infinity);
  EXPECT_EQ(cost_in("e.csv", "p,q,km,min\na,b,1,7\n", "a", "b",
                    {.weight = "Min", .from_column = "p", .to_column = "q"}),
            7);
}

TEST(EdgeList, NamesTheLineAndTheCause) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"from,to,weight\na,b,1\n\nc,b,-2\n", "e.csv: line 4: the arc from c to b"},
      {"from,to,weight\na,b,\n", "line 2: \"weight\" is missing"},
      {"from,to,weight\na,b,NaN\n", "must be a number"},
      {"from,to,weight\n\"a\nb\",c,1\na,,1\n", "line 4: \"to\" is empty"},
      {"from,to,weight\na,b,1,5\n", "line 2: the row has 4 fields"},
      {"from,to,weight\na,b,\"1,234\"\n", "--decimal"},
      {"from;to;weight\na;b;1.234\nb;c;2,5\n", "--decimal"},
      {"from,to,weight\n\"a,b,1\nb,c,1\n", "never closed"},
      {"from,to,cost,length\na,b,1,2\n", "--weight"},
      {"from,to,minutes\na,b,1\n", "--weight"},
      {"from,to,u,v\na,b,c,d\n", "--from-column"},
      {"a,b,1\nb,c,2\n", "--from-column"},
      {"from,to\n\xE9,b\n", "--encoding"},
      {"from,to\n", "no nodes"},
      {"", "empty"},
  };
  for (const auto& [content, cause] : cases)
    EXPECT_THAT(refusal("e.csv", content), HasSubstr(cause));
}

TEST(GraphJson, IsDirectedAndSaysWhereItIsWrong) {
  constexpr std::string_view graph = R"({"A": {"B": 1.5}, "B": ["C"], "C": {"D": {"weight": 2}}})";
  EXPECT_EQ(cost_in("g.json", graph, "A", "D"), 4.5);
  EXPECT_EQ(cost_in("g.json", graph, "B", "A"), infinity);
  EXPECT_THAT(refusal("g.json", R"({"A": {"B": true}})"),
              HasSubstr(R"(node "A": the weight to "B")"));
  EXPECT_THAT(refusal("g.json", "{\"A\": {},\n\"B\": {\"A\" 1}\n}"), HasSubstr("line 2"));
  EXPECT_THAT(refusal("g.json", std::string(5000, '[') + std::string(5000, ']')),
              HasSubstr("limit"));
}

TEST(Dimacs, KeepsTheCheapestArcAndChecksItsHeader) {
  EXPECT_EQ(cost_in("g.gr", "c hi\np sp 3 3\na 1 2 7\n\na 1 2 4\r\nA 2 3 0.5", "1", "3"), 4.5);
  EXPECT_THAT(refusal("g.gr", "p sp 2 1\na 1 3 1\n"),
              HasSubstr("line 2: nodes are numbered from 1 to 2"));
  EXPECT_THAT(refusal("g.gr", "p sp 2 2\na 1 2 1\n"), HasSubstr("promises 2 arcs"));
  EXPECT_THAT(refusal("g.gr", "p sp 4000000000 1\n"), HasSubstr("limit"));
  EXPECT_THAT(refusal("g.gr", "p sp 150000000 0\n"), HasSubstr("limit"));
  test::write_scratch("placed.co",
                      "p aux sp co 2\nv 1 -73500000 41000000\nv 2 -73000000 41250000\n");
  const Graph graph = load_graph(test::write_scratch("placed.gr", "p sp 2 1\na 1 2 1\n"));
  EXPECT_EQ(graph.positions()[1], (Point{-73, 41.25}));
}

TEST(GraphFiles, ConvertWithoutLosingANodeOrAName) {
  test::write_scratch("in.json", R"({"=a": {"b,\"c": 0.1}, "b,\"c": {"=a": 0.1}, "'-d": {}})");
  const auto outcome = test::shell(
      "beeway convert in.json -o mid.csv && gzip -f mid.csv && "
      "beeway convert mid.csv.gz -o out.json && beeway convert in.json -o same.json && "
      "cmp out.json same.json");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
}

void expect_answers(const std::string& map, const std::string& queries,
                    const std::string& options) {
  const auto file = test::data_file("graphs/" + queries);
  const auto outcome =
      test::shell(fmt::format("beeway route {} --queries {} {}",
                              test::data_file("graphs/" + map).string(), file.string(), options));
  const auto expected = test::csv_rows(test::contents(file));
  const auto rows = test::csv_rows(outcome.out);
  ASSERT_EQ(rows.size(), expected.size()) << outcome.err;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    ASSERT_NEAR(std::stod(rows[i][3]), std::stod(expected[i][2]), 1e-9);
  }
}

TEST(GraphData, NewYork) {
  BEEWAY_NEEDS_DATA();
  expect_answers("USA-road-d.NY.gr.gz", "USA-road-d.NY.queries.csv", "");
}

TEST(GraphData, SleepingGiant) {
  BEEWAY_NEEDS_DATA();
  const std::string nodes = test::data_file("graphs/sleeping_giant/nodelist_sleeping_giant.csv");
  for (const std::string& options : {std::string{}, "--algorithm astar --nodes " + nodes}) {
    expect_answers("sleeping_giant/edgelist_sleeping_giant.csv",
                   "sleeping_giant/sleeping_giant.queries.csv", options);
  }
}

}  // namespace
}  // namespace beeway
