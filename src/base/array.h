#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <type_traits>
#include <utility>
#include <vector>

namespace beeway {

/// A flat array of plain structs that owns its memory or views part of a mapped file.
///
///     std::vector<Arc> arcs = ...;            // build in a vector,
///     Array<Arc> kept = std::move(arcs);      // then keep it; reading costs what a pointer does
///     kept.edit()[3].weight = 2;              // a view is copied on its first edit
///
/// Copies are independent of each other, and a view keeps its file mapped.
template <class T>
class Array {
  static_assert(std::is_trivially_copyable_v<T> && !std::is_same_v<T, bool>);

 public:
  using value_type = T;

  Array() = default;
  // NOLINTNEXTLINE(google-explicit-constructor): an array is a finished vector.
  Array(std::vector<T> items) : owned_(std::move(items)), items_(owned_) {}
  Array(std::size_t size, const T& value) : Array(std::vector<T>(size, value)) {}
  /// Views `items`, which stay valid for as long as `keeper` lives.
  Array(std::span<const T> items, std::shared_ptr<const void> keeper)
      : keeper_(std::move(keeper)), items_(items) {}

  Array(const Array& other)
      : owned_(other.owned_),
        keeper_(other.keeper_),
        items_(other.is_view() ? other.items_ : std::span<const T>(owned_)) {}
  Array(Array&& other) noexcept { swap(other); }
  Array& operator=(Array other) noexcept {
    swap(other);
    return *this;
  }
  ~Array() = default;

  const T& operator[](std::size_t i) const { return items_[i]; }
  const T* data() const { return items_.data(); }
  const T* begin() const { return data(); }
  const T* end() const { return data() + size(); }
  const T& front() const { return items_.front(); }
  const T& back() const { return items_.back(); }
  std::size_t size() const { return items_.size(); }
  bool empty() const { return items_.empty(); }
  std::size_t bytes() const { return items_.size_bytes(); }
  /// The items from `first` up to, but not including, `last`.
  std::span<const T> slice(std::size_t first, std::size_t last) const {
    return {data() + first, last - first};
  }

  /// Write access. Pointers taken from a view before its first edit no longer apply.
  std::span<T> edit() {
    if (is_view()) *this = std::vector<T>(begin(), end());
    return owned_;
  }

  /// Gives the items back as a vector, to be resized and assigned again.
  std::vector<T> release() {
    edit();
    items_ = {};
    return std::exchange(owned_, {});
  }

 private:
  bool is_view() const { return items_.data() != owned_.data(); }

  void swap(Array& other) noexcept {
    owned_.swap(other.owned_);
    keeper_.swap(other.keeper_);
    std::swap(items_, other.items_);
  }

  std::vector<T> owned_;
  std::shared_ptr<const void> keeper_;
  std::span<const T> items_;
};

}  // namespace beeway
