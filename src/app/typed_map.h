// A library map behind the `AnyMap` interface: the part that is the same for every kind.
#pragma once

#include <memory>
#include <optional>
#include <utility>

#include "app/index/indexing.h"
#include "app/typed_router.h"
#include "beeway/index.h"

namespace beeway {

class Archive;

/// Whether the map is loaded for the one question that `--from` asks, so that preparing it for many
/// would not be repaid.
[[nodiscard]] inline bool serves_one_question(const Options& options) {
  return options.peek("from");
}

/// A subclass can be saved as .bwy once its `Kind` lists it: see "app/index/stored_kind.h".
template <class Map>
class TypedMap : public AnyMap {
 public:
  using MapType = Map;

  explicit TypedMap(Map map) : map_{std::move(map)} {}
  TypedMap(const TypedMap&) = delete;
  TypedMap& operator=(const TypedMap&) = delete;

  [[nodiscard]] const Map& map() const { return map_; }

  /// An edit leaves the index unused until it is built again.
  [[nodiscard]] Map& edit() { return map_; }

  /// Null if the map has none, or has been edited since.
  [[nodiscard]] const Index<Map>* index() const
    requires Indexable<Map>
  {
    return index_ && index_->is_current() ? &*index_ : nullptr;
  }
  /// Takes an index of `map()`.
  void set_index(std::optional<Index<Map>> index, bool was_rebuilt)
    requires Indexable<Map>
  {
    index_ = std::move(index);
    was_rebuilt_ = was_rebuilt;
  }

  /// Other kinds of map are as fast as they can be once they are prepared.
  void build_index(const Options& options, unsigned threads, const Progress& progress) override {
    if constexpr (Indexable<Map>) {
      set_index(Index<Map>{map_, index_options(options, threads, progress)}, false);
    }
  }

  [[nodiscard]] Facts index_info() const override {
    if constexpr (Indexable<Map>) {
      if (index() != nullptr) return index_facts(index_->info(), was_rebuilt_);
    }
    return {};
  }

  /// Saves or opens what a subclass holds besides its map. It is users' data, so it must be plain
  /// and stay readable in later releases.
  virtual void archive_extras(Archive& /*archive*/) {}

 protected:
  /// An `Adapter<Map, Routable>`, made from the fastest `Routable` at hand and `arguments`.
  template <template <class, class> class Adapter = TypedRouter, class... Arguments>
  [[nodiscard]] std::unique_ptr<AnyRouter> make_router(Arguments&&... arguments) const {
    if constexpr (Indexable<Map>) {
      if (index_) {
        return std::make_unique<Adapter<Map, Index<Map>>>(*index_,
                                                          std::forward<Arguments>(arguments)...);
      }
    }
    return std::make_unique<Adapter<Map, Map>>(map_, std::forward<Arguments>(arguments)...);
  }

 private:
  Map map_;
  std::optional<Index<Map>> index_;
  bool was_rebuilt_ = false;
};

}  // namespace beeway
