// Collects the cells that a reader finds, row by row, and gives them their meaning.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "beeway/grid_files.h"

namespace beeway {

enum class CellMeaning : std::uint8_t { maze, costs, terrain };

struct GridReading {
  CellMeaning meaning = CellMeaning::maze;
  GridOptions options{};
  const TerrainTable* table = nullptr;  ///< For `terrain`.
};

/// Errors name the cell, and leave the line to the reader.
class GridBuilder {
 public:
  explicit GridBuilder(const GridReading& reading);

  [[nodiscard]] CellMeaning meaning() const { return reading_.meaning; }
  /// Replaces the characters that mean a free cell and a wall in a maze.
  void set_alphabet(std::string_view free, std::string_view walls);

  /// A cell for each character.
  void add_characters(std::string_view characters);
  void add_word(std::string_view word);
  void add_number(double value);
  void add_wall();
  /// Throws Error unless the row is as long as the first.
  void end_row();

  [[nodiscard]] std::size_t rows() const { return rows_; }
  [[nodiscard]] Grid finish() const;

 private:
  [[nodiscard]] std::size_t size() const;
  [[nodiscard]] std::string next_cell() const;
  [[noreturn]] void fail_in_maze(std::string_view word) const;

  static constexpr std::uint8_t unknown = 2;

  GridReading reading_;
  std::array<std::uint8_t, 256> alphabet_{};  // 1 for a free cell, 0 for a wall.
  std::string expected_;
  std::map<std::string, Terrain, std::less<>> symbols_;
  std::vector<std::uint8_t> walkable_;
  std::vector<double> costs_;
  std::vector<Terrain> terrain_;
  std::size_t width_ = 0;
  std::size_t rows_ = 0;
};

}  // namespace beeway
