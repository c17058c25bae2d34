// Tables as people, spreadsheets and data frames save them.
#include <fmt/core.h>

#include <random>

#include "app/kinds.h"
#include "checks.h"
#include "io/query_files.h"
#include "io/text.h"

namespace beeway::test {
namespace {

using testing::HasSubstr;

TEST(GridTables, HaveTheSameCellsHoweverTheyWereSaved) {
  for (const std::string_view content : {
           "1,2.5,3\n4,inf,6\n",
           "sep=;\r\n1;2,5;3\r\n4;inf;6\r\n",
           "Costs, by the hour\nExported:,2024-05-02\n\n1,2.5,3\n4,inf,6\n",
           "Costs;;\n;;\n1;2,5;3\n4;#;6\n;;\n",
           "A,B,C\n1,2.5,3\n4,inf,6\n",
           "\"V1\" \"V2\" \"V3\"\n\"1\" 1 2.5 3\n\"2\" 4 Inf 6\n",
           "ncols 3\nnrows 2\nNODATA_value nan\n1\t2.5\n3\t4\tnan\t6\n",
           ",0,1,2\n0,1.0,2.5,3.0\n1,4.0,inf,6.0\n",
           "\"\",\"V1\",\"V2\",\"V3\"\n\"1\",1,2.5,3\n\"2\",4,Inf,6\n",
           "# made with numpy today\n1.0e+00 2.5e+00 3.0e+00\n4.0e+00 inf 6.0e+00\n",
           "ncols 3\nnrows 2\ncellsize 10\nNODATA_value 255\n 1 2.5 3\n 4 255 6\n",
           "[[1, 2.5, 3], [4, Infinity, 6]]",
       }) {
    EXPECT_EQ(
        printed("c.csv", content, "convert c.csv --as costs -o out.csv 2>/dev/null && cat out.csv"),
        "1,2.5,3\n4,inf,6\n")
        << content;
  }
  for (const std::string_view content :
       {"Level 1\n\n0,1,0\n0,0,0\n", "sep=;\n0;1;0\n0;0;0\n", "0.0e+00,1.0e+00,0\n0,0,0\n"}) {
    EXPECT_EQ(printed("m.csv", content, "convert m.csv -o out.txt 2>/dev/null && cat out.txt"),
              ".#.\n...\n");
  }
  EXPECT_EQ(printed("m.txt", "The first level\n.#.\n...\n", "convert m.txt -o o.txt && cat o.txt"),
            ".#.\n...\nbeeway: m.txt: the cells are read from below line 1\n");
}

TEST(GridTables, NeverLoseAFirstRowThatHasASlip) {
  for (const std::string_view first : {"n/a,2,3", "x,x,x", "1,2,three", "1,2", "nan,nan,nan", "W,1",
                                       "wall,1", "0,1,2", "row,a,b"}) {
    EXPECT_THAT(printed("c.csv", std::string{first} + "\n4,5,6\n", "info c.csv --as costs"),
                HasSubstr("c.csv: line "))
        << first;
  }
  EXPECT_THAT(printed("c.csv", "1,2\n3,4\nFrom the survey\n", "info c.csv --as costs"),
              HasSubstr("line 3: "));
  EXPECT_EQ(shell("printf '#S #G#\\n#  # #\\n######\\n' >m.txt; beeway info m.txt").status, 2);
  EXPECT_THAT(printed("c.asc", "ncols 2\nnrows 2\n1 1\n", "info c.asc --as costs"),
              HasSubstr("it has 2 cells, but 2 by 2 needs 4"));
  EXPECT_THAT(printed("m.txt", "S..\n...\n", "info m.txt"), HasSubstr("line 1: cell 0,0"));
  EXPECT_THAT(printed("e.csv", "from,to,note\n0,1\n1,0\n", "info e.csv"), HasSubstr("--weight"));
}

TEST(Tables, RefuseALastRowOfTotals) {
  const auto ids = [](const std::string& last_row) {
    return printed("q.csv", "id,from_x,from_y,to_x,to_y\na,1,1,2,2\nb,1,2,1,3\n" + last_row,
                   "route examples/maps/room.wkt --queries q.csv | cut -d, -f1 | tr '\\n' ' '");
  };
  EXPECT_THAT(ids("Total,2,3,3,5\n"), HasSubstr("line 4: this looks like a row of totals"));
  EXPECT_THAT(ids("Summe:,,,,5\n"), HasSubstr("row of totals"));
  EXPECT_EQ(ids("Total,2,3,3,4\n"), "id a b Total ");
  EXPECT_EQ(ids("c,2,3,3,5\n"), "id a b c ");
}

TEST(Tables, SayWhatASpreadsheetHasDone) {
  EXPECT_THAT(printed("e.csv", "u,v\n1.23457E+11,2\n", "info e.csv"),
              HasSubstr("line 2: the node \"1.23457E+11\" has lost its last digits"));
  EXPECT_THAT(printed("e.csv", std::string{"PK\3\4\0\xFF", 6}, "info e.csv"),
              HasSubstr("workbook"));
  EXPECT_THAT(printed("e.csv", "u,v\r\na,b\r\nb,caf\xE9\r\n", "info e.csv"),
              HasSubstr("line 3: it is not UTF-8"));
  EXPECT_THAT(printed("e.csv", "\uFEFFu,v\na,b\n\uFEFFu,v\nb,c\n", "info e.csv"),
              HasSubstr("nodes: 3\n"));
  EXPECT_THAT(printed("q.csv", "x,y\n\u22121.5,2\n",
                      "matrix examples/maps/room.wkt --origins q.csv --destinations q.csv"),
              HasSubstr("\"-1.5,2\""));
}

TEST(Tables, MayEachHaveTheirOwnEncoding) {
  write_scratch("e.csv", "u,v\ncafé,b\n");
  EXPECT_THAT(printed("q.csv", "from,to\ncaf\xE9,b\n",
                      "route e.csv --queries ./q.csv --encoding q.csv=windows-1252"),
              HasSubstr("café,b,ok,1"));
}

TEST(EdgeLists, FollowAOneWayColumnOnlyWhenAsked) {
  const std::string_view roads = "u,v,length,oneway\na,b,1,t\nb,c,2,False\nd,c,4,-1\n";
  EXPECT_THAT(printed("e.csv", roads, "route e.csv --from d --to a --cost-only"),
              testing::AllOf(testing::StartsWith("7\n"), HasSubstr("--one-way-column oneway")));
  EXPECT_EQ(printed("e.csv", roads, "reach e.csv --from c --one-way-column oneway --format csv"),
            "node,cost,previous\nb,2,c\nc,0,\nd,4,c\n");
}

// Pieces must not show: names hold quotes and line ends wherever a piece may happen to end.
TEST(QueryFiles, ReadTheSameInPieces) {
  std::mt19937 random{3};
  std::string text = "Trips\r\nid;from_x;from_y;to_x;to_y\r\n";
  std::vector<std::string> ids;
  std::size_t lines = 2;
  while (text.size() < 2 * piece_bytes + piece_bytes / 4) {
    const std::string breaks = repeated("x\n", random() % 4 == 0 ? 0 : random() % 200);
    ids.push_back(breaks + (breaks.empty() ? "plain" : "\";"));
    text += breaks.empty() ? "plain" : '"' + breaks + "\"\";\"";
    text += fmt::format(";{};0,5;1;2\r\n", ids.size());
    lines += 1 + breaks.size() / 2;
  }
  const Gazetteer plane;
  Source source{write_scratch("q.csv", text)};
  std::size_t pieces = 0;
  read_query_pieces(source, plane, [&](QueryList&) { ++pieces; });
  EXPECT_EQ(pieces, 3);
  const QueryList all = read_queries(source, plane);
  EXPECT_TRUE(all.ids == ids);
  for (std::size_t row = 0; row < all.ends.size(); ++row) {
    ASSERT_EQ(std::get<Point>(all.ends[row].first), (Point{row + 1.0, 0.5}));
  }
  for (const char* last : {"a;1;2;3;x", "\xE9;1;2;3;4", "\"a;1;2;3;4", "Total;1;2;3;4"}) {
    Source bad{write_scratch("q.csv", text + last)};
    EXPECT_THAT(error_of([&] { std::ignore = read_queries(bad, plane); }),
                testing::StartsWith(fmt::format("line {}: ", lines + 1)));
  }
}

}  // namespace
}  // namespace beeway::test
