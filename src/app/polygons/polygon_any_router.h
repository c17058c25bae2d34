// A polygon map's router behind the `AnyRouter` interface.
#pragma once

#include <optional>

#include "app/typed_router.h"
#include "beeway/polygon_map.h"

namespace beeway {

/// What `sight` follows when it is given no target.
struct RayOptions {
  std::optional<Point> direction;
  double length = infinity;
};

[[nodiscard]] Facts look(Router<PolygonMap>& router, PolygonQuery query, const RayOptions& ray,
                         Point from, const std::optional<AnyPlace>& to);

inline Facts facts_of(const PolygonReach& /*reach*/) {
  return {{"tolerance", PolygonReach::tolerance}};
}

inline Facts facts_of(const PolygonRoute& route) {
  if (route.start_moved == 0 && route.goal_moved == 0) return {};
  return {{"start_moved", route.start_moved}, {"goal_moved", route.goal_moved}};
}

template <class Map, class Routable>
class PolygonAnyRouter : public TypedRouter<Map, Routable> {
 public:
  PolygonAnyRouter(const Routable& routable, PolygonQuery query, RayOptions ray)
      : TypedRouter<Map, Routable>{routable, std::move(query)}, ray_{ray} {}

  Facts sight(const AnyPlace& from, const std::optional<AnyPlace>& to) override {
    return look(this->ordinary(), this->query_, ray_, std::get<Point>(from), to);
  }

  [[nodiscard]] std::vector<std::string> fact_names() const override {
    if (this->query_.snap == 0) return {};
    return {"start_moved", "goal_moved"};
  }

 private:
  RayOptions ray_;
};

}  // namespace beeway
