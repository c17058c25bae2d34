// Answers as text, JSON, CSV and GeoJSON.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/answer.h"

namespace beeway {

enum class OutputFormat : std::uint8_t { text, json, csv, geojson };

/// Takes output piece by piece, so that a large answer is never held whole.
using Sink = std::function<void(std::string_view)>;

/// Collects small pieces of output into large ones.
class Printer {
 public:
  Printer(const Gazetteer& gazetteer, OutputFormat output_format, Sink sink)
      : map{gazetteer}, format{output_format}, sink_{std::move(sink)} {}

  void flush() {
    sink_(out);
    out.clear();
  }
  void write(std::string_view piece) {
    if (piece.size() < large_piece) {
      out += piece;
      return flush_if_full();
    }
    if (!out.empty()) flush();
    sink_(piece);
  }
  void flush_if_full() {
    if (out.size() >= large_piece) flush();
  }

  /// Prints what `put_rows(out, first, end)` spells for the rows below `rows`, on several threads.
  void print_rows(std::size_t rows, unsigned threads,
                  const std::function<void(std::string&, std::size_t, std::size_t)>& put_rows);

  /// A JSON list or a GeoJSON collection, one item a line. Other formats get nothing.
  void open_list();
  void close_list();

  const Gazetteer& map;
  const OutputFormat format;
  std::string out;

 private:
  static constexpr std::size_t large_piece = std::size_t{1} << 16;
  Sink sink_;
};

/// What comes before item number `item` of a list.
void put_list_gap(std::string& out, OutputFormat format, std::size_t item);
/// Opens a GeoJSON feature up to its properties. With no lines, its geometry is null.
void put_feature_start(std::string& out, const std::vector<std::vector<Point>>& lines);
/// The names of the CSV columns of a place: "from" or "from_x,from_y".
[[nodiscard]] std::string place_columns(const AnyPlace& like, std::string_view name);

/// A line that says why there is no route.
[[nodiscard]] std::string explanation(Status status);
void print_facts(Printer& printer, const Facts& facts);
void print_reach(Printer& printer, const AnyReach& reach, unsigned threads = 1);
/// A value as a person reads it, on one line.
[[nodiscard]] std::string plain_text(const Value& value, const Gazetteer& map);

}  // namespace beeway
