// Batches that are too long to be held in memory.
#include <fmt/core.h>

#include "support/support.h"

namespace beeway {
namespace {

// On an open row the cost of a route is known. The ids make the file many pieces long.
constexpr int long_batch_rows = 60'000;
std::string long_batch_id(int row) { return fmt::format("trip {:050}", row); }

void write_long_batch(std::string_view last_row) {
  test::write_scratch("row.txt", std::string(50, '.') + '\n');
  std::string text = "id,from_x,from_y,to_x,to_y\n";
  for (int row = 0; row < long_batch_rows; ++row) {
    text += fmt::format("{},{},0,{},0\n", long_batch_id(row), row % 50, row % 47);
  }
  test::write_scratch("long.csv", text.append(last_row));
}

TEST(LongBatch, IsAnsweredInOrderOnAnyNumberOfThreads) {
  write_long_batch("");
  const std::string route = "beeway route row.txt --queries long.csv --cost-only";
  const std::string answer = test::shell(route + " --threads 3").out;
  const auto rows = test::csv_rows(answer);
  ASSERT_EQ(rows.size(), long_batch_rows);
  for (int row = 0; row < long_batch_rows; ++row) {
    ASSERT_EQ(rows[row].front(), long_batch_id(row));
    ASSERT_EQ(rows[row].back(), std::to_string(std::abs(row % 50 - row % 47)));
  }
  EXPECT_TRUE(test::shell(route + " --threads 1").out == answer);
  // All items of a JSON list but the last end in a comma, also where a piece ends.
  EXPECT_EQ(test::shell(route + " --format json | grep -c '},$'").out,
            fmt::format("{}\n", long_batch_rows - 1));
}

TEST(LongBatch, PrintsNothingIfItsLastRowIsBad) {
  write_long_batch("last,1,0,x,0\n");
  const test::Outcome outcome = test::shell("beeway route row.txt --queries long.csv");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.out, "");
  EXPECT_THAT(outcome.err, testing::HasSubstr(fmt::format("line {}", long_batch_rows + 2)));
}

}  // namespace
}  // namespace beeway
