#include "beeway/spiral.h"

#include <nanobind/stl/array.h>

#include "base/fail.h"
#include "bindings.h"

namespace beeway::python {
namespace {

using spiral::Number;

template <class Answer, class Make>
std::vector<Answer> for_each_row(std::size_t rows, Make make) {
  const nb::gil_scoped_release release;
  std::vector<Answer> answers(rows);
  for (std::size_t row = 0; row < rows; ++row) answers[row] = make(row);
  return answers;
}

/// Binds a function of one cell whose answer is one or more `Part`s.
template <class Part, class Function>
void bind_for_cells(nb::module_& module, const char* name, Function function) {
  module.def(name, [function](const ArrayIn<Number, 1>& cells, double radius) {
    using Result = decltype(function(1, radius));
    auto results =
        for_each_row<Result>(cells.size(), [&](auto i) { return function(cells(i), radius); });
    constexpr std::size_t part_bytes = sizeof(Part);
    return array_of<Part>(std::move(results), {cells.size(), sizeof(Result) / part_bytes});
  });
}

template <class Part, class Function>
void bind_for_pairs(nb::module_& module, const char* name, Function function) {
  using Pairs = nb::ndarray<const Part, nb::shape<-1, 2>, nb::c_contig, nb::device::cpu>;
  module.def(name, [function](const Pairs& pairs, double radius) {
    auto results = for_each_row<Number>(
        pairs.shape(0), [&](auto i) { return function(pairs(i, 0), pairs(i, 1), radius); });
    return array_of<Number>(std::move(results), {pairs.shape(0)});
  });
}

}  // namespace

void bind_spiral(nb::module_& module) {
  bind_for_cells<std::int64_t>(module, "spiral_coordinates",
                               [](Number cell, double) { return spiral::to_hex(cell); });
  bind_for_cells<std::int64_t>(module, "spiral_rings",
                               [](Number cell, double) { return spiral::ring_of(cell).index; });
  bind_for_cells<Number>(module, "spiral_neighbours",
                         [](Number cell, double) { return spiral::neighbours(cell); });
  bind_for_cells<double>(module, "spiral_centres", spiral::centre);
  bind_for_cells<double>(module, "spiral_outlines", spiral::outline);
  bind_for_pairs<Number>(module, "spiral_distances",
                         [](Number a, Number b, double) { return spiral::distance(a, b); });
  bind_for_pairs<std::int64_t>(module, "spiral_numbers",
                               [](auto q, auto r, double) { return spiral::from_hex({q, r}); });
  bind_for_pairs<double>(module, "spiral_cells_at", [](double x, double y, double radius) {
    return spiral::cell_at({x, y}, radius);
  });
  module.def("spiral_distance", spiral::distance);
  module.def("spiral_ring", [](std::int64_t index) {
    const spiral::Ring ring = spiral::ring(index);
    return nb::make_tuple(ring.first, ring.last, ring.size, ring.side);
  });
  module.def("spiral_route",
             [](Number from, Number to, const std::vector<Number>& blocked, bool cost_only) {
               const auto route = (cost_only ? spiral::measure : spiral::route)(from, to, blocked);
               return nb::make_tuple(to_string(route.status), route.cost, route.path);
             });
}

}  // namespace beeway::python
