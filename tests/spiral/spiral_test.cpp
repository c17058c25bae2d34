#include "beeway/spiral.h"

#include <cmath>
#include <random>
#include <set>

#include "support/solvers/linked_cells.h"
#include "support/support.h"

namespace beeway {
namespace {

using spiral::Number;
using test::LinkedCells;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(Spiral, AgreesWithLinkedCellsForAllPairsUpTo1000) {
  const LinkedCells cells{20};
  for (Number to = 1; to <= 1000; ++to) {
    ASSERT_EQ(spiral::to_hex(to), cells.hexes[to]);
    ASSERT_EQ(spiral::from_hex(cells.hexes[to]), to);
    ASSERT_EQ(spiral::neighbours(to), cells.links[to]);
    const std::vector<int> steps = cells.steps_from(to, {});
    ASSERT_EQ(spiral::ring_of(to).index, steps[1]);
    for (Number from = 1; from <= 1000; ++from) {
      ASSERT_EQ(spiral::distance(from, to), steps[from]);
      if ((from + to) % 7 != 0) continue;
      ASSERT_EQ(spiral::route(from, to).path, cells.walk(from, steps));
    }
  }
}

TEST(Spiral, RoutesRoundBlockedCellsAsLinkedCellsDo) {
  const LinkedCells cells{24};
  std::mt19937 random{1};
  int sealed = 0;
  for (int round = 0; round < 3000; ++round) {
    const Number most = round % 2 == 0 ? 60 : 1000;
    const Number from = 1 + random() % most;
    const Number to = 1 + random() % most;
    std::vector<Number> blocked;
    for (auto left = random() % (round % 3 == 0 ? most : 30); left > 0; --left) {
      const Number cell = 1 + random() % most;
      if (cell != from && cell != to) blocked.push_back(cell);
    }
    const auto expected = cells.walk(from, cells.steps_from(to, blocked));
    const auto route = spiral::route(from, to, blocked);
    ASSERT_EQ(route.path, expected) << "round " << round;
    ASSERT_EQ(route.cost, expected.empty() ? infinity : static_cast<double>(expected.size() - 1));
    sealed += route.status == Status::unreachable ? 1 : 0;
  }
  EXPECT_GT(sealed, 20);
}

TEST(Spiral, IsExactAtTheEdgesOfHugeRings) {
  std::mt19937_64 random{1};
  const std::int64_t last_ring = spiral::ring_of(spiral::max_number).index;
  for (int round = 0; round < 20'000; ++round) {
    const auto k = round < 100 ? last_ring - 1 - round
                               : static_cast<std::int64_t>(1 + random() % (last_ring - 1));
    const auto last = static_cast<Number>(__int128{3} * k * (k + 1) + 1);
    ASSERT_EQ(spiral::ring(k).last, last);
    ASSERT_EQ(spiral::to_hex(last), (Hex{-k, 0}));
    ASSERT_EQ(spiral::to_hex(last + 1), (Hex{-k, -1}));
    const Number cell = spiral::max_number - (round < 100 ? round : random() % spiral::max_number);
    ASSERT_EQ(spiral::from_hex(spiral::to_hex(cell)), cell);
    ASSERT_EQ(spiral::distance(cell - 1, cell), 1);
  }
}

TEST(Spiral, EndsPromptlyHoweverFarTheEndsAre) {
  const Number far = spiral::from_hex({900'000'000, 700'000'000});
  const std::vector<Number> ring{2, 3, 4, 5, 6, 7};
  EXPECT_EQ(spiral::measure(1, far, ring).status, Status::unreachable);
  EXPECT_EQ(spiral::measure(far, 1, ring).status, Status::unreachable);
  // Out by the top, and round cell 3 and past cell 4: three steps that gain nothing.
  const std::vector<Number> cup{3, 4, 5, 6, 7};
  EXPECT_EQ(spiral::measure(1, far, cup).cost, 1'600'000'003);
  EXPECT_EQ(spiral::measure(far, 1, cup).cost, 1'600'000'003);
  EXPECT_EQ(spiral::measure(3, far, cup).status, Status::start_blocked);
  EXPECT_EQ(spiral::measure(far, 3, cup).status, Status::goal_blocked);
}

TEST(Spiral, FindsTheCellOfAPoint) {
  EXPECT_NEAR(spiral::centre(2, 10).y, 10 * std::sqrt(3), 1e-12);
  for (Number cell = 1; cell < 200; ++cell) {
    const Point centre = spiral::centre(cell, 250);
    for (const Point corner : spiral::outline(cell, 250)) {
      ASSERT_NEAR(std::hypot(corner.x - centre.x, corner.y - centre.y), 250, 1e-9);
      const auto at = [&](double t) {
        return spiral::cell_at({std::lerp(centre.x, corner.x, t), std::lerp(centre.y, corner.y, t)},
                               250);
      };
      ASSERT_EQ(at(0.999), cell);
      ASSERT_NE(at(1.001), cell);
    }
  }
}

TEST(SpiralCommand, PrintsRoutesInTheFixedForm) {
  const auto outcome = test::shell(
      "for pair in '2 9' '9 2' '6 19' '5 11' '13 15' '11 17' '4 4'; do beeway spiral $pair; done");
  EXPECT_EQ(outcome.out,
            "2 -> 9 ( 1 )\n9 -> 2 ( 1 )\n6 -> 7 -> 19 ( 2 )\n5 -> 1 -> 3 -> 11 ( 3 )\n"
            "13 -> 14 -> 15 ( 2 )\n11 -> 3 -> 1 -> 6 -> 17 ( 4 )\n4 ( 0 )\n");
  EXPECT_EQ(test::shell("beeway spiral 1 9223372036854775807 --distance").out, "1753413056\n");
  EXPECT_EQ(test::shell("beeway spiral 1 20 --blocked 2,3,4,5,6,7").status, 1);
}

TEST(SpiralCommand, RefusesWhatItCannotAnswer) {
  for (const std::string cells : {"0", "-3 4", "9223372036854775808", "1.5", "x", "1 2 3", ""}) {
    const auto outcome = test::shell("beeway spiral " + cells);
    EXPECT_EQ(outcome.status, 2) << cells;
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_THAT(test::shell("beeway spiral 1 9223372036854775807").err, HasSubstr("--distance"));
  EXPECT_THAT(spiral::neighbours(1), ElementsAre(2, 3, 4, 5, 6, 7));
}

}  // namespace
}  // namespace beeway
