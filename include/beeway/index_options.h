/// How an index is built, and what came of it.
///
///     const beeway::Index index{map, {.memory = 50'000'000}};
///     std::cout << to_string(index.info().method);   // "hierarchy"
///
/// No option changes a cost, and the number of threads does not change the index.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>

#include "beeway/progress.h"

namespace beeway {

enum class IndexMethod : std::uint8_t {
  automatic,  ///< A hierarchy, landmarks or both, as suits the map; none where neither helps.
  hierarchy,  ///< A contraction hierarchy with hub labels, however long it takes.
  landmarks,  ///< Lower bounds that guide A*.
  none,       ///< Every query goes to the ordinary search.
};

[[nodiscard]] std::string_view to_string(IndexMethod method);

struct IndexOptions {
  /// A grid with costs, edges, links or wrapping always gets landmarks in place of a hierarchy.
  IndexMethod method = IndexMethod::automatic;
  /// The bytes that the index may fill with labels or landmarks; less makes queries slower. The
  /// hierarchy itself, or the fewest landmarks, are kept even if they do not fit, and building
  /// takes more for a while. The default is 180 MB, and grows with larger maps to at most 2 GB.
  std::optional<std::size_t> memory{};
  unsigned threads = 0;  ///< 0 is every core.
  Progress progress{};
};

struct IndexInfo {
  IndexMethod method = IndexMethod::none;  ///< Never `automatic`.
  std::size_t nodes = 0;                   ///< Of the graph that the index is built over.
  std::size_t labelled_nodes = 0;          ///< Those whose hub labels fitted in the memory.
  std::size_t label_entries = 0;
  std::size_t landmarks = 0;
  std::size_t bytes = 0;
};

}  // namespace beeway
