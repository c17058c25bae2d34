#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "base/array.h"
#include "beeway/error.h"

namespace beeway {

/// An opened archive lacks a field, or has it with items of another size.
struct MissingField : Error {
  using Error::Error;
};

/// Lets a structure list its fields once, for both saving and opening.
///
///     void Roads::archive(Archive& archive) {
///       archive("directed", directed_);   // a number, bool, enum or plain struct
///       archive("first", first_);         // an Array: opened as a view, without copying
///       archive("names", names_);         // strings and vectors are copied
///       archive("parts", parts_);         // anything with its own archive(): "parts.<field>"
///       if (!archive.opening()) return;
///       archive.require_offsets(first_, names_.size(), heads_.size(), "first");
///       archive.require_below(heads_, names_.size(), "heads");
///     }
///
/// Saving changes nothing, and only refers to an Array, which must outlive the archive. Opened
/// values are untrusted: `archive` must check whatever later code uses as an index, a size or a
/// loop's end. Plain structs should have no padding, so that equal maps give equal files.
class Archive {
 public:
  struct Field {
    std::uint32_t item_bytes = 1;
    std::span<const std::byte> bytes;
    std::shared_ptr<const void> keeper;
  };
  using Fields = std::map<std::string, Field, std::less<>>;

  /// An empty archive to save into.
  Archive() = default;
  /// An archive to open. Each field's bytes are aligned for any plain struct.
  explicit Archive(Fields fields) : fields_(std::move(fields)), opening_(true) {}

  bool opening() const { return opening_; }
  const Fields& fields() const { return fields_; }
  /// Whether to list a field that not every file has: always when saving.
  bool has(std::string_view name) const;

  template <class T>
  void operator()(std::string_view name, Array<T>& array) {
    if (!opening_) return put(name, {sizeof(T), std::as_bytes(std::span(array)), nullptr});
    const Field& field = get(name, sizeof(T));
    const auto* items = reinterpret_cast<const T*>(field.bytes.data());
    array = Array<T>({items, field.bytes.size() / sizeof(T)}, field.keeper);
  }

  template <class T>
  void operator()(std::string_view name, std::vector<T>& items) {
    if (!opening_) return put_copy(name, sizeof(T), std::as_bytes(std::span(items)));
    Array<T> view;
    (*this)(name, view);
    items.assign(view.begin(), view.end());
  }

  template <class T>
  void operator()(std::string_view name, T& value) {
    if constexpr (requires { value.archive(*this); }) {
      const std::size_t outer = prefix_.size();
      prefix_.append(name).push_back('.');
      value.archive(*this);
      prefix_.resize(outer);
    } else {
      static_assert(std::is_trivially_copyable_v<T> && !std::is_pointer_v<T>);
      if (!opening_) return put_copy(name, sizeof(T), std::as_bytes(std::span(&value, 1)));
      const Field& field = get(name, sizeof(T));
      require(field.bytes.size() == sizeof(T), name);
      std::memcpy(&value, field.bytes.data(), sizeof(T));
    }
  }

  void operator()(std::string_view name, bool& flag);
  void operator()(std::string_view name, std::string& text);
  void operator()(std::string_view name, std::vector<std::string>& texts);

  /// Throws Error, naming the field as damaged, unless `holds`.
  void require(bool holds, std::string_view name) const;

  /// Requires `holds(item)` of every item. It never stops early, so that the loop vectorises.
  template <class Items, class Predicate>
  void require_all(const Items& items, Predicate holds, std::string_view name) const {
    unsigned failed = 0;
    for (const auto& item : items) failed |= holds(item) ? 0U : 1U;
    require(failed == 0, name);
  }

  /// Requires every item to be an index into something of `size` items.
  template <class Items>
  void require_below(const Items& items, std::size_t size, std::string_view name) const {
    require_all(items, [size](auto item) { return static_cast<std::size_t>(item) < size; }, name);
  }

  /// Requires `offsets` to cut `total` items into `rows` consecutive rows.
  template <class Items>
  void require_offsets(const Items& offsets, std::size_t rows, std::size_t total,
                       std::string_view name) const {
    require(!offsets.empty() && offsets.size() - 1 == rows && offsets.front() == 0 &&
                offsets.back() == total && std::is_sorted(offsets.begin(), offsets.end()),
            name);
  }

 private:
  void put(std::string_view name, Field field);
  void put_copy(std::string_view name, std::uint32_t item_bytes, std::span<const std::byte> bytes);
  const Field& get(std::string_view name, std::size_t item_bytes) const;

  Fields fields_;
  std::string prefix_;
  bool opening_ = false;
};

}  // namespace beeway
