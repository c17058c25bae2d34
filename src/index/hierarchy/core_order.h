// Chooses the core's hubs greedily from samples of the routes that are still uncovered (Delling,
// Goldberg, Pajor and Werneck 2014).
#pragma once

#include "beeway/progress.h"
#include "index/hierarchy/core_cover.h"

namespace beeway::indexing {

/// Makes every node a hub, those on the most routes first. Haste takes fewer and smaller samples.
void choose_hubs(CoreCover& cover, bool is_hasty, const Progress& progress);

}  // namespace beeway::indexing
