// Building a cell store.
#include "maps/cells/cell_store.h"

#include <algorithm>
#include <bit>
#include <numeric>

#include "base/fail.h"
#include "base/parallel.h"

namespace beeway::cells {
namespace {

void check_value_count(const Lattice& lattice, std::size_t count) {
  const std::size_t cells = static_cast<std::size_t>(lattice.width()) * lattice.height();
  if (count != cells) {
    fail("a grid of {} by {} needs {} values, found {}", lattice.width(), lattice.height(), cells,
         count);
  }
}

// One pass that the compiler turns into vector code. No cell is irregular yet.
template <int directions>
void find_regular_moves(const Lattice& lattice, const std::uint8_t* __restrict flags,
                        std::uint8_t* __restrict moves) {
  std::array<std::ptrdiff_t, directions> offsets{};
  for (int way = 0; way < directions; ++way) {
    offsets[way] = static_cast<std::int32_t>(lattice.offsets()[way]);
  }
  const std::size_t end = lattice.size() - lattice.longest_offset();
  for (std::size_t node = lattice.longest_offset(); node < end; ++node) {
    std::uint8_t open = 0;
#pragma GCC unroll 8
    for (int way = directions - 1; way >= 0; --way) {
      open += open + (flags[node + offsets[way]] & CellFlag::open);
    }
    moves[node] = legal_moves(directions, open) & -(flags[node] & CellFlag::open);
  }
}

}  // namespace

void check_cell_cost(double cost) {
  if (is_cell_cost(cost)) return;
  if (cost > 0) fail("the cost {} is too large: the limit is 1e290, and a wall is inf", cost);
  fail("a cost must be positive, or inf for a wall, found {}", cost);
}

CellStore::CellStore(Lattice lattice)
    : lattice_{std::move(lattice)}, flags_(large_vector<std::uint8_t>(lattice_.size(), 0)) {}

void CellStore::fill_walkable(std::span<const std::uint8_t> walkable) {
  check_value_count(lattice_, walkable.size());
  lattice_.for_each_cell([flags = flags_.data(), walkable](std::size_t index, std::size_t node) {
    flags[node] = walkable[index] != 0 ? CellFlag::open : 0;
  });
  open_count_ = std::accumulate(flags_.begin(), flags_.end(), std::uint32_t{0});
  least_cost_ = greatest_cost_ = usual_cost_;
}

template <class CostAt>
void CellStore::fill(std::size_t count, CostAt cost_at) {
  check_value_count(lattice_, count);
  std::size_t first = 0;
  while (first < count && cost_at(first) == infinity) ++first;
  const double usual = usual_cost_ = first < count ? cost_at(first) : 1;
  while (first < count && (cost_at(first) == usual) + (cost_at(first) == infinity) != 0) ++first;
  if (first < count) costs_ = large_vector(lattice_.size(), infinity);

  // Positive numbers are ordered as their bits are, and a wall, a negative or a NaN lies above.
  constexpr auto wall = std::bit_cast<std::uint64_t>(infinity);
  std::uint64_t least = wall;
  std::uint64_t greatest = 0;
  std::size_t walls = 0;
  std::size_t usuals = 0;
  lattice_.for_each_cell(
      [&, flags = flags_.data(), costs = costs_.data()](std::size_t index, std::size_t node) {
        const double cost = cost_at(index);
        const auto bits = std::bit_cast<std::uint64_t>(cost);
        const std::uint64_t is_wall = bits == wall ? 1 : 0;
        least = std::min(least, bits);
        greatest = std::max(greatest, bits & (is_wall - 1));
        walls += is_wall;
        usuals += bits == std::bit_cast<std::uint64_t>(usual) ? 1 : 0;
        flags[node] = CellFlag::open - is_wall;
        if (costs != nullptr) costs[node] = cost;
      });
  open_count_ = count - walls;
  unusual_count_ = open_count_ - usuals;
  least_cost_ = std::bit_cast<double>(least);
  greatest_cost_ = std::bit_cast<double>(greatest);
  if (open_count_ == 0 || (least > 0 && is_cell_cost(greatest_cost_))) return;
  for (first = 0; is_cell_cost(cost_at(first));) ++first;
  const Cell origin = lattice_.options().origin;
  within(fmt::format("cell {},{}", origin.x + static_cast<int>(first % lattice_.width()),
                     origin.y + static_cast<int>(first / lattice_.width())),
         [&] { check_cell_cost(cost_at(first)); });
}

void CellStore::fill_costs(std::span<const double> costs) {
  fill(costs.size(), [costs](std::size_t index) { return costs[index]; });
}

void CellStore::fill_terrain(std::span<const Terrain> terrain,
                             std::span<const double> terrain_costs) {
  if (terrain_costs.size() > no_terrain) fail("a map may have at most {} terrains", no_terrain);
  for (std::size_t i = 0; i < terrain_costs.size(); ++i) {
    within("terrain", i, [&] { check_cell_cost(terrain_costs[i]); });
  }
  terrain_costs_.assign(terrain_costs.begin(), terrain_costs.end());
  for (const Terrain kind : terrain) check_terrain(kind);
  fill(terrain.size(), [&](std::size_t index) { return terrain_costs[terrain[index]]; });
  terrain_ = large_vector(lattice_.size(), no_terrain);
  lattice_.for_each_cell(
      [&](std::size_t index, std::size_t node) { terrain_[node] = terrain[index]; });
}

void CellStore::check_terrain(Terrain terrain) const {
  if (terrain >= terrain_costs_.size()) {
    fail("terrain {} has no cost: the map's table has {}", terrain, terrain_costs_.size());
  }
}

void CellStore::count_in(double cost) {
  if (open_count_++ == 0 && costs_.empty()) usual_cost_ = cost;
  unusual_count_ += cost != usual_cost_ ? 1 : 0;
  least_cost_ = std::min(least_cost_, cost);
  greatest_cost_ = std::max(greatest_cost_, cost);
}

void CellStore::prepare() {
  if (lattice_.wraps()) flag_border();
  find_all_moves();
  lattice_.options().quick_start ? prepare_stops() : refresh();
  revise();
}

void CellStore::refresh() {
  const auto label_parts = [this] { parts_ = Parts{*this}; };
  const auto table_jumps = [this] {
    prepare_stops();
    if (!allows_jumps() || jump_table_.is_fresh()) return;
    jump_table_ = is_cluttered() ? JumpTable{} : JumpTable{*this};
  };
  constexpr std::size_t worth_a_thread = 200'000;
  parallel_for(2, lattice_.size() < worth_a_thread ? 1 : 0,
               [&](unsigned, std::size_t task) { task == 0 ? table_jumps() : label_parts(); });
}

void CellStore::prepare_stops() {
  if (!is_plain() || lattice_.options().hex) return;
  for (auto way = static_cast<int>(2 * stops_.size()); way < lattice_.directions(); way += 2) {
    stops_.emplace_back(*this, lattice_.step(way));
  }
}

bool CellStore::is_cluttered() const {
  std::int64_t jump_points = 0;
  for (const StopBitmap& bitmap : stops_) jump_points += bitmap.jump_point_count();
  return 9 * static_cast<std::size_t>(jump_points) > stops_.size() * lattice_.size();
}

void CellStore::flag_border() {
  lattice_.for_each_cell([&](std::size_t /*index*/, Node node) {
    const Spot spot = lattice_.spot(node);
    if (!lattice_.contains(spot)) return;
    for (int side = 0; side < lattice_.directions(); side += lattice_.side_spacing()) {
      const Spot next = spot + lattice_.step(side);
      if (!lattice_.contains(next) && lattice_.find_wrapped(next) != no_node) {
        flags_[node] |= CellFlag::seam;
      }
    }
  });
}

// `find_moves` for every cell at once.
void CellStore::find_all_moves() {
  moves_ = large_vector<std::uint8_t>(lattice_.size(), 0);
  if (lattice_.directions() == 4) find_regular_moves<4>(lattice_, flags_.data(), moves_.data());
  if (lattice_.directions() == 6) find_regular_moves<6>(lattice_, flags_.data(), moves_.data());
  if (lattice_.directions() == 8) find_regular_moves<8>(lattice_, flags_.data(), moves_.data());
  if (!lattice_.wraps() && !passages_.has_edges() && !passages_.has_links()) return;
  for (Node node = 0; node < lattice_.size(); ++node) {
    if (has(node, CellFlag::edged | CellFlag::linked | CellFlag::seam)) find_moves_around(node);
  }
}

Node CellStore::neighbour_over_seam(Node node, int direction) const {
  const Node next = lattice_.find_wrapped(lattice_.spot(node) + lattice_.step(direction));
  return next != no_node ? next : node + lattice_.offsets()[direction];
}

}  // namespace beeway::cells
