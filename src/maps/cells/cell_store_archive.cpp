// Saving a cell store in a form that does not depend on its layout in memory.
#include <algorithm>

#include "base/archive.h"
#include "maps/cells/cell_store.h"

namespace beeway::cells {
namespace {

struct SavedShape {
  std::int32_t width, height, origin_x, origin_y, hexagon_radius;
  std::uint8_t moves;  // 4 or 8.
  std::uint8_t hex;    // 0 for squares, or 1 + the OffsetLayout.
  std::uint8_t wrap;
  std::uint8_t mean_cost;
};

struct SavedEdge {
  Cell from, to;
  double cost;
  std::uint32_t door;
  std::uint16_t wall, one_way;
};

struct SavedLink {
  Cell from, to;
  double cost;
};

// Cell values are row by row.
struct SavedGrid {
  SavedShape shape{};
  std::vector<std::uint8_t> flags;
  double usual_cost = 1;
  std::vector<double> costs;  // Empty if every open cell has the usual cost.
  std::vector<Terrain> terrain;
  std::vector<double> terrain_costs;
  std::vector<SavedEdge> edges;
  std::vector<SavedLink> links;
  std::vector<std::string> door_names;
  DoorStates doors;

  void archive(Archive& archive) {
    archive("shape", shape);
    archive("flags", flags);
    archive("usual_cost", usual_cost);
    archive("costs", costs);
    archive("terrain", terrain);
    archive("terrain_costs", terrain_costs);
    archive("edges", edges);
    archive("links", links);
    archive("door_names", door_names);
    archive("doors", doors);
  }
};

constexpr std::uint8_t sight_flags = CellFlag::opaque | CellFlag::transparent;

SavedShape saved_shape(const Lattice& lattice) {
  const GridOptions& options = lattice.options();
  return {lattice.width(),
          lattice.height(),
          options.origin.x,
          options.origin.y,
          lattice.hexagon_radius(),
          static_cast<std::uint8_t>(options.moves == Moves::four ? 4 : 8),
          static_cast<std::uint8_t>(options.hex ? 1 + static_cast<int>(*options.hex) : 0),
          static_cast<std::uint8_t>(options.wrap),
          static_cast<std::uint8_t>(options.mean_cost)};
}

Lattice opened_lattice(const SavedShape& shape, const Archive& archive) {
  const std::int64_t radius = shape.hexagon_radius;
  const bool is_hexagon = shape.hex != 0 && shape.width == 2 * radius + 1 &&
                          shape.height == shape.width && shape.origin_x == -radius &&
                          shape.origin_y == -radius;
  archive.require((shape.moves == 4 || shape.moves == 8) && shape.hex <= 4 && shape.wrap <= 3 &&
                      (radius == -1 || is_hexagon),
                  "shape");
  GridOptions options{.moves = shape.moves == 4 ? Moves::four : Moves::eight,
                      .origin = {shape.origin_x, shape.origin_y},
                      .wrap = static_cast<Wrap>(shape.wrap),
                      .mean_cost = shape.mean_cost != 0};
  if (shape.hex != 0) options.hex = static_cast<OffsetLayout>(shape.hex - 1);
  return {shape.width, shape.height, options, shape.hexagon_radius};
}

SavedGrid saved_grid(const CellStore& store) {
  const Lattice& lattice = store.lattice();
  const std::size_t count = static_cast<std::size_t>(lattice.width()) * lattice.height();
  SavedGrid saved{.shape = saved_shape(lattice),
                  .flags = std::vector<std::uint8_t>(count),
                  .usual_cost = store.least_cost(),
                  .costs = std::vector<double>(store.is_uniform() ? 0 : count),
                  .terrain = std::vector<Terrain>(store.terrain_costs().empty() ? 0 : count),
                  .terrain_costs = {store.terrain_costs().begin(), store.terrain_costs().end()},
                  .door_names = store.passages().door_names(),
                  .doors = store.passages().doors()};
  lattice.for_each_cell([&](std::size_t index, Node node) {
    for (const std::uint8_t flag : {CellFlag::open, CellFlag::opaque, CellFlag::transparent}) {
      saved.flags[index] |= store.has(node, flag) ? flag : 0;
    }
    if (!saved.costs.empty()) saved.costs[index] = store.cost(node);
    if (!saved.terrain.empty()) saved.terrain[index] = store.terrain(node);
  });
  for (const StoredEdge& edge : store.passages().edges()) {
    saved.edges.push_back({lattice.cell(edge.from), lattice.cell(edge.to), edge.cost, edge.door,
                           edge.wall, edge.one_way});
  }
  for (const StoredLink& link : store.passages().links()) {
    saved.links.push_back({lattice.cell(link.from), lattice.cell(link.to), link.cost});
  }
  return saved;
}

void check_saved_cells(const SavedGrid& saved, const Lattice& lattice, const Archive& archive) {
  const std::size_t count = static_cast<std::size_t>(lattice.width()) * lattice.height();
  archive.require(saved.flags.size() == count, "flags");
  archive.require(saved.costs.empty() || saved.costs.size() == count, "costs");
  archive.require(saved.terrain.size() == (saved.terrain_costs.empty() ? 0 : count), "terrain");
  archive.require(saved.doors.size() == saved.door_names.size(), "doors");
  archive.require(saved.usual_cost < infinity, "usual_cost");
  check_cell_cost(saved.usual_cost);
  for (const double cost : saved.terrain_costs) check_cell_cost(cost);
  archive.require_all(
      saved.terrain,
      [&](Terrain terrain) {
        return terrain == no_terrain || terrain < saved.terrain_costs.size();
      },
      "terrain");
}

void restore_passages(CellStore& store, const SavedGrid& saved, const Archive& archive) {
  const auto node = [&](Cell cell) {
    archive.require(store.lattice().find(cell) != no_node, "edges and links");
    return store.lattice().find(cell);
  };
  for (const SavedEdge& edge : saved.edges) {
    archive.require(edge.door == no_door || edge.door < saved.doors.size(), "edges");
    store.set_edge(node(edge.from), node(edge.to),
                   {edge.cost, edge.wall != 0, edge.one_way != 0,
                    edge.door == no_door ? std::string{} : saved.door_names[edge.door]});
  }
  for (const SavedLink& link : saved.links) {
    store.set_link(node(link.from), node(link.to), link.cost);
  }
  for (std::size_t door = 0; door < saved.doors.size(); ++door) {
    store.set_door(saved.door_names[door], saved.doors[door] != 0);
  }
  if (!saved.edges.empty()) store.refresh();
}

}  // namespace

void CellStore::archive_source(Archive& archive) {
  SavedGrid saved = archive.opening() ? SavedGrid{} : saved_grid(*this);
  saved.archive(archive);
  if (!archive.opening()) return;

  Lattice lattice = opened_lattice(saved.shape, archive);
  check_saved_cells(saved, lattice, archive);
  *this = CellStore{std::move(lattice)};
  if (saved.costs.empty()) {
    std::vector<std::uint8_t> walkable = saved.flags;
    for (std::uint8_t& flags : walkable) flags &= CellFlag::open;
    usual_cost_ = saved.usual_cost;
    fill_walkable(walkable);
  } else {
    fill_costs(saved.costs);
  }
  terrain_costs_ = saved.terrain_costs;
  if (!saved.terrain.empty()) terrain_ = large_vector(lattice_.size(), no_terrain);
  lattice_.for_each_cell([&](std::size_t index, Node node) {
    flags_[node] |= saved.flags[index] & sight_flags;
    if (!terrain_.empty()) terrain_[node] = saved.terrain[index];
    if (lattice_.hexagon_radius() >= 0 && !lattice_.contains(lattice_.spot(node))) {
      archive.require(!has(node, CellFlag::open) && terrain(node) == no_terrain, "flags");
    }
  });
  prepare();
  for (const std::string& name : saved.door_names) passages_.add_door(name);
  restore_passages(*this, saved, archive);
}

void CellStore::archive_prepared(Archive& /*archive*/) {}

}  // namespace beeway::cells
