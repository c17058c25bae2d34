// Places, paths and facts between C++ and Python.
#pragma once

#include <nanobind/ndarray.h>
#include <nanobind/stl/optional.h>
#include <nanobind/stl/pair.h>
#include <nanobind/stl/string.h>
#include <nanobind/stl/string_view.h>
#include <nanobind/stl/unique_ptr.h>
#include <nanobind/stl/vector.h>

#include "shared_map.h"

namespace beeway::python {

template <class Number, std::size_t dimensions>
using ArrayIn = nb::ndarray<const Number, nb::ndim<dimensions>, nb::c_contig, nb::device::cpu>;

/// An array that takes over `items`, each of which is one `Number` or several.
template <class Number, class Item>
nb::object array_of(std::vector<Item> items, std::initializer_list<std::size_t> shape) {
  items.reserve(1);  // NumPy wants an address even for nothing.
  auto* kept = new std::vector<Item>{std::move(items)};
  const nb::capsule owner{
      kept, [](void* held) noexcept { delete static_cast<std::vector<Item>*>(held); }};
  return nb::ndarray<nb::numpy, Number>{kept->data(), shape, owner}.cast();
}

/// A route with the places that were asked for.
struct Answer {
  AnyRoute route;
  AnyPlace from;
  AnyPlace to;
  std::vector<AnyPlace> others;  ///< Places on the way, or further goals.
};

struct ReachAnswer {
  AnyReach reach;
  std::vector<AnyPlace> starts;
};

[[nodiscard]] AnyPlace place_of(const SharedMap& map, nb::handle place);
/// Any iterable of places, one by one.
[[nodiscard]] std::vector<AnyPlace> each_place_of(const SharedMap& map, nb::handle places);
/// An array of coordinates, one row a place, or of node numbers.
[[nodiscard]] std::vector<AnyPlace> places_in(const SharedMap& map, nb::handle array);

/// A list of nodes, or an array with one row a place.
[[nodiscard]] nb::object to_python(const SharedMap& map, AnyPath path);
[[nodiscard]] nb::dict to_python(const SharedMap& map, const Facts& facts);
[[nodiscard]] nb::list to_python(const std::vector<std::vector<Point>>& lines);

/// Calls `callback(task, fraction)` unless it is None, and raises on Ctrl-C. It must outlive the
/// work, which must not hold the GIL.
[[nodiscard]] Progress progress_of(nb::handle callback);

/// Passes the options' notes on as warnings.
void warn_of_notes(const Options& options);

}  // namespace beeway::python
