// The table of kinds of map, with their file formats and their options.
#pragma once

#include <filesystem>
#include <memory>
#include <set>
#include <string_view>
#include <typeinfo>
#include <vector>

#include "app/any_map.h"
#include "io/source.h"

namespace beeway {

struct Format {
  std::string_view name;
  std::vector<std::string_view> extensions;
  std::unique_ptr<AnyMap> (*load)(Source& source, const Options& options);
  /// For an extension that formats share: whether the content, or `--as`, marks the file as this
  /// format. A format without this takes the files that no other claims.
  bool (*claims)(Source& source, const Options& options) = nullptr;
};

namespace bwy {
class StoredMap;
}

/// A class of map that .bwy files can hold. `stored_kind` makes one.
struct StoredKind {
  std::string_view name;
  std::string_view map;  ///< The name of its library map.
  const std::type_info* type;
  void (*put)(const AnyMap& map, bwy::StoredMap& stored);
  std::unique_ptr<AnyMap> (*take)(bwy::StoredMap& stored);
};

/// What one folder of app/ adds to the tables.
struct Kind {
  std::string_view title;  ///< The heading of its options in the help.
  std::vector<Format> formats;
  std::vector<Option> options;
  std::vector<StoredKind> stored;
};

[[nodiscard]] Kind graph_kind();
[[nodiscard]] Kind grid_kind();
[[nodiscard]] Kind polygon_kind();
[[nodiscard]] Kind surface_kind();
[[nodiscard]] Kind region_kind();
[[nodiscard]] Kind robot_kind();
[[nodiscard]] Kind index_kind();

/// The first holds the options that kinds share.
[[nodiscard]] const std::vector<Kind>& kinds();

[[nodiscard]] std::set<std::string_view> map_extensions();

/// How `--as` says to read a file.
enum class ReadAs : std::uint8_t { maze, costs, graph, polygons };
[[nodiscard]] std::optional<ReadAs> read_as(const Options& options);

/// A map, query or place file, under the options that say how text is written.
[[nodiscard]] Source open_source(const std::filesystem::path& file, const Options& options,
                                 const Storage& storage = Storage::disk());

/// The options that bear on reading a map, as they are typed.
[[nodiscard]] std::vector<std::string> spell_loading_options(const Options& options);

/// Reads any file that beeway knows. Errors name the file.
[[nodiscard]] std::unique_ptr<AnyMap> load_map(const std::filesystem::path& file,
                                               const Options& options = {},
                                               const Storage& storage = Storage::disk());

}  // namespace beeway
