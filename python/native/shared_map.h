// A map that several Python threads may query and edit.
#pragma once

#include <nanobind/nanobind.h>

#include <memory>
#include <mutex>
#include <shared_mutex>
#include <string>
#include <utility>
#include <vector>

#include "app/any_map.h"

namespace beeway::python {

namespace nb = nanobind;

/// Options as the command would be given them.
using Spelled = std::vector<std::pair<std::string, std::string>>;
[[nodiscard]] Options options_of(const Spelled& spelled);
void refuse_unread_by_query(const Options& options, const AnyMap& map);

/// No thread waits for the map's lock while it holds the GIL, so the two cannot deadlock.
class SharedMap {
 public:
  explicit SharedMap(std::unique_ptr<AnyMap> map) : map_{std::move(map)} {}

  /// For what no edit changes: names, and how places are read.
  [[nodiscard]] const AnyMap& fixed() const { return *map_; }

  /// Runs `use(map)` without the GIL, beside other readers.
  template <class Use>
  decltype(auto) read(Use use) {
    const nb::gil_scoped_release release;
    const Reading reading{*this};
    return use(std::as_const(*map_));
  }

  /// Runs `use(router)` likewise. Routers are kept between calls, for their memory.
  template <class Use>
  auto query(const Spelled& options, Use use) {
    expect_queries(1);
    return read([&](const AnyMap&) {
      Idle idle = take_router(options);
      auto answer = use(*idle.router);
      const std::scoped_lock lock{idle_lock_};
      idle_.push_back(std::move(idle));
      return answer;
    });
  }

  /// Runs `change(map)` without the GIL, alone.
  template <class Change>
  void edit(Change change) {
    const nb::gil_scoped_release release;
    const Writing writing{*this};
    change(*map_);
  }

  /// A grid from an array starts without the preparation that only repays many queries.
  void put_off_preparing() { queries_until_prepared_ = 64; }
  /// Prepares such a grid once these queries make it worth while. The GIL guards the count.
  void expect_queries(std::size_t count) {
    if (queries_until_prepared_ == 0) return;
    queries_until_prepared_ -= std::min(count, queries_until_prepared_);
    if (queries_until_prepared_ == 0) prepare();
  }

  /// Call it within `edit`, before a change that routers do not survive.
  void drop_routers() { idle_.clear(); }

  /// A graph's nodes as Python knows them. Without `labels` they are its names, or its numbers if
  /// it `is_numbered`.
  nb::object labels;
  nb::object numbers;  ///< The dictionary from each label to its node.
  bool is_numbered = false;
  /// The names that answers have held, by node: making them anew takes longer than most searches.
  mutable std::vector<nb::object> names;

 private:
  struct Idle {
    Spelled options;
    std::unique_ptr<AnyRouter> router;
  };

  /// Notes which map this thread has locked, since a progress callback may come back to it.
  class Holding {
   public:
    explicit Holding(const SharedMap& map) : map_{map}, outer_{std::exchange(innermost, this)} {}
    Holding(const Holding&) = delete;
    Holding& operator=(const Holding&) = delete;
    ~Holding() { innermost = outer_; }
    [[nodiscard]] bool is_nested() const;

   private:
    static thread_local const Holding* innermost;
    const SharedMap& map_;
    const Holding* outer_;
  };

  struct Reading : Holding {
    explicit Reading(SharedMap& map);
    std::shared_lock<std::shared_mutex> lock;
  };
  struct Writing : Holding {
    explicit Writing(SharedMap& map);
    std::unique_lock<std::shared_mutex> lock;
  };

  Idle take_router(const Spelled& options);
  void prepare();

  std::unique_ptr<AnyMap> map_;
  std::mutex gate_;  // A waiting editor holds it, so that readers cannot keep it out for ever.
  std::shared_mutex access_;
  std::mutex idle_lock_;
  std::vector<Idle> idle_;
  std::size_t queries_until_prepared_ = 0;
};

}  // namespace beeway::python
