// Grids from arrays, and their edits.
#include "app/cells/grid_map.h"
#include "base/fail.h"
#include "bindings.h"

namespace beeway::python {
namespace {

template <class Number, class... More>
std::unique_ptr<SharedMap> grid_from(const ArrayIn<Number, 2>& cells, const Spelled& spelled,
                                     const More&... more) {
  if (std::max(cells.shape(0), cells.shape(1)) > INT32_MAX) fail("the array is too large");
  auto map = make_map(spelled, [&](const Options& options) {
    using Stored = std::conditional_t<std::same_as<Number, bool>, std::uint8_t, Number>;
    const std::span values{reinterpret_cast<const Stored*>(cells.data()), cells.size()};
    return grid_map_of(static_cast<int>(cells.shape(1)), static_cast<int>(cells.shape(0)), values,
                       more..., options);
  });
  map->put_off_preparing();
  return map;
}

bool is_grid(const SharedMap& map) { return dynamic_cast<const GridMap*>(&map.fixed()) != nullptr; }

template <class Change>
void edit_grid(SharedMap& map, Change change) {
  if (!is_grid(map)) fail("{} cannot be edited", map.fixed().description());
  map.edit([&](AnyMap& any) { change(dynamic_cast<GridMap&>(any).edit()); });
}

Cell cell_of(const SharedMap& map, nb::handle place) {
  if (!is_grid(map)) fail("{} cannot be edited", map.fixed().description());
  return std::get<Cell>(place_of(map, place));
}

/// Binds a method of `Grid` whose first argument is a cell.
template <class Value>
auto cell_edit(void (Grid::*set)(Cell, Value)) {
  return [set](SharedMap& map, nb::handle place, Value value) {
    edit_grid(map, [&, cell = cell_of(map, place)](Grid& grid) { (grid.*set)(cell, value); });
  };
}

void change_edge(SharedMap& map, nb::handle from, nb::handle to, double cost, bool wall,
                 bool one_way, const std::string& door) {
  const std::pair ends{cell_of(map, from), cell_of(map, to)};
  edit_grid(map, [&](Grid& grid) {
    grid.set_edge(ends.first, ends.second, {cost, wall, one_way, door});
  });
}

void change_link(SharedMap& map, nb::handle from, nb::handle to, double cost) {
  const std::pair ends{cell_of(map, from), cell_of(map, to)};
  edit_grid(map, [&](Grid& grid) { grid.set_link(ends.first, ends.second, cost); });
}

}  // namespace

void bind_grids(nb::module_& module, MapClass& map) {
  module.def("grid_of_walkable", grid_from<bool>)
      .def("grid_of_costs", grid_from<double>)
      .def("grid_of_terrain", grid_from<Terrain, std::vector<double>>);
  map.def_prop_ro("is_grid", is_grid)
      .def("set_cost", cell_edit(&Grid::set_cost))
      .def("set_terrain", cell_edit(&Grid::set_terrain))
      .def("set_opaque", cell_edit(&Grid::set_opaque))
      .def("set_edge", change_edge)
      .def("set_link", change_link)
      .def("set_door",
           [](SharedMap& self, const std::string& name, bool open) {
             edit_grid(self, [&](Grid& grid) { grid.set_door(name, open); });
           })
      .def("refresh", [](SharedMap& self) { edit_grid(self, [](Grid& grid) { grid.refresh(); }); });
}

}  // namespace beeway::python
