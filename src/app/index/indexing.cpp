#include "app/index/indexing.h"

#include <algorithm>

namespace beeway {

IndexOptions index_options(const Options& options, unsigned threads, const Progress& progress) {
  IndexOptions given{.threads = threads, .progress = progress};
  given.method = static_cast<IndexMethod>(
      options.choice("method", {"auto", "hierarchy", "landmarks", "none"}).value_or(0));
  if (const auto megabytes = options.amount("memory")) {
    given.memory = static_cast<std::size_t>(std::min(*megabytes * 1e6, 1e18));
  }
  return given;
}

Facts index_facts(const IndexInfo& info, bool was_rebuilt) {
  const bool has_labels = info.method == IndexMethod::hierarchy && info.labelled_nodes > 0;
  Facts facts{{"index", has_labels ? "hierarchy with hub labels" : to_string(info.method)}};
  if (info.method == IndexMethod::none) return facts;
  facts.push_back({"index_nodes", info.nodes});
  if (info.method == IndexMethod::hierarchy) {
    facts.push_back({"labelled_nodes", info.labelled_nodes});
    facts.push_back({"label_entries", info.label_entries});
  }
  if (info.landmarks > 0) facts.push_back({"landmarks", info.landmarks});
  facts.push_back({"index_bytes", info.bytes});
  if (was_rebuilt) {
    facts.push_back(
        {"index_note",
         "from another release, and built again on every opening; run beeway index on this file"});
  }
  return facts;
}

}  // namespace beeway
