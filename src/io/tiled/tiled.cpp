// The public face of a Tiled document, whose errors name the file.
#include "beeway/tiled.h"

#include "io/text.h"
#include "io/tiled/tiled_document.h"

namespace beeway {

struct TiledMap::Impl : tiled::Document {
  using Document::Document;

  template <class Read>
  auto named(Read read) const {
    return within(printable(source().file().string()), read);
  }
};

TiledMap::TiledMap(const std::filesystem::path& file, const std::vector<std::string>& layers) {
  Source source{file};
  impl_ = within(printable(file.string()), [&] { return std::make_shared<Impl>(source, layers); });
}

Grid TiledMap::grid(const TileCosts& costs, const GridOptions& options,
                    std::string_view opaque_property) const {
  return impl_->named([&] { return tiled::read_grid(*impl_, costs, options, opaque_property); });
}

std::vector<double> TiledMap::unit(const TileCosts& costs) const {
  return impl_->named([&] { return tiled::read_unit(*impl_, costs); });
}

std::vector<TiledObject> TiledMap::objects() const {
  return impl_->named([&] { return tiled::read_objects(*impl_); });
}

TiledObject TiledMap::object(std::string_view name) const {
  for (const TiledObject& object : objects()) {
    if (object.name == name) return object;
  }
  return impl_->named([&]() -> TiledObject { fail("it has no object {}", in_quotes(name)); });
}

Shapes TiledMap::collision_shapes() const {
  return impl_->named([&] { return tiled::read_collision_shapes(*impl_); });
}

}  // namespace beeway
