#include "app/options.h"

#include "io/text.h"

namespace beeway {

Options::Options(std::initializer_list<std::pair<std::string, std::string>> given) {
  for (const auto& [name, value] : given) add(name, value);
}

void Options::add(std::string_view name, std::string value) {
  given_[std::string{name}].values.push_back(std::move(value));
}

std::span<const std::string> Options::texts(std::string_view name) const {
  const auto found = given_.find(name);
  if (found == given_.end()) return {};
  found->second.read = true;
  return found->second.values;
}

std::optional<std::string> Options::text(std::string_view name) const {
  const auto values = texts(name);
  if (values.empty()) return std::nullopt;
  return values.back();
}

std::optional<double> Options::amount(std::string_view name) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  const double value = number(trim(*given), fmt::format("--{}", name));
  if (value < 0) fail("--{} cannot be negative, found {}", name, value);
  return value;
}

std::optional<std::int64_t> Options::whole(std::string_view name, std::int64_t least,
                                           std::int64_t most) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  const std::int64_t value = whole_number(trim(*given), fmt::format("--{}", name));
  if (value < least || value > most) {
    fail("--{} must be from {} to {}, found {}", name, least, most, value);
  }
  return value;
}

std::optional<std::size_t> Options::choice(std::string_view name,
                                           std::initializer_list<std::string_view> choices) const {
  const auto given = text(name);
  if (!given) return std::nullopt;
  const auto* found = std::find(choices.begin(), choices.end(), lower_case(trim(*given)));
  if (found != choices.end()) return found - choices.begin();
  std::string listed;
  for (const std::string_view one : choices) listed.append(listed.empty() ? "" : ", ").append(one);
  fail("--{} must be one of {}, found {}", name, listed, in_quotes(*given));
}

void Options::refuse_unread(std::string_view what) const {
  for (const auto& [name, given] : given_) {
    if (!given.read) fail("--{} does not apply to {}", name, what);
  }
}

}  // namespace beeway
