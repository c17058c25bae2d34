// Every verb on every kind of map against the slow solvers. BEEWAY_LONG makes it a million
// queries, and BEEWAY_SEED names the first map, as a failure prints it.
#include <cstdlib>

#include "scenario.h"
#include "support/solvers/linked_cells.h"
#include "support/support.h"

namespace beeway::test {
namespace {

struct Subject {
  const char* name;
  std::size_t (*examine_one)(Dice&);
  std::size_t thousands;  ///< Of queries in the long run; fewer where the solver is slower.
};

void PrintTo(const Subject& subject, std::ostream* out) { *out << subject.name; }

template <Scenario (*make)(Dice&)>
std::size_t examine_new(Dice& dice) {
  return examine(make(dice), dice);
}

std::size_t examine_spiral(Dice& dice) {
  static const LinkedCells cells{24};
  const int most = dice.one_of({60, 1000});
  const spiral::Number to = 1 + dice.below(most);
  std::vector<spiral::Number> blocked(dice.below(dice.one_of({1, 30, most / 2})));
  for (spiral::Number& cell : blocked) cell = 1 + dice.below(most);
  std::erase(blocked, to);
  const std::vector<int> steps = cells.steps_from(to, blocked);
  constexpr std::size_t queries = 10;
  for (std::size_t i = 0; i < queries; ++i) {
    const spiral::Number from = 1 + dice.below(most);
    const auto route = spiral::route(from, to, blocked);
    EXPECT_EQ(route.path, cells.walk(from, steps));
    EXPECT_EQ(route.cost, steps[from] < 0 ? infinity : steps[from]);
    EXPECT_EQ(spiral::measure(from, to, blocked).cost, route.cost);
  }
  return queries;
}

const std::vector<Subject> subjects{
    {"spiral", examine_spiral, 30},
    {"four_moves", examine_new<four_move_grid>, 100},
    {"eight_moves", examine_new<eight_move_grid>, 150},
    {"hexagons", examine_new<hex_grid>, 100},
    {"grid_with_radius", examine_new<grid_with_radius>, 30},
    {"any_angle_grid", examine_new<any_angle_grid>, 40},
    {"graphs", examine_new<weighted_graph>, 150},
    {"polygons", examine_new<polygons>, 120},
    {"doors", examine_new<polygons_with_doors>, 50},
    {"radius", examine_new<polygons_with_radius>, 30},
    {"globe", examine_new<polygons_on_the_globe>, 50},
    {"regions", examine_new<cost_regions>, 20},
    {"robot_on_cells", examine_new<robot_on_cells>, 30},
    {"robot_at_any_angle", examine_new<robot_at_any_angle>, 20},
    {"flat_surfaces", examine_new<flat_surface>, 40},
#ifdef BEEWAY_HAS_CGAL
    {"hills", examine_new<hills_with_links>, 40},
#endif
};

using Differential = testing::TestWithParam<Subject>;

TEST_P(Differential, NoAnswerIsWrong) {
  const std::size_t wanted = GetParam().thousands * (std::getenv("BEEWAY_LONG") ? 1000 : 10);
  const char* given_seed = std::getenv("BEEWAY_SEED");
  const unsigned first_seed = given_seed ? std::stoul(given_seed) : 0;
  std::size_t queries = 0;
  unsigned seed = first_seed;
  for (; queries < wanted && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("BEEWAY_SEED={}", seed));
    Dice dice{seed};
    EXPECT_EQ(error_of([&] { queries += GetParam().examine_one(dice); }), "no error");
  }
  fmt::print("{}: {} queries on {} maps\n", GetParam().name, queries, seed - first_seed);
}

INSTANTIATE_TEST_SUITE_P(Maps, Differential, testing::ValuesIn(subjects),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace beeway::test
