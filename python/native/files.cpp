// Whole maps: loading, describing, indexing and saving.
#include "io/files.h"

#include <nanobind/stl/filesystem.h>

#include "app/kinds.h"
#include "app/typed_map.h"
#include "beeway/polygon_map.h"
#include "bindings.h"

namespace beeway::python {
namespace {

namespace fs = std::filesystem;

/// One file in memory. Any that its options name are on the disk.
class HeldFile : public Storage {
 public:
  HeldFile(fs::path name, const nb::bytes& bytes)
      : name_{std::move(name)}, bytes_{bytes.c_str(), bytes.size()} {}

  [[nodiscard]] std::string read(const fs::path& file) const override {
    return file == name_ ? std::string{bytes_} : Storage::read(file);
  }
  [[nodiscard]] bool holds(const fs::path& file) const override {
    return file == name_ || Storage::holds(file);
  }

 private:
  fs::path name_;
  std::string_view bytes_;
};

void save_as(SharedMap& map, const fs::path& file, const Spelled& spelled) {
  const Options options = options_of(spelled);
  map.read([&](const AnyMap& any) { write_map(any, file, options); });
  warn_of_notes(options);
}

nb::bytes stored_bytes(SharedMap& map) {
  std::string bytes;
  map.read([&](const AnyMap& any) { any.save([&](std::string_view piece) { bytes += piece; }); });
  return nb::bytes{bytes.data(), bytes.size()};
}

void add_index(SharedMap& map, unsigned threads, nb::handle progress, const Spelled& spelled) {
  const Options options = options_of(spelled);
  map.expect_queries(SIZE_MAX);
  map.edit([&](AnyMap& any) {
    map.drop_routers();
    any.build_index(options, threads, progress_of(progress));
  });
  options.refuse_unread("an index");
  warn_of_notes(options);
}

nb::dict describe(SharedMap& map) { return to_python(map, map.read(full_info)); }

}  // namespace

void bind_files(nb::module_& module, MapClass& map) {
  module.def("load", [](const fs::path& file, const Spelled& spelled) {
    return make_map(spelled, [&](const Options& options) { return load_map(file, options); });
  });
  module.def("load_bytes", [](const fs::path& name, const nb::bytes& bytes,
                              const Spelled& spelled) {
    const HeldFile held{name, bytes};
    return make_map(spelled, [&](const Options& options) { return load_map(name, options, held); });
  });
  map.def_prop_ro("is_polygons",
                  [](const SharedMap& self) {
                    return dynamic_cast<const TypedMap<PolygonMap>*>(&self.fixed()) != nullptr;
                  })
      .def("info", describe)
      .def("save", save_as)
      .def("to_bytes", stored_bytes)
      .def("build_index", add_index, nb::arg(), nb::arg().none(), nb::arg());
}

}  // namespace beeway::python
