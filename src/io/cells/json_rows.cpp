// Grids as a JSON list of rows.
#include "io/cells/grid_formats.h"
#include "io/json.h"
#include "io/text.h"

namespace beeway {
namespace {

void read_json_row(Json row, GridBuilder& builder) {
  if (row.is_string()) return builder.add_characters(as_text(row, "a row"));
  for (const Json cell : as_array(row, "a row")) {
    if (cell.is_string()) {
      builder.add_word(trim(as_text(cell, "a cell")));
    } else if (cell.is_null() && builder.meaning() == CellMeaning::costs) {
      builder.add_wall();
    } else if (cell.is_bool()) {
      fail("a cell must be a number, found true or false; in a maze 0 is free and 1 is a wall");
    } else {
      builder.add_number(as_number(cell, "a cell"));
    }
  }
}

}  // namespace

void read_json_rows(Source& source, GridBuilder& builder) {
  for (const Json row : as_array(source.json().root(), "a grid")) {
    within("row", builder.rows() + 1, [&] {
      read_json_row(row, builder);
      builder.end_row();
    });
  }
}

}  // namespace beeway
