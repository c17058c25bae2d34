// The .map format of the Moving AI benchmarks.
#include "io/cells/grid_formats.h"
#include "io/text.h"
#include "maps/cells/lattice.h"

namespace beeway {
namespace {

struct MovingAiHeader {
  std::int64_t width = 0;
  std::int64_t height = 0;
  bool complete = false;

  void read(std::string_view line) {
    const std::string key = lower_case(take_word(line));
    if (key == "width" || key == "height") {
      (key == "width" ? width : height) = whole_number(trim(line), "the " + key);
    } else if (key == "map") {
      cells::check_grid_size(width, height);
      complete = true;
    } else if (key != "type") {
      fail("expected type, height, width or map, found {}", in_quotes(key));
    }
  }
};

}  // namespace

void read_moving_ai_rows(Source& source, GridBuilder& builder) {
  builder.set_alphabet(".GS", "@OTW");
  MovingAiHeader header;
  for_each_line(source.text(), [&](std::string_view line) {
    line = trim(line);
    if (!header.complete) return header.read(line);
    if (std::cmp_equal(builder.rows(), header.height)) {
      fail("there are more rows than the height, {}", header.height);
    }
    builder.add_characters(line);
    if (std::cmp_not_equal(line.size(), header.width)) {
      fail("this row has {} cells, but the width is {}", line.size(), header.width);
    }
    builder.end_row();
  });
  if (!header.complete) fail("the line \"map\" is missing");
  if (std::cmp_less(builder.rows(), header.height)) {
    fail("the file ends after {} rows, but the height is {}", builder.rows(), header.height);
  }
}

}  // namespace beeway
