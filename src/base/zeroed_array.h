// Scratch memory that costs nothing until it is touched.
#pragma once

#include <cassert>
#include <cstddef>
#include <memory>
#include <type_traits>

namespace beeway {

/// Asks for large pages where the system has them: searches jump about in their arrays.
void prefer_large_pages(const void* start, std::size_t bytes);

struct ReleaseZeroed {
  std::size_t bytes = 0;
  void operator()(void* memory) const;
};
/// Throws `std::bad_alloc`.
[[nodiscard]] std::unique_ptr<void, ReleaseZeroed> allocate_zeroed(std::size_t bytes);

/// What the allocator's own statistics leave out.
[[nodiscard]] std::size_t zeroed_bytes_outside_the_heap();

/// A fixed number of items whose bytes start as zero. Making one takes no time at any size.
template <class Item>
class ZeroedArray {
  static_assert(std::is_trivially_copyable_v<Item>);

 public:
  explicit ZeroedArray(std::size_t size = 0)
      : items_{allocate_zeroed(size * sizeof(Item))}, size_{size} {}

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Item* data() { return static_cast<Item*>(items_.get()); }
  [[nodiscard]] const Item* data() const { return static_cast<const Item*>(items_.get()); }
  Item& operator[](std::size_t i) {
    assert(i < size_);
    return data()[i];
  }
  const Item& operator[](std::size_t i) const {
    assert(i < size_);
    return data()[i];
  }

 private:
  std::unique_ptr<void, ReleaseZeroed> items_;
  std::size_t size_;
};

}  // namespace beeway
