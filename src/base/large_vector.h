#pragma once

#include <vector>

#include "base/zeroed_array.h"

namespace beeway {

/// An empty vector with room for `size` items on large pages, which also fill several times faster.
template <class Item>
std::vector<Item> large_room(std::size_t size) {
  std::vector<Item> items;
  items.reserve(size);
  prefer_large_pages(items.data(), size * sizeof(Item));
  return items;
}

template <class Item>
std::vector<Item> large_vector(std::size_t size, Item value) {
  std::vector<Item> items = large_room<Item>(size);
  items.assign(size, value);
  return items;
}

}  // namespace beeway
