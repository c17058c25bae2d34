// What an index chooses, when it steps aside, and the far corners of its arithmetic.
#include <stdexcept>

#include "beeway/index_files.h"
#include "index/kernels.h"
#include "same_answers.h"

namespace beeway::test {
namespace {

TEST(Index, NeverAnswersForAGridThatHasChanged) {
  Grid grid{5, 3, {.moves = Moves::four}};
  grid.set_cost({2, 1}, infinity);
  const Grid original = grid;
  const Index index{grid};
  Router router{index};
  const std::vector<Cell> ends{{0, 0}, {4, 0}};
  EXPECT_EQ(router.cost(ends[0], ends[1]), 4);
  EXPECT_EQ(router.method(), "hub labels");

  grid.set_cost({2, 0}, infinity);
  EXPECT_FALSE(index.is_current());
  EXPECT_EQ(router.method(), "jump points");
  EXPECT_EQ(router.route(ends[0], ends[1]).cost, 8);
  EXPECT_THAT(router.matrix(ends, ends), testing::ElementsAre(0, 8, 8, 0));
  EXPECT_THAT(error_of([&] { save_index(index, scratch_file("stale.bwy")); }),
              testing::HasSubstr("edited"));

  grid = Grid{40, 40};
  Router later{index};
  EXPECT_EQ(later.cost({0, 0}, {39, 0}), 39);
  grid = original;
  EXPECT_EQ(later.cost({0, 1}, {4, 1}), 6);
}

TEST(Index, LeavesAQuerysOwnRulesToTheOrdinarySearch) {
  const Index maze{Grid{3, 3, {.moves = Moves::four}}};
  EXPECT_EQ(Router{maze}.cost({0, 0}, {2, 0}, {.blocked = {{1, 0}, {1, 1}}}), 6);
  EXPECT_EQ(Router{maze}.cost({0, 0}, {2, 2}, {.within = 1}), 3);
  EXPECT_EQ(Router{maze}.method({.algorithm = Algorithm::bfs}), "bfs");

  GraphBuilder builder{3};
  builder.add_edge(NodeId{0}, NodeId{1}, 1);
  builder.add_edge(NodeId{1}, NodeId{2}, 1);
  builder.add_edge(NodeId{0}, NodeId{2}, 5);
  Router roads{Index{builder.build()}};
  EXPECT_EQ(roads.cost({0}, {2}), 2);
  EXPECT_EQ(roads.cost({0}, {2}, {.blocked = {{1}}}), 5);
  EXPECT_EQ(roads.route({0}, {2}, {.budget = 2}).status, Status::ok);
  EXPECT_EQ(roads.route({0}, {2}, {.budget = 1.5}).status, Status::budget_exceeded);
  EXPECT_THAT(error_of([&] { std::ignore = roads.cost({0}, {2}, {.budget = -1}); }),
              testing::HasSubstr("budget"));

  const Shapes hall{.walkable = {box({0, 0}, {8, 6})}, .doors = {{"gate", {}, {{{4, 0}, {4, 4}}}}}};
  Router rooms{Index{PolygonMap{hall}}};
  EXPECT_EQ(rooms.cost({0, 1}, {8, 1}), 10);
  EXPECT_EQ(rooms.cost({0, 1}, {8, 1}, {.open = {"gate"}}), 8);
}

TEST(Index, LandmarksStayRightWithLinksAndDoors) {
  Grid grid{30, 30, {.moves = Moves::four, .wrap = Wrap::x}};
  for (int x = 0; x < 30; ++x)
    grid.set_edge({x, 9}, {x, 10}, {.wall = x != 5, .door = x == 5 ? "gate" : ""});
  grid.set_link({20, 0}, {20, 29}, 0.5);
  Router router{Index{grid}};
  EXPECT_EQ(router.method(), "landmarks");
  EXPECT_EQ(router.cost({5, 9}, {5, 10}), 24 + 0.5 + 34);
  EXPECT_EQ(router.cost({5, 9}, {5, 10}, {.open = {"gate"}}), 1);
  EXPECT_EQ(router.cost({5, 10}, {5, 9}), infinity);
}

TEST(Index, ChoosesLandmarksForAGraphWithoutStructure) {
  std::mt19937 random{1};
  constexpr std::uint32_t size = 60'000;
  GraphBuilder builder{size};
  const auto any_node = [&] { return NodeId{static_cast<std::uint32_t>(random() % size)}; };
  for (std::uint32_t i = 0; i < 8 * size; ++i)
    builder.add_edge(any_node(), any_node(), 1 + static_cast<double>(random() % 9));
  const Index index{builder.build(), {.memory = 0}};
  EXPECT_EQ(to_string(index.info().method), "landmarks");
  SameAnswers{index}.all({any_node(), any_node(), any_node()});
}

TEST(Index, KeepsWithinItsMemory) {
  std::mt19937 random{2};
  const Graph graph = random_graph(random, 4000, false, Weights::whole);
  const IndexInfo full = Index{graph}.info();
  const IndexInfo cut = Index{graph, {.memory = full.bytes * 3 / 4}}.info();
  EXPECT_EQ(full.labelled_nodes, 4000);
  EXPECT_LE(cut.bytes, full.bytes * 3 / 4);
  EXPECT_THAT(cut.labelled_nodes, testing::AllOf(testing::Gt(0), testing::Lt(4000)));
}

TEST(Index, IsTheSameOnAnyNumberOfThreads) {
  std::mt19937 random{3};
  const Graph graph = random_graph(random, 12'000, true, Weights::real);
  save_index(Index{graph, {.threads = 1}}, scratch_file("one.bwy"));
  save_index(Index{graph, {.threads = 5}}, scratch_file("five.bwy"));
  EXPECT_TRUE(contents(scratch_file("one.bwy")) == contents(scratch_file("five.bwy")));
}

TEST(Index, ReportsProgressAndStopsWhenThatThrows) {
  std::mt19937 random{4};
  const Graph graph = random_graph(random, 4000, false, Weights::whole);
  for (const std::string_view last : {"contracting", "ordering", "labelling"}) {
    const auto progress = [&](std::string_view task, double fraction) {
      EXPECT_TRUE(fraction >= 0 && fraction <= 1);
      if (task == last) throw std::range_error{"stop"};
    };
    EXPECT_THROW((Index{graph, {.progress = progress}}), std::range_error) << last;
  }
}

TEST(Index, TakesMapsWithNothingToIndex) {
  EXPECT_EQ(Router{Index{GraphBuilder{}.build()}}.route({0}, {1}).status, Status::start_blocked);
  EXPECT_EQ(Router{Index{PolygonMap{Shapes{}}}}.cost({0, 0}, {3, 4}), 5);
  const std::vector<std::uint8_t> walls(4);
  EXPECT_EQ(Router{Index{Grid::from_walkable(2, 2, walls)}}.route({0, 0}, {1, 1}).status,
            Status::start_blocked);
}

TEST(Index, RoutesThroughAHubWithManyNeighbours) {
  GraphBuilder builder{70'001};
  for (NodeId leaf{1}; leaf.index <= 70'000; ++leaf.index) builder.add_edge({0}, leaf, leaf.index);
  const Index index{builder.build()};
  EXPECT_EQ(to_string(index.info().method), "hierarchy");
  EXPECT_EQ(Router{index}.cost({5}, {70'000}), 70'005);
}

// Such routes overflow the coarse ratio for √2, and their legs the fixed point that draws them.
TEST(Index, IsExactOnRoutesOfTensOfThousandsOfSteps) {
  for (const Moves moves : {Moves::four, Moves::eight}) {
    Grid strip{30'000, 9, {.moves = moves}};
    for (int x = 0; x < 29'999; ++x) {
      strip.set_cost({x, 2}, infinity);
      strip.set_cost({x + 1, 6}, infinity);
    }
    SameAnswers{Index{strip}, strip}.all({{0, 0}, {29'999, 8}, {17, 3}, {29'000, 5}});
  }
}

TEST(Index, GivesTheSameAnswersWithEveryInstructionSet) {
  std::mt19937 random{5};
  const Index graph{random_graph(random, 300, false, Weights::whole)};
  const Index grid{random_maze(random, 60, 60, {})};
  const std::vector<NodeId> nodes = some_nodes(random, graph.map(), 6);
  const Reach<NodeId> expected = Router{graph.map()}.reach(nodes);
  for (const indexing::Kernels* kernels : indexing::usable_kernels()) {
    indexing::kernels() = kernels;
    SameAnswers{graph}.all(nodes);
    SameAnswers{grid}.all(some_cells(random, grid.map(), 12));
    EXPECT_TRUE(std::ranges::equal(Router{graph}.reach(nodes), expected, {}, &Reached<NodeId>::cost,
                                   &Reached<NodeId>::cost));
  }
}

}  // namespace
}  // namespace beeway::test
