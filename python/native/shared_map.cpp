#include "shared_map.h"

#include "app/typed_map.h"
#include "base/fail.h"
#include "beeway/grid.h"

namespace beeway::python {

Options options_of(const Spelled& spelled) {
  Options options;
  for (const auto& [name, value] : spelled) options.add(name, value);
  return options;
}

void refuse_unread_by_query(const Options& options, const AnyMap& map) {
  options.refuse_unread(std::string{"this query on "}.append(map.description()));
}

thread_local const SharedMap::Holding* SharedMap::Holding::innermost = nullptr;

bool SharedMap::Holding::is_nested() const {
  for (const Holding* outer = outer_; outer != nullptr; outer = outer->outer_) {
    if (&outer->map_ == &map_) return true;
  }
  return false;
}

SharedMap::Reading::Reading(SharedMap& map) : Holding{map} {
  if (is_nested()) fail("a map cannot be used from its own progress callback");
  const std::scoped_lock gate{map.gate_};
  lock = std::shared_lock{map.access_};
}

SharedMap::Writing::Writing(SharedMap& map) : Holding{map} {
  if (is_nested()) fail("a map cannot be changed from its own progress callback");
  const std::scoped_lock gate{map.gate_};
  lock = std::unique_lock{map.access_};
}

void SharedMap::prepare() {
  edit([](AnyMap& any) {
    if (auto* grid = dynamic_cast<TypedMap<Grid>*>(&any)) grid->edit().refresh();
  });
}

SharedMap::Idle SharedMap::take_router(const Spelled& options) {
  Idle older;
  if (const std::scoped_lock lock{idle_lock_}; !idle_.empty()) {
    older = std::move(idle_.back());
    idle_.pop_back();
  }
  if (older.router && older.options == options) return older;
  const Options given = options_of(options);
  Idle fresh{options, map_->router(given)};
  refuse_unread_by_query(given, *map_);
  if (older.router) fresh.router->succeed(*older.router);
  return fresh;
}

}  // namespace beeway::python
