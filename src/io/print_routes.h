// Routes and matrices in every output format.
#pragma once

#include "io/printing.h"
#include "io/query_files.h"

namespace beeway {

/// How the rows of a batch are laid out.
struct RouteColumns {
  bool steps = true;  ///< The routes have their paths.
  bool path = false;  ///< Text and CSV spell them out, as JSON always does.
  std::vector<std::string> facts;
};

void print_route(Printer& printer, const Overlay& query, const RouteColumns& columns);

/// What comes before the rows of a batch; `Printer::close_list` ends it. `like` is any place.
void open_batch(Printer& printer, const AnyPlace& like, bool with_ids, const RouteColumns& columns);
/// Row number `row` of a piece of a batch, which follows `rows_before` others. Threads may spell
/// rows side by side, each into its own `out`.
void put_batch_row(std::string& out, const Printer& printer, const QueryList& queries,
                   std::size_t rows_before, std::size_t row, const AnyRoute& route,
                   const RouteColumns& columns);

/// Spells the cells of a matrix, origin by origin.
class MatrixSpeller {
 public:
  /// Writes the header; `Printer::close_list` ends the matrix.
  MatrixSpeller(Printer& printer, const PlaceList& origins, const PlaceList& destinations);

  void put_cell(std::string& out, std::size_t origin, std::size_t destination, Status status,
                double cost) const;

 private:
  [[nodiscard]] std::vector<std::string> labels(const PlaceList& list) const;

  const Printer& printer_;
  const PlaceList& origins_;
  const PlaceList& destinations_;
  std::vector<std::string> origin_labels_;
  std::vector<std::string> destination_labels_;
};

}  // namespace beeway
