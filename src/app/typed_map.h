// A library map behind the `AnyMap` interface: the part that is the same for every kind.
#pragma once

#include <memory>
#include <utility>

#include "app/typed_router.h"

namespace beeway {

template <class Map>
class TypedMap : public AnyMap {
 public:
  explicit TypedMap(Map map) : map_{std::move(map)} {}

  [[nodiscard]] const Map& map() const { return map_; }

 protected:
  /// An `Adapter<Map, Routable>`, made from the fastest `Routable` at hand and `arguments`.
  template <template <class, class> class Adapter = TypedRouter, class... Arguments>
  [[nodiscard]] std::unique_ptr<AnyRouter> make_router(Arguments&&... arguments) const {
    return std::make_unique<Adapter<Map, Map>>(map_, std::forward<Arguments>(arguments)...);
  }

 private:
  Map map_;
};

}  // namespace beeway
