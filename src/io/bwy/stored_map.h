// A map and its index as the sections of a .bwy file.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "index/index_impl.h"
#include "io/bwy/container.h"

namespace beeway::bwy {

/// Of the `map` section, which is users' data. Every later release reads every earlier version, so
/// a field that is added must be optional, and none may change its meaning.
inline constexpr std::uint32_t map_version = 1;

/// Of the `prepared` and `index` sections. Those of another version, or that lack a field, are
/// built again from the map. Raise it whenever one of their fields changes its meaning.
inline constexpr std::uint32_t derived_version = 1;

/// Refers to what is put in it until it is written.
class StoredMap {
 public:
  /// To be filled and written.
  explicit StoredMap(std::string_view kind);
  /// Throws Error unless the sections hold a map that this release can read.
  explicit StoredMap(Sections sections);
  void write(const Sink& sink) const { write_sections(sections_, sink); }
  /// Replaces `file` only once the new one is whole.
  void write(const std::filesystem::path& file) const;

  /// Which type of map it holds: "graph", "grid", "polygons".
  [[nodiscard]] const std::string& kind() const { return kind_; }
  /// The `map` section, where a front end may keep what else it knows of the map.
  Archive& user_data() { return sections_.at("map").fields; }
  /// Whether what was taken had to be built again, being from another release.
  [[nodiscard]] bool was_rebuilt() const { return was_rebuilt_; }

  template <class Map>
  void put_map(const Map& map) {
    // Saving changes nothing, though it shares its code with opening.
    auto& impl = const_cast<typename Map::Impl&>(map.impl());
    impl.archive_source(user_data());
    impl.archive_prepared(add_derived("prepared"));
  }

  template <class Map>
  Map take_map() {
    const auto source = [&] {
      auto impl = std::make_unique<typename Map::Impl>();
      impl->archive_source(user_data());
      return impl;
    };
    auto impl = source();
    if (!open_derived("prepared", [&](Archive& archive) { impl->archive_prepared(archive); })) {
      impl = source();
      impl->prepare();
    }
    return Map{std::move(impl)};
  }

  template <class Map>
  void put_index(const Index<Map>& index) {
    require_current(index.is_current());
    auto& impl = const_cast<typename Index<Map>::Impl&>(index.impl());
    user_data()("index", impl.request);
    impl.prepared.archive(add_derived("index"), index.map());
  }

  /// `map` is the one from `take_map`. Gives nothing if the file has no index.
  template <class Map>
  std::optional<Index<Map>> take_index(std::shared_ptr<const Map> map) {
    if (!user_data().has("index")) return std::nullopt;
    auto impl = std::make_shared<typename Index<Map>::Impl>();
    user_data()("index", impl->request);
    if (!open_derived("index", [&](Archive& archive) { impl->prepared.archive(archive, *map); })) {
      impl->prepared = {*map, impl->request.options()};
    }
    impl->revision = indexing::revision_of(*map);
    impl->map = std::move(map);
    return Index<Map>{std::move(impl)};
  }

 private:
  Archive& add_derived(const std::string& name);
  bool open_derived(std::string_view name, const std::function<void(Archive&)>& open);
  static void require_current(bool is_current);

  std::string kind_;
  Sections sections_;
  bool was_rebuilt_ = false;
};

template <class Map>
inline constexpr std::string_view kind_name;
template <>
inline constexpr std::string_view kind_name<Graph> = "graph";
template <>
inline constexpr std::string_view kind_name<Grid> = "grid";
template <>
inline constexpr std::string_view kind_name<PolygonMap> = "polygons";

}  // namespace beeway::bwy
