// The members of `Index` and of its router, for each kind of map's file to instantiate.
#pragma once

#include <memory>
#include <utility>

#include "base/parallel.h"
#include "index/index_impl.h"

namespace beeway {
namespace indexing {

/// A `CornerRouter` for the kind of map, with whatever that kind adds. `visit(use)` calls `use`
/// with the router for this map.
template <class Map>
class KindRouter;

template <class Map>
auto build_index(const std::shared_ptr<const Map>& map, const IndexOptions& options) {
  using Impl = typename Index<Map>::Impl;
  return std::make_shared<const Impl>(
      Impl{map, {options.method, options.memory}, {*map, options}, revision_of(*map)});
}

}  // namespace indexing

template <class Map>
Index<Map>::Index(const Map& map, const IndexOptions& options)
    : impl_{indexing::build_index(indexing::share(map), options)} {}

template <class Map>
Index<Map>::Index(Map&& map, const IndexOptions& options)
    : impl_{indexing::build_index(std::make_shared<const Map>(std::move(map)), options)} {}

template <class Map>
const Map& Index<Map>::map() const {
  return *impl_->map;
}

template <class Map>
bool Index<Map>::is_current() const {
  return indexing::revision_of(map()) == impl_->revision;
}

template <class Map>
IndexInfo Index<Map>::info() const {
  return impl_->prepared.info();
}

template <class Map>
struct Router<Index<Map>>::Impl {
  Index<Map> index;
  indexing::KindRouter<Map> kind{index.map(), index.impl().prepared};

  explicit Impl(Index<Map> shared) : index{std::move(shared)} {}

  /// The one place that keeps a stale index from answering.
  template <class Indexed, class Ordinary>
  auto answer(Indexed indexed, Ordinary ordinary) {
    return kind.visit([&](auto& router) {
      if (index.is_current()) {
        std::optional<decltype(ordinary(router.ordinary()))> found = indexed(router);
        if (found) return std::move(*found);
      }
      return ordinary(router.ordinary());
    });
  }
};

template <class Map>
Router<Index<Map>>::Router(const Index<Map>& index) : impl_{std::make_unique<Impl>(index)} {}
template <class Map>
Router<Index<Map>>::Router(Router&& other) noexcept = default;
template <class Map>
Router<Index<Map>>& Router<Index<Map>>::operator=(Router&& other) noexcept = default;
template <class Map>
Router<Index<Map>>::~Router() = default;

template <class Map>
auto Router<Index<Map>>::route(Place from, Place to, const Query& query) -> RouteType {
  return impl_->answer([&](auto& kind) { return kind.route(from, to, query, !query.cost_only); },
                       [&](auto& router) { return router.route(from, to, query); });
}

template <class Map>
double Router<Index<Map>>::cost(Place from, Place to, const Query& query) {
  return impl_->answer(
      [&](auto& kind) {
        const auto found = kind.route(from, to, query, false);
        return found ? std::optional{found->cost} : std::nullopt;
      },
      [&](auto& router) { return router.cost(from, to, query); });
}

template <class Map>
auto Router<Index<Map>>::nearest(Place from, std::span<const Place> goals, const Query& query)
    -> RouteType {
  return impl_->answer([&](auto& kind) { return kind.nearest(from, goals, query); },
                       [&](auto& router) { return router.nearest(from, goals, query); });
}

template <class Map>
auto Router<Index<Map>>::reach(std::span<const Place> starts, const Query& query) -> ReachType {
  return impl_->answer([&](auto& kind) { return kind.reach(starts, query); },
                       [&](auto& router) { return router.reach(starts, query); });
}

template <class Map>
std::vector<double> Router<Index<Map>>::matrix(std::span<const Place> origins,
                                               std::span<const Place> destinations,
                                               const Query& query) {
  return impl_->answer([&](auto& kind) { return kind.matrix(origins, destinations, query); },
                       [&](auto& router) { return router.matrix(origins, destinations, query); });
}

template <class Map>
std::string_view Router<Index<Map>>::method(const Query& query) const {
  return impl_->answer([&](auto& kind) { return kind.method(query); },
                       [&](auto& router) { return router.method(query); });
}

// Each call reads the destinations' labels anew, so a thread should have just one large block.
template <class Map>
std::size_t Router<Index<Map>>::matrix_rows(std::size_t origins, std::size_t destinations) const {
  const std::size_t fitting = (std::size_t{1} << 22) / std::max<std::size_t>(destinations, 1);
  const std::size_t share = (origins + thread_count() - 1) / thread_count();
  return std::max<std::size_t>(1, std::min(share, std::max<std::size_t>(fitting, 64)));
}

template <class Map>
Router<Map>& Router<Index<Map>>::ordinary() {
  return impl_->kind.visit([](auto& kind) -> Router<Map>& { return kind.ordinary(); });
}

}  // namespace beeway
