#include "io/cells/grid_builder.h"

#include <algorithm>

#include "io/text.h"
#include "maps/cells/cell_store.h"

namespace beeway {
namespace {

// Text has been checked to be UTF-8, in which only a character's later bytes begin with 10.
std::string_view first_character(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && (static_cast<unsigned char>(text[size]) & 0xC0) == 0x80) ++size;
  return text.substr(0, size);
}

}  // namespace

GridBuilder::GridBuilder(const GridReading& reading) : reading_{reading} {
  set_alphabet("0.", "1#");
  for (std::size_t i = 0; reading.table != nullptr && i < reading.table->symbols.size(); ++i) {
    symbols_.emplace(reading.table->symbols[i], static_cast<Terrain>(i));
  }
}

void GridBuilder::set_alphabet(std::string_view free, std::string_view walls) {
  alphabet_.fill(unknown);
  for (const unsigned char character : free) alphabet_[character] = 1;
  for (const unsigned char character : walls) alphabet_[character] = 0;
  expected_ = fmt::format(R"(a free cell is one of "{}" and a wall one of "{}")", free, walls);
}

std::size_t GridBuilder::size() const { return walkable_.size() + costs_.size() + terrain_.size(); }

std::string GridBuilder::next_cell() const {
  return fmt::format("cell {},{}", size() - rows_ * width_, rows_);
}

void GridBuilder::fail_in_maze(std::string_view word) const {
  fail("{}: found {}, but {}{}", next_cell(), in_quotes(word), expected_,
       parse_number(word) ? "; --as costs reads numbers as costs" : "");
}

void GridBuilder::add_characters(std::string_view characters) {
  if (meaning() != CellMeaning::maze) {
    while (!characters.empty()) {
      const std::string_view character = first_character(characters);
      add_word(character);
      characters.remove_prefix(character.size());
    }
    return;
  }
  const std::size_t before = walkable_.size();
  walkable_.resize(before + characters.size());
  const auto row = walkable_.begin() + static_cast<std::ptrdiff_t>(before);
  std::ranges::transform(characters, row, [&](unsigned char c) { return alphabet_[c]; });
  const auto bad = static_cast<std::size_t>(std::find(row, walkable_.end(), unknown) - row);
  if (bad == characters.size()) return;
  walkable_.resize(before + bad);
  fail_in_maze(first_character(characters.substr(bad)));
}

void GridBuilder::add_word(std::string_view word) {
  if (meaning() == CellMeaning::terrain) {
    const auto found = symbols_.find(word);
    if (found == symbols_.end()) {
      fail("{}: {} is not in the table of terrain", next_cell(), in_quotes(word));
    }
    terrain_.push_back(found->second);
  } else if (meaning() == CellMeaning::maze && word.size() == 1) {
    const std::uint8_t cell = alphabet_[static_cast<unsigned char>(word[0])];
    cell == unknown ? fail_in_maze(word) : walkable_.push_back(cell);
  } else if (word == "#" || word == "∞") {
    add_wall();
  } else if (const auto value = parse_number(word)) {
    add_number(*value);
  } else if (meaning() == CellMeaning::maze) {
    fail_in_maze(word);
  } else {
    fail("{}: a cost must be a number, or inf for a wall, found {}", next_cell(), in_quotes(word));
  }
}

void GridBuilder::add_number(double value) {
  if (meaning() == CellMeaning::terrain) return add_word(fmt::format("{}", value));
  if (meaning() == CellMeaning::maze) {
    if (value != 0 && value != 1) fail_in_maze(fmt::format("{}", value));
    return walkable_.push_back(value == 0 ? 1 : 0);
  }
  if (!cells::is_cell_cost(value)) within(next_cell(), [&] { cells::check_cell_cost(value); });
  costs_.push_back(value);
}

void GridBuilder::add_wall() {
  if (meaning() == CellMeaning::terrain) fail("{}: the terrain is missing", next_cell());
  add_number(meaning() == CellMeaning::maze ? 1 : infinity);
}

void GridBuilder::end_row() {
  const std::size_t length = size() - rows_ * width_;
  if (rows_ == 0) width_ = length;
  if (length != width_) fail("this row has {} cells, but the first has {}", length, width_);
  cells::check_grid_size(static_cast<std::int64_t>(width_), static_cast<std::int64_t>(++rows_));
}

Grid GridBuilder::finish() const {
  if (rows_ == 0) fail("it holds no cells");
  const auto width = static_cast<int>(width_);
  const auto height = static_cast<int>(rows_);
  const GridOptions& options = reading_.options;
  if (meaning() == CellMeaning::maze) return Grid::from_walkable(width, height, walkable_, options);
  if (meaning() == CellMeaning::costs) return Grid::from_costs(width, height, costs_, options);

  const TerrainTable& table = *reading_.table;
  if (table.units.empty()) fail("the table of terrain has no unit");
  Grid grid = Grid::from_terrain(width, height, terrain_, table.units[0].costs, options);
  for (int i = 0; i < width * height; ++i) {
    if (terrain_[i] >= table.opaque.size()) continue;
    if (const std::optional<bool> opaque = table.opaque[terrain_[i]]) {
      grid.set_opaque({options.origin.x + i % width, options.origin.y + i / width}, *opaque);
    }
  }
  return grid;
}

}  // namespace beeway
