// The parts of the module, one a file. python/beeway/_native.pyi lists what they define.
#pragma once

#include "values.h"

namespace beeway::python {

using MapClass = nb::class_<SharedMap>;

void bind_queries(nb::module_& module, MapClass& map);
void bind_batches(MapClass& map);
void bind_files(nb::module_& module, MapClass& map);
void bind_pictures(MapClass& map);
void bind_grids(nb::module_& module, MapClass& map);
void bind_graphs(nb::module_& module, MapClass& map);
void bind_surfaces(nb::module_& module);
void bind_spiral(nb::module_& module);

/// Runs `make(options)` without the GIL, and refuses the options that it did not read.
template <class Make>
std::unique_ptr<SharedMap> make_map(const Spelled& spelled, Make make) {
  const Options options = options_of(spelled);
  std::unique_ptr<AnyMap> map;
  {
    const nb::gil_scoped_release release;
    map = make(options);
  }
  options.refuse_unread(map->description());
  warn_of_notes(options);
  return std::make_unique<SharedMap>(std::move(map));
}

}  // namespace beeway::python
