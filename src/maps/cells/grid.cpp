// The public face of a cell store: cells instead of nodes, and checks on what callers give.
#include "beeway/grid.h"

#include <algorithm>
#include <utility>

#include "base/fail.h"
#include "maps/cells/cell_store.h"
#include "maps/cells/sight.h"

namespace beeway {
namespace {

using cells::CellFlag;
using cells::Lattice;

template <class Fill>
Grid build_grid(Lattice lattice, Fill fill) {
  auto store = std::make_unique<Grid::Impl>(std::move(lattice));
  fill(*store);
  store->prepare();
  return Grid{std::move(store)};
}

std::vector<std::uint8_t> filled_rectangle(std::int64_t width, std::int64_t height, bool walkable) {
  cells::check_grid_size(width, height);
  std::vector<std::uint8_t> cells(width * height, walkable ? 1 : 0);
  return cells;
}

Node node_to_edit(const Lattice& lattice, Cell cell) {
  const Node node = lattice.find(cell);
  if (node == no_node) fail("cell {},{} is outside the map", cell.x, cell.y);
  return node;
}

}  // namespace

Grid::Grid(int width, int height, const GridOptions& options)
    : Grid{from_walkable(width, height, filled_rectangle(width, height, true), options)} {}

Grid Grid::from_walkable(int width, int height, std::span<const std::uint8_t> walkable,
                         const GridOptions& options) {
  return build_grid({width, height, options}, [&](Impl& store) { store.fill_walkable(walkable); });
}

Grid Grid::from_costs(int width, int height, std::span<const double> costs,
                      const GridOptions& options) {
  return build_grid({width, height, options}, [&](Impl& store) { store.fill_costs(costs); });
}

Grid Grid::from_terrain(int width, int height, std::span<const Terrain> terrain,
                        std::span<const double> terrain_costs, const GridOptions& options) {
  return build_grid({width, height, options},
                    [&](Impl& store) { store.fill_terrain(terrain, terrain_costs); });
}

Grid Grid::from_cells(std::span<const Cell> cells, GridOptions options) {
  if (cells.empty()) fail("a grid needs at least one cell");
  const auto [left, right] = std::ranges::minmax(cells, {}, &Cell::x);
  const auto [top, bottom] = std::ranges::minmax(cells, {}, &Cell::y);
  const std::int64_t width = std::int64_t{right.x} - left.x + 1;
  const std::int64_t height = std::int64_t{bottom.y} - top.y + 1;
  std::vector<std::uint8_t> walkable = filled_rectangle(width, height, false);
  for (const Cell cell : cells) walkable[(cell.y - top.y) * width + (cell.x - left.x)] = 1;
  options.origin = {left.x, top.y};
  return from_walkable(static_cast<int>(width), static_cast<int>(height), walkable, options);
}

Grid Grid::hexagon(int radius, GridOptions options) {
  if (radius < 0) fail("a hexagon's radius must not be negative, found {}", radius);
  const std::int64_t across = 2 * std::int64_t{radius} + 1;
  std::vector<std::uint8_t> walkable = filled_rectangle(across, across, false);
  options.hex = options.hex.value_or(OffsetLayout::odd_r);
  options.origin = {-radius, -radius};
  const Lattice lattice{static_cast<int>(across), static_cast<int>(across), options, radius};
  lattice.for_each_cell([&](std::size_t index, Node node) {
    walkable[index] = lattice.contains(lattice.spot(node)) ? 1 : 0;
  });
  return build_grid(lattice, [&](Impl& store) { store.fill_walkable(walkable); });
}

Grid::Grid(std::unique_ptr<Impl> impl) : impl_{std::move(impl)} {}
Grid::Grid(const Grid& other) : impl_{std::make_unique<Impl>(*other.impl_)} {}
Grid::Grid(Grid&& other) noexcept = default;
Grid::~Grid() = default;

Grid& Grid::operator=(Grid other) noexcept {
  impl_.swap(other.impl_);
  return *this;
}

int Grid::width() const { return impl_->lattice().width(); }
int Grid::height() const { return impl_->lattice().height(); }
const GridOptions& Grid::options() const { return impl_->lattice().options(); }
bool Grid::contains(Cell cell) const { return impl_->lattice().find(cell) != no_node; }
std::size_t Grid::walkable_count() const { return impl_->open_count(); }
std::uint64_t Grid::revision() const { return impl_->revision(); }

bool Grid::walkable(Cell cell) const {
  const Node node = impl_->lattice().find(cell);
  return node != no_node && impl_->has(node, CellFlag::open);
}

double Grid::cost(Cell cell) const {
  const Node node = impl_->lattice().find(cell);
  return node == no_node ? infinity : impl_->cost(node);
}

std::optional<Terrain> Grid::terrain(Cell cell) const {
  const Node node = impl_->lattice().find(cell);
  if (node == no_node || impl_->terrain(node) == cells::no_terrain) return std::nullopt;
  return impl_->terrain(node);
}

bool Grid::opaque(Cell cell) const {
  const Node node = impl_->lattice().find(cell);
  return node != no_node && impl_->is_opaque(node);
}

GridEdge Grid::edge(Cell from, Cell to) const {
  const Node first = impl_->lattice().find(from);
  const cells::StoredEdge* edge = impl_->passages().edge(first, impl_->lattice().find(to));
  if (edge == nullptr) return {};
  // Seen from its far side, a one-way edge is a fence.
  const bool barred = edge->one_way && edge->from != first;
  return {barred ? infinity : edge->cost, edge->wall, edge->one_way && !barred,
          edge->door == cells::no_door ? "" : impl_->passages().door_names()[edge->door]};
}

std::int64_t Grid::steps_between(Cell from, Cell to) const {
  const Lattice& lattice = impl_->lattice();
  return lattice.wrapped_steps(lattice.spot(from), lattice.spot(to));
}

std::vector<Cell> Grid::cells_within(Cell centre, int steps) const {
  const Lattice& lattice = impl_->lattice();
  std::vector<Cell> near;
  for (const Node node : lattice.nodes_within(lattice.spot(centre), steps)) {
    near.push_back(lattice.cell(node));
  }
  return near;
}

bool Grid::line_of_sight(Cell from, Cell to) const {
  const Lattice& lattice = impl_->lattice();
  return contains(from) && contains(to) &&
         cells::is_visible(*impl_, lattice.spot(from), lattice.spot(to));
}

std::vector<Cell> Grid::field_of_view(Cell from, int steps) const {
  if (!contains(from) || steps < 0) return {};
  return cells::field_of_view(*impl_, impl_->lattice().spot(from), steps);
}

void Grid::set_cost(Cell cell, double cost) {
  impl_->set_cost(node_to_edit(impl_->lattice(), cell), cost);
}

void Grid::set_terrain(Cell cell, Terrain terrain) {
  impl_->set_terrain(node_to_edit(impl_->lattice(), cell), terrain);
}

void Grid::set_opaque(Cell cell, bool opaque) {
  impl_->set_opaque(node_to_edit(impl_->lattice(), cell), opaque);
}

void Grid::set_edge(Cell from, Cell to, const GridEdge& edge) {
  const Node first = node_to_edit(impl_->lattice(), from);
  impl_->set_edge(first, node_to_edit(impl_->lattice(), to), edge);
}

void Grid::set_door(std::string_view name, bool open) { impl_->set_door(name, open); }

void Grid::set_link(Cell from, Cell to, double cost) {
  const Node first = node_to_edit(impl_->lattice(), from);
  impl_->set_link(first, node_to_edit(impl_->lattice(), to), cost);
}

std::size_t Grid::count_parts() const { return cells::Parts{*impl_}.count(); }
void Grid::refresh() { impl_->refresh(); }

}  // namespace beeway
