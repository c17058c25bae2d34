// Where the cells of a grid in text begin, and how they are parted.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "io/cells/grid_builder.h"
#include "io/text.h"

namespace beeway {

/// The rows below any title. A row of cells with a slip in it must never pass for a title, as the
/// map would lose it, so whatever is in doubt stays in and becomes an error.
struct TextBody {
  TextBody(std::string_view whole, CellMeaning meaning);

  template <class Read>
  void for_each_row(Read read) const {
    for_each_line(text, [&](std::string_view line) { read(trim(line)); }, lines_before);
  }

  std::string_view text;
  std::size_t lines_before = 0;
  char separator = 0;  ///< 0 where a cell is a character, or there is one column.
  bool has_column_names = false;
  bool has_row_names = false;
};

}  // namespace beeway
