// Inputs as files that are read from memory.
#include <map>

#include "app/kinds.h"
#include "io/files.h"
#include "io/query_files.h"
#include "targets.h"

namespace beeway::fuzz {
namespace {

const std::map<std::string, std::string>& shipped_files() {
  static const auto files = [] {
    std::map<std::string, std::string> found;
    for (const char* folder : {"examples/maps", "fuzz/seeds", "tests/index/stored"}) {
      for (const auto& entry :
           std::filesystem::directory_iterator{std::filesystem::path{BEEWAY_SOURCE} / folder}) {
        found[entry.path().filename()] = read_bytes(entry);
      }
    }
    return found;
  }();
  return files;
}

class InputStorage : public Storage {
 public:
  explicit InputStorage(std::string name = {}, std::string_view input = {})
      : name_{std::move(name)}, input_{input} {}

  [[nodiscard]] std::string read(const std::filesystem::path& file) const override {
    if (!holds(file)) fail("there is no such file");
    return file == name_ ? std::string{input_} : shipped_files().at(file);
  }
  [[nodiscard]] bool holds(const std::filesystem::path& file) const override {
    return file == name_ || shipped_files().contains(file);
  }
  [[nodiscard]] bool is_disk() const override { return false; }

 private:
  std::string name_;
  std::string_view input_;
};

template <class Work>
void allowing_errors(Work work) {
  try {
    work();
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): a refusal is a right outcome.
  }
}

// Places that the seeds hold.
std::vector<AnyPlace> some_places(const AnyMap& map) {
  using Spellings = std::vector<std::string_view>;
  const std::array<Spellings, 4> by_dimensions{
      Spellings{"1", "3", "a", "c", "hut", "peak"},
      {},
      {"1,1", "3,2", "0,2", "9,5", "10.147,54.331", "10.172,54.343"},
      {"0,0,0", "1,0,1", "10,0,6", "4,3,4"}};
  std::vector<AnyPlace> places;
  for (const std::string_view text : by_dimensions.at(map.dimensions())) {
    allowing_errors([&] { places.push_back(map.place(text)); });
  }
  return places;
}

void ask_for_routes(const AnyMap& map) {
  std::ignore = full_info(map);
  const auto router = map.router({});
  const std::vector<AnyPlace> places = some_places(map);
  for (std::size_t i = 1; i < places.size(); ++i) {
    std::ignore = router->route(places[i - 1], places[i], Detail::path);
  }
  if (places.empty()) return;
  std::ignore = router->matrix(places, places);
  if (map.dimensions() == 0) std::ignore = router->reach({places.data(), 1});
}

void read_query_file(const Trial& trial, const Storage& storage) {
  static std::map<std::string, std::unique_ptr<AnyMap>> maps;
  auto& map = maps[trial.map];
  if (!map) map = load_map(trial.map, {}, InputStorage{});
  Source source = open_source(trial.file, {}, storage);
  allowing_errors([&] { std::ignore = read_queries(source, *map); });
  allowing_errors([&] { std::ignore = read_places(source, *map); });
}

// Files of today's format, with each kind of map and of index.
void add_stored_maps(std::vector<std::string>& seeds) {
  const std::vector<Trial> maps{{"trails.csv", {{"method", "hierarchy"}}},
                                {"roads.gr", {{"method", "landmarks"}}},
                                {"maze.txt"},
                                {"maze.txt", {{"edges", "fort-edges.csv"}, {"wrap", "x"}}},
                                {"hills.csv", {{"as", "costs"}, {"hex", "odd-r"}}},
                                {"room.wkt"},
                                {"office.geojson"},
                                {"islet.geojson"},
                                {"paths.geojson", {{"as", "graph"}}},
                                {"islet.geojson", {{"cost-property", "cost"}, {"planar", ""}}},
                                {"terrace.obj", {{"links", "terrace-links.csv"}}},
                                {"closet.yaml"},
                                {"closet.yaml", {{"moves", "any"}}}};
  for (const Trial& one : maps) {
    const auto map = load_map(one.map, one.options, InputStorage{});
    allowing_errors([&] { map->build_index(one.options, 1, {}); });
    map->save([&bytes = seeds.emplace_back()](std::string_view piece) { bytes += piece; });
  }
}

}  // namespace

std::vector<std::string> seeds_of(const Target& target) {
  std::vector<std::string> seeds;
  for (const auto& [name, bytes] : shipped_files()) {
    for (const std::string_view ending : target.seeds) {
      if (name.ends_with(ending)) seeds.push_back(bytes);
    }
  }
  if (target.name == "bwy") add_stored_maps(seeds);
  return seeds;
}

void read_input(const Trial& trial, std::string_view input) {
  const InputStorage storage{trial.file, input};
  if (trial.options.peek("queries")) return read_query_file(trial, storage);
  allowing_errors([&] { ask_for_routes(*load_map(trial.map, Options{trial.options}, storage)); });
}

}  // namespace beeway::fuzz
