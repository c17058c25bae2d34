// Spelling many rows on all threads, for output that keeps its order.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/parallel.h"
#include "io/printing.h"

namespace beeway {

/// Prints what `put_row(out, row)` spells for each row below `rows`.
template <class PutRow>
void print_rows(Printer& printer, std::size_t rows, unsigned threads, PutRow put_row) {
  std::vector<std::string> shares(std::clamp<std::size_t>(rows / 8, 1, threads));
  parallel_for(shares.size(), threads, [&](unsigned, std::size_t share) {
    std::string out;  // Its own, since neighbours in `shares` have one cache line.
    const std::size_t end = rows * (share + 1) / shares.size();
    for (std::size_t row = rows * share / shares.size(); row < end; ++row) put_row(out, row);
    shares[share] = std::move(out);
  });
  for (const std::string& share : shares) printer.write(share);
}

}  // namespace beeway
