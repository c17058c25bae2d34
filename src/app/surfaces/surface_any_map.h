// A surface as a map of any kind.
#pragma once

#include "app/typed_map.h"
#include "beeway/surface.h"
#include "io/source.h"

namespace beeway {

[[nodiscard]] Facts facts_of(const SurfaceRoute& route);

class SurfaceAnyMap : public TypedMap<Surface> {
 public:
  using TypedMap::TypedMap;

  [[nodiscard]] std::string_view description() const override { return "a surface in 3D"; }
  [[nodiscard]] Facts info() const override;
  [[nodiscard]] std::size_t dimensions() const override { return 3; }
  [[nodiscard]] AnyPlace place_at(std::span<const double> coordinates) const override;

  [[nodiscard]] std::unique_ptr<AnyRouter> router(const Options& options) const override;
  [[nodiscard]] Scene draw(const Overlay& overlay, const Options& options) const override;
  [[nodiscard]] std::string model(std::string_view extension,
                                  const Overlay& overlay) const override;
  [[nodiscard]] Chart chart(const Options& options) const override;
  [[nodiscard]] std::string convert(std::string_view extension,
                                    const Options& options) const override;
};

/// Prepares the shapes as the options say. They were read from `source`, if from any file.
[[nodiscard]] std::unique_ptr<AnyMap> surface_map(SurfaceShapes shapes, const Options& options,
                                                  const Source& source = Source{""});

}  // namespace beeway
