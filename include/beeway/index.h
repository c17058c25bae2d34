/// An index prepares a `Graph`, a `Grid` or a `PolygonMap` once, so that routes take microseconds.
///
///     const beeway::Index index{map};
///     beeway::Router router{index};
///     const auto route = router.route(start, goal);
///
/// Statuses and costs are those of the map's own router, up to the rounding of a sum; among equal
/// routes it may choose another, the same on every run. A query that the index cannot answer
/// exactly, such as one with its own blocked cells or doors, goes to the ordinary search, and so
/// does every query once a grid has been edited. An index never changes, its copies share their
/// memory, and any number of threads may read it, each with its own router.
#pragma once

#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "beeway/graph.h"
#include "beeway/grid.h"
#include "beeway/index_options.h"
#include "beeway/polygon_map.h"

namespace beeway {

template <class Map>
concept Indexable =
    std::same_as<Map, Graph> || std::same_as<Map, Grid> || std::same_as<Map, PolygonMap>;

template <class Map>
class Index {
 public:
  struct Impl;

  /// A grid must outlive its index, which watches it for edits. Other maps are shared.
  explicit Index(const Map& map, const IndexOptions& options = {});
  /// Keeps the map.
  explicit Index(Map&& map, const IndexOptions& options = {});
  explicit Index(const Map&& map, const IndexOptions& options = {}) = delete;
  explicit Index(std::shared_ptr<const Impl> impl) : impl_{std::move(impl)} {}

  [[nodiscard]] const Map& map() const;
  /// False once the map has been edited.
  [[nodiscard]] bool is_current() const;
  [[nodiscard]] IndexInfo info() const;

  [[nodiscard]] const Impl& impl() const { return *impl_; }

 private:
  std::shared_ptr<const Impl> impl_;
};

/// Has the verbs of `Router<Map>`, and keeps its index alive.
template <class Map>
class Router<Index<Map>> {
 public:
  using Place = typename Map::Place;
  using Query = typename Map::Query;
  using RouteType = decltype(std::declval<Router<Map>>().route({}, {}));
  using ReachType = decltype(std::declval<Router<Map>>().reach({}));

  explicit Router(const Index<Map>& index);
  Router(Router&& other) noexcept;
  Router& operator=(Router&& other) noexcept;
  ~Router();

  [[nodiscard]] RouteType route(Place from, Place to, const Query& query = {});
  [[nodiscard]] double cost(Place from, Place to, const Query& query = {});
  [[nodiscard]] RouteType nearest(Place from, std::span<const Place> goals,
                                  const Query& query = {});
  [[nodiscard]] ReachType reach(std::span<const Place> starts, const Query& query = {});
  [[nodiscard]] std::vector<double> matrix(std::span<const Place> origins,
                                           std::span<const Place> destinations,
                                           const Query& query = {});

  /// How many origins to give to each call, where threads share out a large matrix.
  [[nodiscard]] std::size_t matrix_rows(std::size_t origins, std::size_t destinations) const;

  /// "hub labels", "hierarchy", "landmarks", or the name of the ordinary search.
  [[nodiscard]] std::string_view method(const Query& query = {}) const;

  /// The map's own router, for the verbs that only one kind of map has.
  [[nodiscard]] Router<Map>& ordinary();

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace beeway
