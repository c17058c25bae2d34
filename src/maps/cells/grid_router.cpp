// The public face of a cell search.
#include <algorithm>
#include <mutex>

#include "maps/cells/cell_search.h"

namespace beeway {
namespace {

// The scratch space of routers that are gone, for new ones on maps of the same size. Fresh memory
// takes longer to touch than most routes take to find, and programs often make a map or a router
// for a few queries.
class SpareSearches {
 public:
  using Search = std::unique_ptr<Router<Grid>::Impl>;

  // It is never destroyed, as a static router may outlive any other object.
  static SpareSearches& shared() {
    static auto& spares = *new SpareSearches;
    return spares;
  }

  Search take(const Grid& map) {
    const std::scoped_lock lock{lock_};
    if (nodes_ != map.impl().lattice().size() || count_ == 0) {
      return std::make_unique<Router<Grid>::Impl>(map);
    }
    kept_[--count_]->turn_to(map);
    return std::move(kept_[count_]);
  }

  void keep(Search search) {
    constexpr std::size_t most_nodes = 2'200'000;  // About 30 MB.
    if (!search || search->scratch_nodes() == 0) return;
    const std::scoped_lock lock{lock_};
    while (count_ > 0 && nodes_ != search->scratch_nodes()) kept_[--count_].reset();
    nodes_ = search->scratch_nodes();
    if (count_ < std::min(kept_.size(), most_nodes / nodes_)) kept_[count_++] = std::move(search);
  }

 private:
  std::mutex lock_;
  std::array<Search, 8> kept_;
  std::size_t count_ = 0;
  std::size_t nodes_ = 0;
};

}  // namespace

Router<Grid>::Router(const Grid& map) : impl_{SpareSearches::shared().take(map)} {}
Router<Grid>::Router(Router&& other) noexcept = default;
Router<Grid>& Router<Grid>::operator=(Router&& other) noexcept = default;
Router<Grid>::~Router() { SpareSearches::shared().keep(std::move(impl_)); }

Route<Cell> Router<Grid>::route(Cell from, Cell to, const GridQuery& query) {
  return impl_->route(from, {&to, 1}, query);
}

double Router<Grid>::cost(Cell from, Cell to, const GridQuery& query) {
  GridQuery cost_only = query;
  cost_only.cost_only = true;
  cost_only.partial = false;
  return route(from, to, cost_only).cost;
}

Route<Cell> Router<Grid>::nearest(Cell from, std::span<const Cell> goals, const GridQuery& query) {
  return impl_->route(from, goals, query);
}

Reach<Cell> Router<Grid>::reach(std::span<const Cell> starts, const GridQuery& query) {
  return impl_->reach(starts, query);
}

std::vector<double> Router<Grid>::matrix(std::span<const Cell> origins,
                                         std::span<const Cell> destinations,
                                         const GridQuery& query) {
  return impl_->matrix(origins, destinations, query);
}

MoveRange Router<Grid>::range(std::span<const Cell> starts, const GridQuery& query) {
  return impl_->range(starts, query);
}

MoveRange Router<Grid>::range(Cell from, const GridQuery& query) {
  return impl_->range({&from, 1}, query);
}

FlowField Router<Grid>::flow_field(std::span<const Cell> goals, const GridQuery& query) {
  return impl_->flow_field(goals, query);
}

TurnPlan Router<Grid>::plan_turns(Cell from, Cell to, const std::vector<double>& points,
                                  const GridQuery& query) {
  return impl_->plan_turns(from, {&to, 1}, points, query);
}

TurnPlan Router<Grid>::plan_turns_to_nearest(Cell from, std::span<const Cell> goals,
                                             const std::vector<double>& points,
                                             const GridQuery& query) {
  return impl_->plan_turns(from, goals, points, query);
}

std::string_view Router<Grid>::method(const GridQuery& query) const { return impl_->method(query); }

}  // namespace beeway
