// A .bwy file as a map of any kind.
#include <fmt/core.h>

#include <algorithm>

#include "app/kinds.h"
#include "io/bwy/stored_map.h"
#include "io/text.h"

namespace beeway {
namespace {

template <class Matches>
const StoredKind* find_stored_kind(Matches matches) {
  for (const Kind& kind : kinds()) {
    const auto found = std::ranges::find_if(kind.stored, matches);
    if (found != kind.stored.end()) return &*found;
  }
  return nullptr;
}

std::string spelled(std::string_view name, std::string_view value) {
  return fmt::format("--{}{}{}", name, value.empty() ? "" : " ", value);
}

// Reading a copy leaves the option unread, to be refused if nothing else has a use for it.
std::vector<std::string> peek_texts(const Options& options, std::string_view name) {
  const Options copy = options;  // NOLINT(performance-unnecessary-copy-initialization)
  const std::span<const std::string> texts = copy.texts(name);
  return {texts.begin(), texts.end()};
}

// These two also describe the files of queries and places.
bool shapes_the_map(const Option& option) {
  return (option.use & for_loading) != 0 && option.name != "encoding" && option.name != "decimal";
}

// The options that the map was read with may be repeated, but it is too late for others.
void check_repeated_options(const std::vector<std::string>& stored, const Options& options) {
  for (const Kind& kind : kinds()) {
    for (const Option& option : kind.options) {
      if (!shapes_the_map(option) || !options.peek(option.name)) continue;
      for (const std::string& value : peek_texts(options, option.name)) {
        const std::string given = spelled(option.name, value);
        if (std::ranges::count(stored, given) > 0) {
          std::ignore = options.texts(option.name);
        } else if (option.use == for_loading) {
          fail(
              "a .bwy file keeps the options that it was made with, and {} is not among them; "
              "index the original map with it",
              printable(given));
        }
      }
    }
  }
}

std::unique_ptr<AnyMap> open_stored(Source& source, const Options& options) {
  bwy::StoredMap stored{bwy::read_sections(source)};
  Archive& data = stored.user_data();
  std::string view = stored.kind();
  if (data.has("view")) data("view", view);
  const StoredKind* kind = find_stored_kind(
      [&](const StoredKind& one) { return one.name == view && one.map == stored.kind(); });
  if (kind == nullptr) fail("its kind of map, {}, needs a newer beeway", in_quotes(view));
  std::vector<std::string> loading_options;
  if (data.has("options")) data("options", loading_options);
  check_repeated_options(loading_options, options);
  std::unique_ptr<AnyMap> map = kind->take(stored);
  map->loading_options = std::move(loading_options);
  return map;
}

bwy::StoredMap store(const AnyMap& map) {
  const StoredKind* kind =
      find_stored_kind([&](const StoredKind& one) { return *one.type == typeid(map); });
  if (kind == nullptr) fail("{} cannot be saved as .bwy", map.description());
  bwy::StoredMap stored{kind->map};
  std::string view{kind->name};
  std::vector<std::string> options = map.loading_options;
  stored.user_data()("view", view);
  stored.user_data()("options", options);
  kind->put(map, stored);
  return stored;
}

}  // namespace

std::vector<std::string> spell_loading_options(const Options& options) {
  std::vector<std::string> all;
  for (const Kind& kind : kinds()) {
    for (const Option& option : kind.options) {
      if (!shapes_the_map(option)) continue;
      for (const std::string& value : peek_texts(options, option.name))
        all.push_back(spelled(option.name, value));
    }
  }
  return all;
}

void AnyMap::save(const std::filesystem::path& file) const { store(*this).write(file); }

void AnyMap::save(const std::function<void(std::string_view)>& sink) const {
  store(*this).write(sink);
}

Kind index_kind() {
  return {.title = "Indexes",
          .formats = {{"beeway", {".bwy"}, open_stored}},
          .options = {
              {"method", "auto|hierarchy|landmarks|none",
               "The kind of index; auto chooses by the map", for_indexing},
              {"memory", "MB", "What the index may take; less makes queries slower", for_indexing},
          }};
}

}  // namespace beeway
