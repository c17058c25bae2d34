#pragma once

#include <span>
#include <vector>

#include "maps/mesh/search/search_space.h"
#include "maps/mesh/search/unmoved_arcs.h"

namespace beeway {

/// Searches a mesh that has no corner graph, by sweeping from each turn as it is expanded.
///
/// A cone waits in a queue of its own while it cannot lead to the best route, as in Polyanya (Cui,
/// Harabor and Grastien 2017). So a sweep covers little more than the ground near that route.
template <class Geometry>
class SweepSearch {
 public:
  using Site = typename Geometry::Site;
  using Cone = typename Sweep<Geometry>::Cone;

  /// Where `unmoved` is given, it saves the sweep from each turn that sees no moved door.
  SweepSearch(SearchSpace<Geometry>& space, UnmovedArcs<Geometry>* unmoved)
      : space_(space),
        sweep_(space.sweep),
        unmoved_(unmoved),
        to_goal_(unmoved ? space.labels.size() : 0) {}

  /// The shortest route between connected places that do not see each other.
  LastTurn shortest(const Anchor<Geometry>& from, const Anchor<Geometry>& to,
                    const TurnQuery<Geometry>& query) {
    const auto bound = [&](Node turn) {
      return query.guided ? sweep_.geometry().length(space_.site_of(turn).at, to.site.at) : 0.0;
    };
    BestFirst search{space_.labels, space_.queue, bound};
    search.ignore_rounding(space_.rounding);
    return run(search, from, &to, query);
  }

  /// Labels every turn within the budget.
  void flood(const Anchor<Geometry>& from, double budget) {
    BestFirst search{space_.labels, space_.queue};
    run(search, from, nullptr, {.budget = budget, .guided = false});
  }

 private:
  struct Waiting {
    Cone cone;
    Node root;
    double cost;
  };

  // Sweeps from one root on behalf of the search.
  template <class Search>
  struct Scout : Sweep<Geometry>::Visitor {
    SweepSearch& owner;
    Search& search;
    const Anchor<Geometry>* goal;
    bool guided;
    Node root = no_node;  // None for the start.
    double cost = 0;
    double horizon = 0;  // Cones that must cost more than this wait.
    int free_steps = 0;  // Most sweeps end within a few faces, for less than judging them costs.
    LastTurn best = {};

    bool enter(const Cone& cone) {
      const Sweep<Geometry>& sweep = owner.sweep_;
      if (goal && goal->lies_in(sweep.mesh().face_of_edge[cone.edge]) &&
          sweep.spans(cone, goal->site)) {
        return arrive();
      }
      if (--free_steps >= 0) return true;
      const double key = cost + owner.least_cost(cone, guided ? goal : nullptr);
      if (key >= search.limit()) return false;
      if (key > horizon) owner.keep(key, {cone, root, cost});
      free_steps = key > horizon ? 0 : 2;
      return key <= horizon;
    }

    void corner(std::uint32_t edge) {
      const Sweep<Geometry>& sweep = owner.sweep_;
      sweep.for_each_turn(edge, [&](Node turn) {
        const double step = sweep.geometry().length(sweep.root().at, owner.space_.site_of(turn).at);
        search.start(turn, cost + step, root == no_node ? turn : root);
      });
    }

    bool arrive() {
      const auto from = root == no_node ? owner.sweep_.root() : owner.space_.site_of(root);
      const double total = cost + owner.sweep_.geometry().length(from.at, goal->site.at);
      if (total < best.cost) best = {total, root};
      search.found(total);
      return false;
    }
  };

  template <class Search>
  LastTurn run(Search& search, const Anchor<Geometry>& from, const Anchor<Geometry>* to,
               const TurnQuery<Geometry>& query) {
    search.set_budget(query.budget);
    cones_.clear();
    waiting_.clear();
    vacant_.clear();
    Scout<Search> scout{{}, *this, search, to, query.guided};
    if (unmoved_) attach_goal(to);
    const auto expand = [&](Node turn, auto&& step) {
      if (space_.is_outdone(turn)) return;
      if (query.explored) query.explored->push_back(space_.site_of(turn));
      scout.root = turn;
      scout.free_steps = 16;
      scout.cost = space_.labels.cost(turn);
      if (to && is_beside(*to, turn)) return void(scout.arrive());
      if (!unmoved_ || !unmoved_->hold_for(turn))
        return sweep_.from_turn(turn, space_.site_before(turn, from.site), scout);
      if (to_goal_.has(turn)) return void(scout.arrive());
      const CornerGraph& graph = unmoved_->graph();
      space_.for_each_taut_arc(graph, turn, from.site, [&](std::uint32_t arc, const Site&) {
        step(graph.heads[arc], graph.lengths[arc], turn);
      });
    };
    const double least =
        to && query.guided ? sweep_.geometry().length(from.site.at, to->site.at) : 0;
    sweep_.from_site(from.site, from.faces, scout);
    for (;;) {
      const double turn_key = space_.queue.empty() ? infinity : space_.queue.top().key;
      const double cone_key = cones_.empty() ? infinity : cones_.top().key;
      const double key = std::min(turn_key, cone_key);
      if (key >= search.limit()) return scout.best;
      // Running ahead by a share of the detour so far saves most of the queueing, and widens the
      // ground that is swept only a little.
      scout.horizon = to ? key * (1 + 0x1p-30) + std::max(0.0, key - least) / 4 : infinity;
      if (turn_key <= cone_key) {
        search.advance(expand, [](Node, double) { return Next::expand; });
      } else {
        resume(scout, from.site);
      }
    }
  }

  void attach_goal(const Anchor<Geometry>* goal) {
    to_goal_.clear();
    if (goal)
      attach(sweep_, *goal,
             [&](Node turn, double /*distance*/) { to_goal_.open(turn ^ 1, true, turn); });
  }

  template <class Search>
  void resume(Scout<Search>& scout, const Site& start) {
    vacant_.push_back(cones_.pop().node);
    const Waiting next = waiting_[vacant_.back()];
    if (next.root != no_node && space_.labels.cost(next.root) < next.cost) return;
    scout.root = next.root;
    scout.cost = next.cost;
    sweep_.resume(next.root == no_node ? start : space_.site_of(next.root), next.cone, scout);
  }

  void keep(double key, const Waiting& cone) {
    if (vacant_.empty()) {
      vacant_.push_back(static_cast<Node>(waiting_.size()));
      waiting_.emplace_back();
    }
    waiting_[vacant_.back()] = cone;
    cones_.push(key, vacant_.back());
    vacant_.pop_back();
  }

  bool is_beside(const Anchor<Geometry>& anchor, Node turn) const {
    for (const std::uint32_t face : anchor.faces) {
      for (const Mesh::Edge& edge : sweep_.mesh().edges_of(face)) {
        if (edge.corner == corner_of(turn)) return true;
      }
    }
    return false;
  }

  // A route through the cone goes straight at least as far as the cone's edge is near. From
  // there, the goal is closest along whichever direction in the cone points most nearly at it.
  double least_cost(const Cone& cone, const Anchor<Geometry>* goal) const {
    const Geometry& geometry = sweep_.geometry();
    const typename Geometry::Chart chart{sweep_.root().at};
    const Point nearest = nearest_on_segment(
        {}, chart.offset(geometry.site(sweep_.mesh().edges[cone.edge].vertex).at),
        chart.offset(geometry.site(sweep_.mesh().head(cone.edge)).at));
    const double run = std::max(0.0, norm(nearest) - 4 * geometry.slack);
    constexpr double safe = 1 - Geometry::Chart::overstatement;
    if (!goal) return run * safe;
    const Point target = chart.offset(goal->site.at);
    const auto rest_along = [&](const typename Sweep<Geometry>::Ray& ray) {
      const Point heading = chart.offset(ray.at);
      return heading == Point{} ? 0 : distance(heading * (ray.sign * run / norm(heading)), target);
    };
    const double rest = sweep_.spans(cone, goal->site)
                            ? std::abs(norm(target) - run)
                            : std::min(rest_along(cone.right), rest_along(cone.left));
    return (run + rest) * safe;
  }

  SearchSpace<Geometry>& space_;
  Sweep<Geometry>& sweep_;
  UnmovedArcs<Geometry>* unmoved_;
  Labels<bool> to_goal_;  // The turns that see the goal, where stored arcs are in use.
  HeapQueue<double> cones_;
  std::vector<Waiting> waiting_;
  std::vector<Node> vacant_;
};

}  // namespace beeway
