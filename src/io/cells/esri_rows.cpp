// Esri's ASCII raster: pairs of a key and a number, and then the cells in lines of any length.
#include <cmath>

#include "io/cells/grid_formats.h"
#include "io/text.h"
#include "maps/cells/lattice.h"

namespace beeway {

void read_esri_rows(Source& source, GridBuilder& builder) {
  std::int64_t width = 0;
  std::int64_t height = 0;
  std::int64_t count = 0;
  std::optional<double> no_data;
  const auto read_header = [&](const std::string& key, std::string_view value) {
    if (key == "ncols") width = whole_number(value, key);
    if (key == "nrows") height = whole_number(value, key);
    if (key != "nodata_value") return;
    no_data = parse_number(value);
    if (!no_data) fail("NODATA_value must be a number, found {}", in_quotes(value));
  };
  for_each_line(source.text(), [&](std::string_view line) {
    std::string_view word = take_word(line);
    if (count == 0 && !parse_number(word)) return read_header(lower_case(word), trim(line));
    cells::check_grid_size(width, height);
    for (; !word.empty(); word = take_word(line)) {
      const auto value = parse_number(word);
      const bool is_missing =
          value && no_data && (*value == *no_data || (std::isnan(*value) && std::isnan(*no_data)));
      is_missing ? builder.add_wall() : builder.add_word(word);
      if (++count % width == 0) builder.end_row();
    }
  });
  if (count > 0 && count != width * height) {
    fail("it has {} cells, but {} by {} needs {}", count, width, height, width * height);
  }
}

}  // namespace beeway
