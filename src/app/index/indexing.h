// An index's options and facts, by the names that every interface uses.
#pragma once

#include "app/options.h"
#include "beeway/index_options.h"
#include "io/answer.h"

namespace beeway {

[[nodiscard]] IndexOptions index_options(const Options& options, unsigned threads,
                                         const Progress& progress);

[[nodiscard]] Facts index_facts(const IndexInfo& info, bool was_rebuilt);

}  // namespace beeway
