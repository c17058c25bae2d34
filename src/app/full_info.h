#pragma once

#include "app/any_map.h"

namespace beeway {

/// What `info` reports: the map's own facts, and then its index's.
[[nodiscard]] inline Facts full_info(const AnyMap& map) {
  Facts facts = map.info();
  for (Fact& fact : map.index_info()) facts.push_back(std::move(fact));
  return facts;
}

}  // namespace beeway
