// A map that the page has loaded, and the questions that it may ask of it.
#pragma once

#include <memory>
#include <mutex>

#include "app/any_map.h"
#include "server/request.h"

namespace beeway::editor {

/// An end in a request is a place as it is typed, or a point of the map's scene. Where a request
/// is "charted", the places in its reply are points of the scene too. Threads may share one.
class LoadedMap {
 public:
  /// Throws Error for an option that does not apply to the map.
  LoadedMap(std::unique_ptr<AnyMap> map, Options options);

  [[nodiscard]] const AnyMap& map() const { return *map_; }
  /// What the command would remark on standard error.
  [[nodiscard]] const std::vector<std::string>& notes() const { return options_.notes(); }

  [[nodiscard]] std::string route(const Request& request);
  /// The route that "algorithm" finds, with the places that it explored, in order.
  [[nodiscard]] std::string explore(const Request& request);
  /// What lies within "budget": places with their costs, or else the rings of an area.
  [[nodiscard]] std::string reach(const Request& request);
  /// The points of the scene at which "places" are.
  [[nodiscard]] std::string locate(const Request& request);
  [[nodiscard]] std::string scene(const Request& request);
  [[nodiscard]] std::string mesh(const Request& request);
  /// These two give the bytes of a file with the request's "extension".
  [[nodiscard]] std::string picture(const Request& request);
  [[nodiscard]] std::string convert(const Request& request);

 private:
  /// A copy for one request, since reading an option marks it.
  [[nodiscard]] Options options_with(std::string_view name = {}, std::string value = {}) const;
  [[nodiscard]] const Chart& chart();
  [[nodiscard]] std::optional<AnyPlace> end(const Request& request, std::string_view key);
  [[nodiscard]] Value shown(AnyPath places, const Request& request);
  [[nodiscard]] Value shown_end(const std::optional<AnyPlace>& place, const Request& request);
  [[nodiscard]] std::string search(AnyRouter& router, Detail detail, const Request& request);

  std::unique_ptr<const AnyMap> map_;
  Options options_;
  std::mutex router_mutex_;
  std::unique_ptr<AnyRouter> router_;
  std::once_flag charted_;  // Laying out a graph is too slow to do at every edit.
  Chart chart_;
};

}  // namespace beeway::editor
