// A network of lines as a map of any kind: a graph whose places are points.
#pragma once

#include "app/network/edge_finder.h"
#include "app/typed_map.h"
#include "geometry/vectors.h"

namespace beeway {

class NetworkMap : public TypedMap<Graph> {
 public:
  explicit NetworkMap(Graph graph, std::string crs = "planar");

  [[nodiscard]] std::string_view description() const override { return "a network of lines"; }
  [[nodiscard]] Facts info() const override;
  [[nodiscard]] std::string crs() const override { return crs_; }
  [[nodiscard]] AnyPlace place_at(std::span<const double> coordinates) const override;
  [[nodiscard]] std::vector<std::vector<Point>> lines(const AnyPath& path) const override;

  [[nodiscard]] std::unique_ptr<AnyRouter> router(const Options& options) const override;
  [[nodiscard]] Scene draw(const Overlay& overlay, const Options& options) const override;
  [[nodiscard]] std::string convert(std::string_view extension,
                                    const Options& options) const override;
  void archive_extras(Archive& archive) override;

 private:
  std::string crs_;
  Box bounds_;
  std::unique_ptr<EdgeFinder> finder_;
};

}  // namespace beeway
