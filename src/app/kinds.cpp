#include "app/kinds.h"

#include "io/text.h"

namespace beeway {
namespace {

Kind shared_options() {
  return {
      .title = "Any map",
      .options = {
          {"as", "maze|costs|graph|polygons", "How to read a file that could be several things"},
          {"encoding", "NAME",
           "The encoding of text files if it is not UTF-8, or FILE=NAME for one"},
          {"decimal", "point|comma", "The decimal mark in tables, where it is in doubt"},
          {"planar", "", "Coordinates are plain x and y, not longitude and latitude"},
          {"cost-property", "NAME", "The property that holds a tile's or a region's cost"},
          {"radius", "R", "The traveller's radius, in the map's units"},
          {"algorithm", "auto|bfs|dijkstra|astar",
           "The search; auto is the fastest exact one for the map", for_searches},
          {"budget", "COST", "Leave out routes that cost more", for_searches},
          {"snap", "MAX", "How far a blocked end may be moved, in the map's units", for_searches},
          {"blocked", "PLACE", "A cell or a node to avoid", for_searches | for_sight, true},
      }};
}

[[noreturn]] void fail_unknown_extension(std::string_view extension) {
  const std::set<std::string_view> known = map_extensions();
  if (known.contains(extension)) fail("its content is no kind of map that beeway reads");
  std::string listed;
  for (const std::string_view one : known) listed.append(" ").append(one);
  fail("{} is not the extension of a map; these are:{}", in_quotes(extension), listed);
}

const Format& format_of(Source& source, const Options& options) {
  const std::string extension = source.extension();
  const Format* otherwise = nullptr;
  for (const Kind& kind : kinds()) {
    for (const Format& format : kind.formats) {
      if (std::count(format.extensions.begin(), format.extensions.end(), extension) == 0) continue;
      if (format.claims == nullptr) {
        otherwise = &format;
      } else if (format.claims(source, options)) {
        return format;
      }
    }
  }
  if (otherwise != nullptr) return *otherwise;
  if (!std::filesystem::is_regular_file(source.file())) std::ignore = source.text();
  fail_unknown_extension(extension);
}

}  // namespace

const std::vector<Kind>& kinds() {
  static const std::vector<Kind> table{shared_options(), graph_kind(),   grid_kind(),
                                       polygon_kind(),   surface_kind(), region_kind(),
                                       robot_kind(),     index_kind()};
  return table;
}

std::set<std::string_view> map_extensions() {
  std::set<std::string_view> known;
  for (const Kind& kind : kinds()) {
    for (const Format& format : kind.formats) {
      known.insert(format.extensions.begin(), format.extensions.end());
    }
  }
  return known;
}

std::optional<ReadAs> read_as(const Options& options) {
  const auto choice = options.choice("as", {"maze", "costs", "graph", "polygons"});
  return choice ? std::optional{static_cast<ReadAs>(*choice)} : std::nullopt;
}

Source open_source(const std::filesystem::path& file, const Options& options,
                   const Storage& storage) {
  const auto mark = options.choice("decimal", {"point", "comma"});
  return Source{file, options.text("encoding").value_or("UTF-8"),
                mark ? static_cast<Decimal>(*mark + 1) : Decimal::detect, storage};
}

std::unique_ptr<AnyMap> load_map(const std::filesystem::path& file, const Options& options,
                                 const Storage& storage) {
  Source source = open_source(file, options, storage);
  std::unique_ptr<AnyMap> map = within(printable(file.string()), [&] {
    try {
      return format_of(source, options).load(source, options);
    } catch (const std::bad_alloc&) {
      fail("reading it needs more than the limit of memory that this program has");
    }
  });
  for (const std::string& note : source.notes()) options.note(file.string() + ": " + note);
  if (map->loading_options.empty()) map->loading_options = spell_loading_options(options);
  return map;
}

}  // namespace beeway
