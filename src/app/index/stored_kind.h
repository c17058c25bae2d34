// Makes a subclass of `TypedMap` storable in .bwy files:
//
//     Kind graph_kind() { return {..., .stored = {stored_kind<GraphMap>("graph")}}; }
//
// The subclass is constructed from its map alone, and then given its `archive_extras`. The name is
// written to files, so it must never change. Include the header of the map's `Impl` as well.
#pragma once

#include <typeinfo>

#include "app/kinds.h"
#include "app/typed_map.h"
#include "io/bwy/stored_map.h"

namespace beeway {

template <class Typed>
StoredKind stored_kind(std::string_view name) {
  using Map = typename Typed::MapType;
  struct Extras {
    TypedMap<Map>& typed;
    void archive(Archive& archive) const { typed.archive_extras(archive); }
  };
  const auto put = [](const AnyMap& any, bwy::StoredMap& stored) {
    // Saving changes nothing, though it shares its code with opening.
    auto& typed = const_cast<Typed&>(dynamic_cast<const Typed&>(any));
    stored.put_map(typed.map());
    Extras extras{typed};
    stored.user_data()("extras", extras);
    if constexpr (Indexable<Map>) {
      if (typed.index() != nullptr) stored.put_index(*typed.index());
    }
  };
  const auto take = [](bwy::StoredMap& stored) -> std::unique_ptr<AnyMap> {
    auto typed = std::make_unique<Typed>(stored.take_map<Map>());
    Extras extras{*typed};
    if (stored.user_data().has("extras")) stored.user_data()("extras", extras);
    if constexpr (Indexable<Map>) {
      auto index = stored.take_index(indexing::share(typed->map()));
      typed->set_index(std::move(index), stored.was_rebuilt());
    }
    return typed;
  };
  return {name, bwy::kind_name<Map>, &typeid(Typed), put, take};
}

}  // namespace beeway
