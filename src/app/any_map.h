// A map of any kind, and its router. The command and other front ends know only these.
#pragma once

#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "app/chart.h"
#include "app/options.h"
#include "beeway/progress.h"
#include "io/answer.h"

namespace beeway {

struct Scene;

/// How much of a route is wanted. Each includes the ones before it.
enum class Detail : std::uint8_t { cost, path, explored };

/// Answers queries under the options that it was made with. Keep one a thread.
class AnyRouter {
 public:
  virtual ~AnyRouter() = default;

  virtual AnyRoute route(const AnyPlace& from, const AnyPlace& to, Detail detail) = 0;
  virtual AnyRoute nearest(const AnyPlace& from, std::span<const AnyPlace> goals,
                           Detail detail) = 0;
  /// Through each of two or more stops in turn. Every leg starts where the last one ended.
  virtual AnyRoute tour(std::span<const AnyPlace> stops, Detail detail);
  virtual AnyReach reach(std::span<const AnyPlace> starts) = 0;
  /// Row by row, with infinity where there is no route.
  virtual std::vector<double> matrix(std::span<const AnyPlace> origins,
                                     std::span<const AnyPlace> destinations) = 0;
  /// How many origins of a matrix to give to one call. Calls run side by side.
  [[nodiscard]] virtual std::size_t matrix_rows(std::size_t origins,
                                                std::size_t destinations) const;
  /// The line of sight to `to` if there is one, and otherwise what the options ask of `from`.
  virtual Facts sight(const AnyPlace& from, const std::optional<AnyPlace>& to);

  /// Takes over the scratch memory of a router of the same map that is no longer needed.
  virtual void succeed(AnyRouter& /*older*/) {}

  /// The method that answers routes, for statistics: "astar", "jump points".
  [[nodiscard]] virtual std::string algorithm() const = 0;
  [[nodiscard]] virtual double budget() const = 0;
  /// The names of the facts that routes may carry, which become columns of a batch's CSV.
  [[nodiscard]] virtual std::vector<std::string> fact_names() const { return {}; }
};

/// Any number of threads may share one.
class AnyMap : public Gazetteer {
 public:
  /// For messages: "a graph".
  [[nodiscard]] virtual std::string_view description() const = 0;
  /// Kind, size, units, connected parts and repairs.
  [[nodiscard]] virtual Facts info() const = 0;

  [[nodiscard]] virtual std::unique_ptr<AnyRouter> router(const Options& options) const = 0;

  /// Whether a router may throw Error for places that were read without one.
  [[nodiscard]] virtual bool may_refuse_queries() const { return false; }

  [[nodiscard]] virtual Scene draw(const Overlay& overlay, const Options& options) const = 0;
  /// By default, the scene's coordinates are the places' own.
  [[nodiscard]] virtual Chart chart(const Options& options) const;
  /// The picture as the bytes of a 3D model file with this extension.
  [[nodiscard]] virtual std::string model(std::string_view extension, const Overlay& overlay) const;
  /// The picture in characters, if the map is small enough for a terminal, or else nothing.
  [[nodiscard]] virtual std::string sketch(const Overlay& /*overlay*/) const { return {}; }
  /// The bytes of a file with this extension. Throws Error, listing those that it can write.
  [[nodiscard]] virtual std::string convert(std::string_view extension,
                                            const Options& options) const = 0;

  /// Prepares the map so that its routers answer faster.
  virtual void build_index(const Options& options, unsigned threads, const Progress& progress);
  /// Writes the map, its options and its index as a .bwy file.
  void save(const std::filesystem::path& file) const;
  /// The same bytes, piece by piece.
  void save(const std::function<void(std::string_view)>& sink) const;
  /// Which index it has and how large, or nothing.
  [[nodiscard]] virtual Facts index_info() const { return {}; }

  /// Those that it was read with, as they are typed: "--moves 4".
  std::vector<std::string> loading_options;
};

/// What `info` reports: the map's own facts, and then its index's.
[[nodiscard]] Facts full_info(const AnyMap& map);

/// Writes a map in the format of the file's extension, once every option has been understood.
void write_map(const AnyMap& map, const std::filesystem::path& file, const Options& options);

/// `place_at` for a map of cells.
[[nodiscard]] Cell cell_at(std::span<const double> coordinates);

}  // namespace beeway
