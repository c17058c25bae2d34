#include "io/tiled/tile_data.h"

#include <zlib.h>
#include <zstd.h>

#include <bit>
#include <cmath>
#include <cstring>
#include <memory>

#include "io/base64.h"
#include "io/files.h"
#include "io/text.h"
#include "maps/cells/lattice.h"

namespace beeway::tiled {
namespace {

static_assert(std::endian::native == std::endian::little, "ids are unpacked straight into place");

/// Room for the tiles that a block should have, which costs nothing until it is filled.
struct TileIds {
  explicit TileIds(std::size_t count)
      : ids{std::make_unique_for_overwrite<std::uint32_t[]>(count)},  // NOLINT(*-avoid-c-arrays)
        room{count} {}

  void add(std::int64_t id) {
    if (id < 0 || id > UINT32_MAX) fail("{} is not a tile's id", id);
    if (found < room) ids[found] = static_cast<std::uint32_t>(id);
    ++found;
  }

  std::unique_ptr<std::uint32_t[]> ids;  // NOLINT(*-avoid-c-arrays)
  std::size_t room;
  std::size_t found = 0;
};

// Unpacks no more than there is room for, whatever the data claims.
void unpack(std::vector<unsigned char> packed, std::string_view compression, TileIds& tiles) {
  std::size_t size = 4 * tiles.room;
  bool whole = true;
  check_packing(packed.size(), size);
  if (compression.empty()) {
    std::memcpy(tiles.ids.get(), packed.data(), std::min(size, packed.size()));
    size = packed.size();
  } else if (compression == "zstd") {
    size = ZSTD_decompress(tiles.ids.get(), size, packed.data(), packed.size());
    whole = ZSTD_isError(size) == 0;
  } else if (compression == "zlib" || compression == "gzip") {
    z_stream stream{.next_in = packed.data(),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(tiles.ids.get()),
                    .avail_out = static_cast<uInt>(size)};
    constexpr int either_header = MAX_WBITS + 32;
    whole =
        inflateInit2(&stream, either_header) == Z_OK && inflate(&stream, Z_FINISH) == Z_STREAM_END;
    size = stream.total_out;
    inflateEnd(&stream);
  } else {
    fail("the compression must be zlib, gzip or zstd, found {}", in_quotes(compression));
  }
  if (!whole) {
    fail("its {} data is damaged, or unpacks to more than the limit of {} tiles that its size sets",
         compression, tiles.room);
  }
  if (size % 4 != 0) fail("its data ends within a tile");
  tiles.found = size / 4;
}

void add_listed(std::string_view text, TileIds& tiles) {
  const auto is_gap = [](char c) { return c == ',' || is_space(c); };
  for (const auto* first = text.begin(); first != text.end(); ++first) {
    if (is_gap(*first)) continue;
    const std::string_view word{first, std::find_if(first, text.end(), is_gap)};
    const auto id = parse_digits(word);
    tiles.add(id ? *id : whole_number(word, "a tile's id"));
    first += word.size() - 1;
  }
}

// `holder` is the <data> itself, or one of its chunks.
void read_ids(Element data, Element holder, TileIds& tiles) {
  const std::string_view encoding = text_of(data, "encoding");
  if (encoding == "csv") return add_listed(holder.child_value(), tiles);
  if (encoding == "base64") {
    return unpack(decode_base64(holder.child_value()), text_of(data, "compression"), tiles);
  }
  if (!encoding.empty()) fail("the encoding must be csv or base64, found {}", in_quotes(encoding));
  for (const Element tile : holder.children("tile")) {
    tiles.add(whole_of(tile, "gid", 0, UINT32_MAX, 0));
  }
}

void visit_block(Element data, Element holder, Element sized, Cell corner,
                 const std::function<void(Cell, PlacedTile)>& visit) {
  const std::int64_t width = whole_of(sized, "width", 1, INT32_MAX);
  const std::int64_t height = whole_of(sized, "height", 1, INT32_MAX);
  cells::check_grid_size(width, height);
  TileIds tiles(width * height);
  read_ids(data, holder, tiles);
  if (tiles.found != tiles.room) {
    fail("it has {} tiles, but {} by {} needs {}", tiles.found, width, height, tiles.room);
  }
  const std::uint32_t* id = tiles.ids.get();
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      if (const PlacedTile tile{*id++}; tile.id() != 0) visit({corner.x + x, corner.y + y}, tile);
    }
  }
}

}  // namespace

double declared_tiles(Element layer) {
  const auto area = [](Element sized) {
    return std::abs(number_of(sized, "width") * number_of(sized, "height"));
  };
  double tiles = 0;
  for (const Element chunk : layer.child("data").children("chunk")) tiles += area(chunk);
  if (tiles > 0) return tiles;
  return area(layer.attribute("width").empty() ? layer.root().child("map") : layer);
}

void for_each_tile(Element layer, const std::function<void(Cell, PlacedTile)>& visit) {
  within("layer " + in_quotes(text_of(layer, "name")), [&] {
    const Element map = layer.root().child("map");
    const Element data = layer.child("data");
    if (!map.attribute("infinite").as_bool() && data.child("chunk").empty()) {
      return visit_block(data, data, layer.attribute("width").empty() ? map : layer, {0, 0}, visit);
    }
    constexpr int farthest = 1 << 30;
    for (const Element chunk : data.children("chunk")) {
      const Cell corner{static_cast<int>(whole_of(chunk, "x", -farthest, farthest)),
                        static_cast<int>(whole_of(chunk, "y", -farthest, farthest))};
      within(fmt::format("chunk {},{}", corner.x, corner.y),
             [&] { visit_block(data, chunk, chunk, corner, visit); });
    }
  });
}

}  // namespace beeway::tiled
