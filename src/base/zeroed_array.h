// Scratch memory that costs nothing until it is touched.
#pragma once

#include <cassert>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <type_traits>

namespace beeway {

/// Asks for large pages where the system has them: searches jump about in their arrays.
void prefer_large_pages(const void* start, std::size_t bytes);

/// Zeroed memory for `std::free`. Throws `std::bad_alloc`.
[[nodiscard]] void* allocate_zeroed(std::size_t count, std::size_t size);

/// A fixed number of items whose bytes start as zero. Making one takes no time at any size.
template <class Item>
class ZeroedArray {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  explicit ZeroedArray(std::size_t size = 0)
      : items_{static_cast<Item*>(allocate_zeroed(size, sizeof(Item)))}, size_{size} {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Item* data() { return items_.get(); }
  [[nodiscard]] const Item* data() const { return items_.get(); }
  Item& operator[](std::size_t i) {
    assert(i < size_);
    return data()[i];
  }
  const Item& operator[](std::size_t i) const {
    assert(i < size_);
    return data()[i];
  }

 private:
  struct Free {
    void operator()(Item* items) const { std::free(items); }
  };
  std::unique_ptr<Item, Free> items_;
  std::size_t size_;
};

}  // namespace beeway
