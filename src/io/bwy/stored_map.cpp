#include "io/bwy/stored_map.h"

#include "base/fail.h"
#include "io/files.h"

namespace beeway::bwy {

StoredMap::StoredMap(std::string_view kind) : kind_{kind} {
  sections_["map"].version = map_version;
  user_data()("kind", kind_);
}

StoredMap::StoredMap(Sections sections) : sections_{std::move(sections)} {
  const auto map = sections_.find("map");
  if (map == sections_.end()) fail("the file is damaged: it holds no map");
  if (map->second.version > map_version) {
    fail("the map is stored in version {}, which needs a newer beeway; this one reads version {}",
         map->second.version, map_version);
  }
  user_data()("kind", kind_);
}

void StoredMap::write(const std::filesystem::path& file) const {
  OutputFile output{file};
  write([&](std::string_view bytes) { output.write(bytes); });
  output.commit();
}

Archive& StoredMap::add_derived(const std::string& name) {
  return (sections_[name] = {.version = derived_version}).fields;
}

// An index numbers its nodes as the prepared map does, so it is of no use without it.
bool StoredMap::open_derived(std::string_view name, const std::function<void(Archive&)>& open) {
  const auto section = sections_.find(name);
  was_rebuilt_ |= section == sections_.end() || section->second.version != derived_version;
  try {
    if (!was_rebuilt_) open(section->second.fields);
  } catch (const MissingField&) {
    was_rebuilt_ = true;
  }
  return !was_rebuilt_;
}

void StoredMap::require_current(bool is_current) {
  if (!is_current) fail("the map has been edited since its index was built; build it again");
}

}  // namespace beeway::bwy
