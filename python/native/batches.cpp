// Many queries at once, as arrays.
#include "app/router_pool.h"
#include "app/typed_map.h"
#include "base/fail.h"
#include "base/large_vector.h"
#include "beeway/graph.h"
#include "beeway/grid.h"
#include "bindings.h"

namespace beeway::python {
namespace {

template <class Use>
void with_pool(SharedMap& map, const Spelled& spelled, unsigned threads, Use use) {
  map.read([&](const AnyMap& any) {
    const Options options = options_of(spelled);
    RouterPool pool{any, options, threads};
    refuse_unread_by_query(options, any);
    use(pool);
  });
}

std::vector<RouterPool::Ends> paired(const SharedMap& map, nb::handle starts, nb::handle goals) {
  const std::vector<AnyPlace> from = places_in(map, starts);
  const std::vector<AnyPlace> to = places_in(map, goals);
  if (from.size() != to.size()) fail("there are {} starts and {} goals", from.size(), to.size());
  std::vector<RouterPool::Ends> ends(from.size());
  for (std::size_t i = 0; i < ends.size(); ++i) ends[i] = {from[i], to[i]};
  return ends;
}

nb::object batch_costs(SharedMap& map, nb::handle starts, nb::handle goals, unsigned threads,
                       nb::handle progress, const Spelled& options) {
  const auto ends = paired(map, starts, goals);
  map.expect_queries(ends.size());
  std::vector<double> costs(ends.size());
  with_pool(map, options, threads, [&](RouterPool& pool) {
    pool.stream(ends, Detail::cost, progress_of(progress), [&](std::size_t row, auto routes) {
      for (const AnyRoute& route : routes) costs[row++] = route.cost;
      return Handover{};
    });
  });
  return array_of<double>(std::move(costs), {ends.size()});
}

std::vector<Answer> batch_routes(SharedMap& map, nb::handle starts, nb::handle goals,
                                 unsigned threads, nb::handle progress, const Spelled& options) {
  const auto ends = paired(map, starts, goals);
  map.expect_queries(ends.size());
  std::vector<Answer> answers;
  with_pool(map, options, threads, [&](RouterPool& pool) {
    pool.route_all(ends, Detail::path, progress_of(progress),
                   [&](auto, std::span<AnyRoute> routes) {
                     for (AnyRoute& route : routes) {
                       const auto& [from, to] = ends[answers.size()];
                       answers.push_back({std::move(route), from, to});
                     }
                   });
  });
  return answers;
}

using MatrixOut = nb::ndarray<double, nb::ndim<2>, nb::c_contig, nb::device::cpu>;

void fill_matrix(SharedMap& map, nb::handle origins, nb::handle destinations, const MatrixOut& out,
                 unsigned threads, nb::handle progress, const Spelled& options) {
  const std::vector<AnyPlace> from = places_in(map, origins);
  const std::vector<AnyPlace> to = places_in(map, destinations);
  if (out.shape(0) != from.size() || out.shape(1) != to.size())
    fail("the matrix has the wrong shape");
  map.expect_queries(from.size());
  with_pool(map, options, threads, [&](RouterPool& pool) {
    pool.matrix(from, to, progress_of(progress),
                [&](std::size_t row, std::span<const double> costs) {
                  std::copy(costs.begin(), costs.end(), out.data() + row * to.size());
                });
  });
}

template <class Place, class Slot>
std::vector<double> scattered(SharedMap& map, nb::handle places, const Spelled& options,
                              std::size_t size, Slot slot) {
  const std::vector<AnyPlace> starts = places_in(map, places);
  return map.query(options, [&](AnyRouter& router) {
    const AnyReach reach = router.reach(starts);
    if (reach.status != Status::ok) fail("a start is blocked or outside the map");
    std::vector<double> costs = large_vector(size, infinity);
    for (const auto& row : std::get<Reach<Place>>(reach.reached)) costs[slot(row.place)] = row.cost;
    return costs;
  });
}

nb::object cost_field(SharedMap& map, nb::handle starts, const Spelled& options) {
  if (const auto* graph = dynamic_cast<const TypedMap<Graph>*>(&map.fixed())) {
    const std::size_t nodes = graph->map().node_count();
    const auto slot = [](NodeId node) { return node.index; };
    return array_of<double>(scattered<NodeId>(map, starts, options, nodes, slot), {nodes});
  }
  const auto* grid = dynamic_cast<const TypedMap<Grid>*>(&map.fixed());
  if (grid == nullptr || !std::holds_alternative<Cell>(map.fixed().place("0,0"))) {
    fail("{} has no cells or nodes to give a field; use reach", map.fixed().description());
  }
  const std::size_t width = grid->map().width();
  const std::size_t height = grid->map().height();
  const auto slot = [width, origin = grid->map().options().origin](Cell cell) {
    return (cell.y - origin.y) * width + (cell.x - origin.x);
  };
  return array_of<double>(scattered<Cell>(map, starts, options, width * height, slot),
                          {height, width});
}

}  // namespace

void bind_batches(MapClass& map) {
  const nb::arg any;
  map.def("costs", batch_costs, any, any, any, nb::arg().none(), any)
      .def("routes", batch_routes, any, any, any, nb::arg().none(), any)
      .def("matrix", fill_matrix, any, any, nb::arg().noconvert(), any, nb::arg().none(), any)
      .def("field", cost_field);
}

}  // namespace beeway::python
