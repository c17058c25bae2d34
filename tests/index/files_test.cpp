// The .bwy file: what it keeps, what it refuses, and that no content crashes its reader.
#include <fmt/core.h>

#include <cstdlib>
#include <cstring>

#include "beeway/error.h"
#include "beeway/index_files.h"
#include "io/bwy/stored_map.h"
#include "maps/cells/cell_store.h"
#include "maps/graph/graph_impl.h"
#include "maps/mesh/polygons/polygon_map_impl.h"
#include "same_answers.h"

namespace beeway::test {
namespace {

using testing::HasSubstr;

template <class Map>
std::filesystem::path saved(const Index<Map>& index) {
  save_index(index, scratch_file("saved.bwy"));
  return scratch_file("saved.bwy");
}

// Calls `check(index, places)` for small maps of each kind, with each way of answering.
template <class Check>
void for_each_sample(Check check) {
  std::mt19937 random{7};
  for (const bool directed : {false, true}) {
    const Graph graph =
        random_graph(random, 60, directed, directed ? Weights::real : Weights::whole);
    for (const auto& index : every_index(graph)) check(index, some_nodes(random, graph, 5));
  }
  for (const GridOptions& options : {GridOptions{}, GridOptions{.hex = OffsetLayout::even_q}}) {
    Grid grid{24, 20, options};
    for (const Cell cell : some_cells(random, Grid{23, 20}, 12)) grid.set_cost(cell, infinity);
    for (const auto& index : every_index(grid)) check(index, some_cells(random, grid, 5));
  }
  const PolygonMap map{random_obstacles(random, 14, 12)};
  for (const auto& index : every_index(map)) check(index, some_points(random, 14, 5));
}

TEST(BwyFile, GivesBackEveryKindOfIndex) {
  for_each_sample([]<class Map>(const Index<Map>& index, const auto& places) {
    const Index<Map> opened = open_index<Map>(saved(index));
    EXPECT_EQ(opened.info().bytes, index.info().bytes);
    EXPECT_EQ(Router{opened}.method(), Router{index}.method());
    SameAnswers{opened, index.map()}.all(places);
  });
}

TEST(BwyFile, BuildsTheIndexOfAnotherReleaseAgain) {
  for_each_sample([]<class Map>(const Index<Map>& index, const auto& places) {
    for (const char* section : {"prepared", "index"}) {
      bwy::Sections sections = bwy::read_sections(Source{saved(index)});
      sections.at(section).version += 1;
      bwy::StoredMap stored{std::move(sections)};
      const auto map = std::make_shared<const Map>(stored.take_map<Map>());
      const Index<Map> rebuilt = stored.take_index(map).value();
      EXPECT_TRUE(stored.was_rebuilt());
      EXPECT_EQ(rebuilt.info().bytes, index.info().bytes);
      SameAnswers{rebuilt, index.map()}.all(places);
    }
  });
}

std::string opening_error(const std::string& bytes) {
  return error_of([&] { std::ignore = open_index<Grid>(write_scratch("bad.bwy", bytes)); });
}

TEST(BwyFile, RefusesAnyChangedByteOrMissingEnd) {
  const std::string good = contents(saved(Index{Grid{3, 3}}));
  ASSERT_EQ(opening_error(good), "no error");
  for (std::size_t i = 12; i < good.size(); i += 53) {
    std::string bad = good;
    bad[i] ^= 4;
    ASSERT_THAT(opening_error(bad), HasSubstr("bad.bwy: the file is damaged")) << i;
    ASSERT_THAT(opening_error(good.substr(0, i)), HasSubstr("the file is damaged")) << i;
  }
  EXPECT_THAT(opening_error(good + '\n'), HasSubstr("should have"));
  EXPECT_THAT(opening_error(""), HasSubstr("not a .bwy file"));
  EXPECT_THAT(opening_error("from,to\na,b\n"), HasSubstr("not a .bwy file"));
}

TEST(BwyFile, RefusesANewerFileOrAnotherKindOfMap) {
  const std::filesystem::path file = saved(Index{Grid{3, 3}});
  std::string bytes = contents(file);
  bytes[8] = 2;
  EXPECT_THAT(opening_error(bytes), HasSubstr("format 2, which needs a newer beeway"));

  bwy::Sections sections = bwy::read_sections(Source{file});
  sections.at("map").version = 2;
  bytes.clear();
  bwy::write_sections(sections, [&](std::string_view more) { bytes += more; });
  EXPECT_THAT(opening_error(bytes), HasSubstr("version 2, which needs a newer beeway"));
  EXPECT_THAT(error_of([&] { std::ignore = open_index<Graph>(file); }), HasSubstr("grid"));
}

// Building an index again relies on rows that are sorted and have no loops.
TEST(BwyFile, RefusesAGraphWithALoopOrARepeatedArc) {
  GraphBuilder builder{3};
  builder.add_arc(NodeId{0}, NodeId{1}, 1);
  builder.add_arc(NodeId{0}, NodeId{2}, 1);
  const bwy::Sections good = bwy::read_sections(Source{saved(Index{builder.build()})});
  for (const std::array<Node, 2>& heads : {std::array<Node, 2>{0, 2}, {2, 2}, {2, 1}}) {
    Archive::Fields fields = good.at("map").fields.fields();
    fields.at("arcs.head").bytes = std::as_bytes(std::span{heads});
    bwy::Sections bad = good;
    bad.at("map").fields = Archive{std::move(fields)};
    EXPECT_THAT(error_of([&] { bwy::StoredMap{bad}.take_map<Graph>(); }), HasSubstr("arcs.head"));
  }
}

// Each field gets memory of its own, so that the sanitizers notice any step outside it.
Archive::Field damaged(const Archive::Field& field, std::mt19937& random) {
  const auto bytes =
      std::make_shared<std::vector<std::byte>>(field.bytes.begin(), field.bytes.end());
  if (random() % 8 == 0)
    bytes->resize(random() % (bytes->size() / field.item_bytes + 2) * field.item_bytes);
  bytes->shrink_to_fit();
  for (unsigned count = 1U << random() % 5; count > 0 && !bytes->empty(); --count) {
    const std::size_t at = random() % bytes->size() / 4 * 4;
    const std::size_t size = std::min<std::size_t>(4, bytes->size() - at);
    std::uint32_t word = 0;
    std::memcpy(&word, bytes->data() + at, size);
    const std::array<std::size_t, 8> words{
        0,        ~0U,       word + 1, word - 1, word ^ 1U << random() % 32, random() % 64,
        random(), 0x7ff00000};
    std::memcpy(bytes->data() + at, &words.at(random() % words.size()), size);
  }
  return {field.item_bytes, *bytes, bytes};
}

template <class Map>
bool is_refused(bwy::Sections sections, const std::vector<typename Map::Place>& places) try {
  bwy::StoredMap stored{std::move(sections)};
  const auto map = std::make_shared<const Map>(stored.take_map<Map>());
  Router router{stored.take_index(map).value()};
  for (const auto from : places) {
    for (const auto to : places) std::ignore = router.route(from, to);
  }
  std::ignore = router.nearest(places[0], std::span{places}.subspan(1));
  std::ignore = router.matrix(places, places);
  std::ignore = router.reach(places, {.budget = std::is_same_v<Map, Graph> ? infinity : 3});
  return false;
} catch (const Error&) {
  return true;
}

// Such a file has a right checksum. It may give wrong answers, but must not crash or hang.
// BEEWAY_DAMAGE sets the tries for each field, for a longer hunt.
TEST(BwyFile, SurvivesAnyValuesInItsFields) {
  const char* wanted = std::getenv("BEEWAY_DAMAGE");
  const int tries = wanted != nullptr ? std::stoi(wanted) : 4;
  std::mt19937 random{11};
  std::array<std::size_t, 2> outcomes{};
  for_each_sample([&]<class Map>(const Index<Map>& index, const auto& places) {
    const bwy::Sections good = bwy::read_sections(Source{saved(index)});
    for (const auto& [section_name, section] : good) {
      for (const auto& [name, field] : section.fields.fields()) {
        if (wanted != nullptr)
          fmt::print(stderr, "{} {} {}\n", bwy::kind_name<Map>, section_name, name);
        for (int i = 0; i < tries; ++i) {
          Archive::Fields fields = section.fields.fields();
          fields[name] = damaged(field, random);
          bwy::Sections bad = good;
          bad[section_name].fields = Archive{std::move(fields)};
          ++outcomes.at(is_refused<Map>(std::move(bad), places));
        }
      }
    }
  });
  EXPECT_GT(std::min(outcomes[0], outcomes[1]), 200);
}

}  // namespace
}  // namespace beeway::test
