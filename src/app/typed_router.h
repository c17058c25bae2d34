// A library router behind the `AnyRouter` interface.
#pragma once

#include <utility>

#include "app/any_map.h"

namespace beeway {

template <class Place>
std::vector<Place> places_as(std::span<const AnyPlace> places) {
  std::vector<Place> typed;
  typed.reserve(places.size());
  for (const AnyPlace& place : places) typed.push_back(std::get<Place>(place));
  return typed;
}

/// A query with the options that every kind of map shares.
template <class Query>
Query common_query(const Options& options) {
  Query query;
  query.algorithm = static_cast<Algorithm>(
      options.choice("algorithm", {"auto", "bfs", "dijkstra", "astar"}).value_or(0));
  query.budget = options.amount("budget").value_or(infinity);
  return query;
}

/// Serves `Routable`, which is a `Map` or its index. A kind of map with more to say derives from
/// this, or overloads `Facts facts_of(const ItsRoute&)` beside its own type of route.
template <class Map, class Routable = Map>
class TypedRouter : public AnyRouter {
 public:
  using Place = typename Map::Place;
  using Query = typename Map::Query;

  TypedRouter(const Routable& routable, Query query)
      : router_{routable}, query_{std::move(query)} {}

  AnyRoute route(const AnyPlace& from, const AnyPlace& to, Detail detail) override {
    return answer(
        detail, [&] { return router_.route(std::get<Place>(from), std::get<Place>(to), query_); });
  }

  AnyRoute nearest(const AnyPlace& from, std::span<const AnyPlace> goals, Detail detail) override {
    return answer(detail, [&] {
      return router_.nearest(std::get<Place>(from), places_as<Place>(goals), query_);
    });
  }

  AnyReach reach(std::span<const AnyPlace> starts) override {
    const std::vector<Place> places = places_as<Place>(starts);
    for (const AnyPlace& start : starts) {
      if (route(start, start, Detail::cost).status == Status::start_blocked) {
        return {.status = Status::start_blocked, .reached = Reach<Place>{}};
      }
    }
    auto reached = router_.reach(places, query_);
    if constexpr (requires { reached.region; }) {
      return {.reached = ReachedArea{std::move(reached.region), std::move(reached.corners)},
              .facts = facts(reached)};
    } else {
      return {.reached = std::move(reached)};
    }
  }

  std::vector<double> matrix(std::span<const AnyPlace> origins,
                             std::span<const AnyPlace> destinations) override {
    return router_.matrix(places_as<Place>(origins), places_as<Place>(destinations), query_);
  }

  [[nodiscard]] std::size_t matrix_rows(std::size_t origins,
                                        std::size_t destinations) const override {
    if constexpr (requires { router_.matrix_rows(origins, destinations); }) {
      return router_.matrix_rows(origins, destinations);
    } else {
      return AnyRouter::matrix_rows(origins, destinations);
    }
  }

  void succeed(AnyRouter& older) override {
    if (auto* same = dynamic_cast<TypedRouter*>(&older)) std::swap(router_, same->router_);
  }

  [[nodiscard]] std::string algorithm() const override {
    return std::string{router_.method(query_)};
  }
  [[nodiscard]] double budget() const override { return query_.budget; }

 protected:
  /// Runs `search`, which returns a route, with `query_` set to give that much detail.
  template <class Search>
  AnyRoute answer(Detail detail, Search search) {
    explored_.clear();
    query_.cost_only = detail == Detail::cost;
    query_.explored = detail == Detail::explored ? &explored_ : nullptr;
    auto found = search();
    query_.explored = nullptr;
    Facts more = facts(found);
    return {found.status, found.cost, std::move(found.path), std::move(more), explored_};
  }

  /// The map's own router, for the verbs that an index lacks.
  auto& ordinary() {
    if constexpr (requires { router_.ordinary(); }) {
      return router_.ordinary();
    } else {
      return router_;
    }
  }

  Router<Routable> router_;
  Query query_;

 private:
  template <class Found>
  static Facts facts(const Found& found) {
    if constexpr (requires { facts_of(found); }) {
      return facts_of(found);
    } else {
      return {};
    }
  }

  std::vector<Place> explored_;
};

}  // namespace beeway
