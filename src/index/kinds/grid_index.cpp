// The index of a grid: a hierarchy over its subgoals if it is uniform, or else landmarks.
#include <algorithm>
#include <numbers>

#include "index/kernels.h"
#include "index/kinds/corner_router.h"
#include "index/kinds/index_members.h"
#include "index/kinds/subgoal_frame.h"
#include "maps/cells/cell_search.h"

namespace beeway::indexing {
namespace {

// Axial coordinates shear a hex map, so a long thin one would need far more table than cells.
bool suits_subgoals(const cells::CellStore& store) {
  const Cell extent = SubgoalFrame{store.lattice()}.extent();
  return store.is_plain() &&
         std::size_t{1} * extent.x * extent.y <= 4 * store.lattice().size() + 1'000'000;
}

Arrivals headings_of(const Subgoals& subgoals, const Adjacency& graph) {
  Arrivals arrivals{.count = Subgoals::headings};
  graph.for_each_arc([&](Node from, Node to, double /*weight*/) {
    arrivals.passings.push_back({subgoals.taut_headings(from, to), ~0U});
  });
  return arrivals;
}

Landmarks cell_landmarks(const cells::CellStore& store, const IndexOptions& options,
                         std::size_t memory) {
  const GridQuery plain;
  cells::Traveller traveller;
  traveller.begin(store, plain);
  const auto list = [&](Direction direction, Node node, std::vector<Attachment>& ends) {
    thread_local std::vector<cells::CellArc> arcs;
    ends.clear();
    if (!store.has(node, cells::CellFlag::open)) return;
    traveller.list_arcs(
        node, direction == forward ? cells::Travel::forward : cells::Travel::backward, arcs);
    for (const cells::CellArc& arc : arcs) ends.emplace_back(arc.to, arc.cost);
  };
  return {store.lattice().size(), list, memory, options.threads, options.progress};
}

}  // namespace

Prepared<Grid>::Prepared(const Grid& grid, const IndexOptions& options)
    : layout{grid.impl().lattice()}, cell_cost{grid.impl().least_cost()} {
  if (options.method == IndexMethod::none) return;
  const cells::CellStore& store = grid.impl();
  const std::size_t memory = memory_for(options, store.lattice().size(), 128);
  if (suits_subgoals(store)) {
    const SubgoalFrame frame{store.lattice()};
    subgoals = Subgoals{frame.lattice(), frame.extent(), [&](Cell cell) {
                          const cells::Spot spot =
                              frame.spot({cell.x + frame.origin().x, cell.y + frame.origin().y});
                          return store.lattice().contains(spot) &&
                                 store.has(store.lattice().node(spot), cells::CellFlag::open);
                        }};
    const Adjacency graph = subgoals.connect();
    // Where subgoals are thick on the ground a cell sees few, and splitting would gain nothing.
    const bool split = subgoals.size() * 8 < store.open_count();
    const std::size_t room = std::max(memory, memory_for(options, subgoals.size(), 830));
    // The grid's own search beats landmarks over subgoals, so the hierarchy is worth a long wait.
    network = Network{graph,
                      options,
                      {.memory = room - std::min(room, subgoals.bytes()),
                       .arrivals = split ? headings_of(subgoals, graph) : Arrivals{},
                       .landmarks_help = false,
                       .patience = 1e10}};
    if (network.method == IndexMethod::none) subgoals = {};
  } else {
    landmarks = cell_landmarks(store, options, memory);
  }
}

IndexInfo Prepared<Grid>::info() const {
  if (landmarks.count() > 0) {
    return {.method = IndexMethod::landmarks,
            .nodes = landmarks.nodes(),
            .landmarks = landmarks.count(),
            .bytes = landmarks.bytes()};
  }
  IndexInfo info = network.info();
  info.bytes += subgoals.bytes();
  return info;
}

void Prepared<Grid>::archive(Archive& archive, const Grid& grid) {
  archive("network", network);
  const cells::CellStore& store = grid.impl();
  if (archive.opening()) {
    layout = store.lattice();
    cell_cost = store.least_cost();
  }
  if (network.method != IndexMethod::none) {
    archive("subgoals", subgoals);
    const SubgoalFrame frame{store.lattice()};
    archive.require(network.nodes == subgoals.size() && subgoals.extent() == frame.extent() &&
                        subgoals.lattice() == frame.lattice(),
                    "subgoals");
  }
  if (archive.opening() ? archive.has("landmarks") : landmarks.count() > 0) {
    archive("landmarks", landmarks);
    archive.require(landmarks.nodes() == store.lattice().size(), "landmarks");
  }
}

class GridEnds {
 public:
  struct End {
    Cell place;
    Cell cell;  // Among the subgoals.
    Node node;
  };
  static constexpr bool has_direct_routes = true;
  static constexpr double most_cost = infinity;
  static constexpr double budget_slack = cells::budget_slack;

  GridEnds(const Grid& grid, const Prepared<Grid>& prepared, Router<Grid>& ordinary)
      : grid_{grid},
        ordinary_{ordinary},
        subgoals_{prepared.subgoals},
        layout_{prepared.layout},
        frame_{layout_},
        unit_{prepared.cell_cost} {}

  static bool serves(const GridQuery& query) { return !cells::has_rules(query); }

  bool locate(Cell place, End& end) const {
    const Node node = layout_.find(place);
    if (node == no_node) return false;
    end = {place, frame_.inward(place), node};
    subgoals_.prefetch(end.cell);
    return grid_.impl().has(node, cells::CellFlag::open);
  }
  [[nodiscard]] bool may_connect(const End& start, const End& goal) const {
    return grid_.impl().parts().may_connect(start.node, goal.node);
  }
  void attach(const End& end, Direction /*direction*/, std::vector<Attachment>& attachments) const {
    subgoals_.attach(end.cell, attachments);
  }
  [[nodiscard]] double direct_cost(const End& start, const End& goal) const {
    return subgoals_.direct_cost(start.cell, goal.cell);
  }
  [[nodiscard]] auto may_be_direct(const End& start) const {
    return [from = start.cell, sight = subgoals_.sight(start.cell)](const End& goal) {
      return std::max(std::abs(goal.cell.x - from.x), std::abs(goal.cell.y - from.y)) <= sight;
    };
  }
  [[nodiscard]] double graph_cost(double cost) const {
    return cost / unit_ * subgoals_.straight_cost();
  }
  [[nodiscard]] double true_cost(double cost) const {
    if (cost == infinity) return cost;
    const auto [straight, diagonal] = subgoals_.steps(cost);
    return unit_ *
           (static_cast<double>(straight) + static_cast<double>(diagonal) * std::numbers::sqrt2);
  }

  std::vector<Cell> path(const End& start, std::span<const Node> nodes, const End& goal,
                         double cost) {
    // Only one direct walk is known to be free. The grid's own router finds the straightest.
    if (nodes.empty()) return ordinary_.route(start.place, goal.place).path;
    joints_.resize(nodes.size() + 2);
    joints_.front() = start.cell;
    std::ranges::transform(nodes, joints_.begin() + 1,
                           [&](Node node) { return subgoals_.cell(node); });
    joints_.back() = goal.cell;
    const auto [straight, diagonal] = subgoals_.steps(cost);
    const std::size_t steps = straight + diagonal;
    if (std::max(straight, diagonal) >= layout_.size()) fail_damaged();
    std::vector<Cell> path(steps + 1 + walk_overrun);
    if (!kernels()->walk_between(frame_.lattice(), joints_, frame_.origin(), steps, path.data()))
      fail_damaged();
    path.resize(steps + 1);
    if (frame_.lattice() == Lattice::hex) {
      for (Cell& cell : path) cell = layout_.cell(frame_.spot(cell));
    }
    return path;
  }

 private:
  const Grid& grid_;
  Router<Grid>& ordinary_;
  const Subgoals& subgoals_;
  const cells::Lattice& layout_;
  SubgoalFrame frame_;
  double unit_;
  std::vector<Cell> joints_;
};

template <>
class KindRouter<Grid> : public CornerRouter<Grid, GridEnds> {
 public:
  KindRouter(const Grid& grid, const Prepared<Grid>& prepared)
      : CornerRouter{grid, prepared, Router{grid}}, landmarks_{prepared.landmarks} {}

  template <class Use>
  decltype(auto) visit(Use use) {
    return use(*this);
  }

  [[nodiscard]] std::optional<std::string_view> method(const GridQuery& query) const {
    return is_guided(query) ? "landmarks" : CornerRouter::method(query);
  }

  std::optional<Route<Cell>> route(Cell from, Cell to, const GridQuery& query, bool with_path) {
    if (!is_guided(query)) return CornerRouter::route(from, to, query, with_path);
    if (with_path || query.cost_only) return guided_route(from, to, query);
    GridQuery cost_query = query;
    cost_query.cost_only = true;
    return guided_route(from, to, cost_query);
  }

  std::optional<Route<Cell>> nearest(Cell from, std::span<const Cell> goals,
                                     const GridQuery& query) {
    if (goals.size() == 1) return route(from, goals[0], query, !query.cost_only);
    if (goals.size() >= 16 && serves(query)) {
      // A goal's labels cost as much as dozens of cells of the ordinary search.
      GridQuery nearby = query;
      nearby.max_explored = 32 * goals.size();
      Route<Cell> found = ordinary_.nearest(from, goals, nearby);
      if (found.status != Status::budget_exceeded) return found;
    }
    return CornerRouter::nearest(from, goals, query);
  }

 private:
  // Rules that only forbid steps leave the bounds valid.
  [[nodiscard]] bool is_guided(const GridQuery& query) const {
    return landmarks_.count() > 0 && query.algorithm == Algorithm::automatic && query.within == 0 &&
           query.unit.empty() && query.open.empty() && query.max_explored == SIZE_MAX;
  }

  std::optional<Route<Cell>> guided_route(Cell from, Cell to, const GridQuery& query) {
    cells::CellSearch& search = ordinary_.impl();
    Route<Cell> found = search.route(
        from, {&to, 1}, query, [&](const cells::Aim& aim, const cells::GoalBound& own) {
          const Attachment start{aim.starts[0], 0};
          const Attachment goal{aim.goal, 0};
          return search.run_astar(aim, [own, bound = landmarks_.bound({&start, 1}, {&goal, 1})](
                                           Node node, int directions) {
            return std::max(own.at(node, directions), bound.to_goal(node));
          });
        });
    // Where rules cut the goal off, the bounds decide whether the budget or the map ends first.
    if (!found && query.budget < infinity && cells::has_rules(query)) return std::nullopt;
    return found;
  }

  const Landmarks& landmarks_;
};

}  // namespace beeway::indexing

template class beeway::Index<beeway::Grid>;
template class beeway::Router<beeway::Index<beeway::Grid>>;
