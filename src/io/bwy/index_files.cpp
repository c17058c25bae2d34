#include "beeway/index_files.h"

#include "base/fail.h"
#include "io/bwy/stored_map.h"
#include "io/text.h"
#include "maps/cells/cell_store.h"
#include "maps/graph/graph_impl.h"
#include "maps/mesh/polygons/polygon_map_impl.h"

namespace beeway {

template <class Map>
void save_index(const Index<Map>& index, const std::filesystem::path& file) {
  bwy::StoredMap stored{bwy::kind_name<Map>};
  stored.put_index(index);
  stored.put_map(index.map());
  stored.write(file);
}

template <class Map>
Index<Map> open_index(const std::filesystem::path& file) {
  return within(printable(file.string()), [&] {
    bwy::StoredMap stored{bwy::read_sections(Source{file})};
    if (stored.kind() != bwy::kind_name<Map>) {
      fail("its kind of map is {}, not {}", in_quotes(stored.kind()),
           in_quotes(bwy::kind_name<Map>));
    }
    const auto map = std::make_shared<Map>(stored.take_map<Map>());
    const std::optional<Index<Map>> index = stored.take_index<Map>(map);
    return index ? *index : Index<Map>{std::move(*map), {.method = IndexMethod::none}};
  });
}

template void save_index(const Index<Graph>&, const std::filesystem::path&);
template void save_index(const Index<Grid>&, const std::filesystem::path&);
template void save_index(const Index<PolygonMap>&, const std::filesystem::path&);
template Index<Graph> open_index(const std::filesystem::path&);
template Index<Grid> open_index(const std::filesystem::path&);
template Index<PolygonMap> open_index(const std::filesystem::path&);

}  // namespace beeway
