// The lower part of the hierarchy, built from the bottom up by contraction (Geisberger, Sanders,
// Schultes and Delling 2008).
#pragma once

#include "beeway/progress.h"
#include "index/hierarchy/overlay.h"

namespace beeway::indexing {

/// Places nodes, adding shortcuts round them, for as long as the core stays sparse. The result
/// does not depend on the number of threads.
void contract(Overlay& overlay, Effort& effort, unsigned threads, const Progress& progress);

}  // namespace beeway::indexing
