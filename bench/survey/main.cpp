// The seconds that each feature takes on one map from C++, and that its peer takes, as JSON.
// python/bench/survey.py calls it with the map and a file of places: a start, then its goal.
#include <fmt/format.h>

#include <fstream>
#include <map>

#include "app/kinds.h"
#include "app/typed_map.h"
#include "beeway/graph.h"
#include "io/picture/scene.h"
#include "io/printing.h"
#include "support/boost_graph_peer.h"
#include "support/boost_grid_peer.h"
#include "support/detour_peer.h"
#include "support/measure.h"

namespace beeway::bench {
namespace {

// The side of the matrix, and the number of goals of `nearest`.
constexpr std::size_t few = 16;
// The starts of `reach`, each on its own.
constexpr std::size_t fields = 4;

class Survey {
 public:
  Survey(std::filesystem::path file, const char* places)
      : file_{std::move(file)}, map_{load_map(file_)} {
    std::ifstream lines{places};
    for (std::string from, to; lines >> from >> to;) {
      starts_.push_back(map_->place(from));
      goals_.push_back(map_->place(to));
    }
  }

  void time_ours(const std::string& convert_to, const std::string& budget) {
    time("load", [&] { keep(load_map(file_)); });
    const auto router = map_->router({});
    const auto few_starts = std::span{starts_}.first(few);
    const auto few_goals = std::span{goals_}.first(few);
    time_routes("route", *router);
    time("nearest", [&] { keep(router->nearest(starts_[0], few_goals, Detail::path)); });
    time("matrix", [&] { keep(router->matrix(few_starts, few_goals)); });
    AnyReach reach;
    const auto ranger = map_->router({{"budget", budget}});
    const auto reach_all = [&] {
      for (const AnyPlace& start : few_starts.first(fields)) {
        reach = {};
        reach = ranger->reach({&start, 1});
      }
    };
    time("reach", reach_all, fields);
    time("print", [&] {
      Printer printer{*map_, OutputFormat::csv, [](std::string_view text) { keep(text); }};
      print_reach(printer, reach);
    });
    if (map_->dimensions() > 0) {
      const bool is_grid = std::holds_alternative<Cell>(starts_[0]);
      const std::optional<AnyPlace> target = is_grid ? std::nullopt : std::optional{goals_[0]};
      time("sight", [&] { keep(router->sight(starts_[0], target)); });
    }
    time("convert", [&] { keep(map_->convert(convert_to, {})); });
    time("draw", [&] { keep(render(map_->draw({}, {}), ".png")); });
  }

  void time_index() {
    seconds_["index"] = seconds([&] { map_->build_index({}, 0, {}); });
    time_routes("indexed route", *map_->router({}));
  }

  void time_peers() {
    if (const auto* grid = dynamic_cast<const TypedMap<Grid>*>(map_.get())) {
      BoostGridPeer boost{grid->map()};
      time_peer_routes<Cell>([&](Cell from, Cell to) { return boost.astar(from, to); });
      time_peer_fields<Cell>([&](Cell from) { return boost.field(from); },
                             [&](Cell from, Cell to) { return boost.dijkstra(from, to); });
    } else if (const auto* graph = dynamic_cast<const TypedMap<Graph>*>(map_.get())) {
      BoostGraphPeer boost{graph->map()};
      const auto route = [&](NodeId from, NodeId to) { return boost.route(from, to); };
      time_peer_routes<NodeId>(route);
      time_peer_fields<NodeId>([&](NodeId from) { return boost.one_to_all(from); }, route);
    } else if (file_.extension() == ".mesh") {
      DetourPeer detour{file_};
      time_peer_routes<Point>([&](Point from, Point to) { return detour.length(from, to); });
      time_detour_tables(detour);
    }
  }

  void print() const {
    std::vector<std::string> members;
    members.reserve(seconds_.size());
    for (const auto& [name, taken] : seconds_)
      members.push_back(fmt::format("\"{}\": {}", name, taken));
    fmt::print("{{{}}}\n", fmt::join(members, ", "));
  }

 private:
  void time(const std::string& name, const std::function<void()>& work, std::size_t jobs = 1) {
    seconds_[name] = best_seconds(work, 0.03) / static_cast<double>(jobs);
  }

  void time_routes(const std::string& name, AnyRouter& router) {
    const auto all = [&] {
      for (std::size_t i = 0; i < starts_.size(); ++i) {
        keep(router.route(starts_[i], goals_[i], Detail::path));
      }
    };
    time(name, all, starts_.size());
  }

  template <class Place, class Search>
  void time_peer_routes(Search route) {
    const auto all = [&] {
      for (std::size_t i = 0; i < starts_.size(); ++i) {
        keep(route(std::get<Place>(starts_[i]), std::get<Place>(goals_[i])));
      }
    };
    seconds_["peer route"] = seconds(all) / static_cast<double>(starts_.size());
  }

  // Dijkstra's search ends at the nearest goal, and at the farthest for a row of a matrix.
  template <class Place, class Field, class Search>
  void time_peer_fields(Field field, Search dijkstra) {
    const std::vector<double> costs =
        map_->router({})->matrix(std::span{starts_}.first(few), std::span{goals_}.first(few));
    const auto search_to = [&](std::size_t row, auto pick) {
      const auto own = std::span{costs}.subspan(row * few, few);
      keep(dijkstra(std::get<Place>(starts_[row]),
                    std::get<Place>(goals_[pick(own) - own.begin()])));
    };
    const auto reach_all = [&] {
      for (std::size_t i = 0; i < fields; ++i) keep(field(std::get<Place>(starts_[i])));
    };
    time("peer reach", reach_all, fields);
    time("peer nearest", [&] { search_to(0, std::ranges::min_element); });
    seconds_["peer matrix"] = seconds([&] {
      for (std::size_t row = 0; row < few; ++row) search_to(row, std::ranges::max_element);
    });
  }

  void time_detour_tables(DetourPeer& detour) {
    const auto row = [&](std::size_t start) {
      for (std::size_t goal = 0; goal < few; ++goal) {
        keep(detour.length(std::get<Point>(starts_[start]), std::get<Point>(goals_[goal])));
      }
    };
    time("peer nearest", [&] { row(0); });
    seconds_["peer matrix"] = seconds([&] {
      for (std::size_t start = 0; start < few; ++start) row(start);
    });
  }

  std::filesystem::path file_;
  std::unique_ptr<AnyMap> map_;
  std::vector<AnyPlace> starts_;
  std::vector<AnyPlace> goals_;
  std::map<std::string, double> seconds_;
};

}  // namespace
}  // namespace beeway::bench

int main(int count, char** arguments) {
  if (count != 5) {
    std::fputs("Usage: bench_survey MAP PLACES EXTENSION BUDGET\n", stderr);
    return 2;
  }
  beeway::bench::Survey survey{arguments[1], arguments[2]};
  survey.time_ours(arguments[3], arguments[4]);
  survey.time_peers();
  survey.time_index();
  survey.print();
}
