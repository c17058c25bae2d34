// The upper part of the hierarchy, built from the top down. Contraction slows with the cube of a
// node's degree and guesses importance locally; a dense core is ordered faster, and with smaller
// labels, by which nodes lie on the most routes.
#pragma once

#include "beeway/progress.h"
#include "index/hierarchy/overlay.h"

namespace beeway::indexing {

/// Places every node of the core. The result does not depend on the number of threads.
void place_core(Overlay& overlay, Effort& effort, unsigned threads, const Progress& progress);

}  // namespace beeway::indexing
