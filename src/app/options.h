// The options that every interface offers, by the same names.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace beeway {

/// What an option bears on, which decides the commands that offer it. They combine with `|`.
enum OptionUse : std::uint8_t {
  for_loading = 1,
  for_routes = 2,
  for_reach = 4,
  for_matrices = 8,
  for_sight = 16,
  for_pictures = 32,
  for_converting = 64,
  for_indexing = 128,
  for_searches = for_routes | for_reach | for_matrices,
};

/// One row of the table of options.
struct Option {
  std::string_view name;   ///< Without the dashes.
  std::string_view value;  ///< What it takes, for the help; empty for a flag.
  std::string_view help;
  unsigned use = for_loading;
  bool repeats = false;
};

/// The options that a user gave. Reading one marks it as understood, so that an option that a map
/// has no use for can be refused rather than ignored. Errors name the option.
class Options {
 public:
  Options() = default;
  /// `{{"moves", "4"}, {"directed", ""}}`
  Options(std::initializer_list<std::pair<std::string, std::string>> given);

  /// Adds a value, after any that the option has. A flag's value is empty.
  void add(std::string_view name, std::string value = {});

  /// Whether it was given, without counting it as understood.
  [[nodiscard]] bool peek(std::string_view name) const { return given_.contains(name); }
  [[nodiscard]] bool flag(std::string_view name) const { return !texts(name).empty(); }
  [[nodiscard]] std::span<const std::string> texts(std::string_view name) const;
  [[nodiscard]] std::optional<std::string> text(std::string_view name) const;
  /// A number that is not negative; it may be infinite.
  [[nodiscard]] std::optional<double> amount(std::string_view name) const;
  [[nodiscard]] std::optional<std::int64_t> whole(std::string_view name, std::int64_t least,
                                                  std::int64_t most) const;
  /// Which of `choices` was given, in any letter case.
  [[nodiscard]] std::optional<std::size_t> choice(
      std::string_view name, std::initializer_list<std::string_view> choices) const;

  /// Leaves a remark for the user about work that succeeded.
  void note(std::string remark) const { notes_.push_back(std::move(remark)); }
  [[nodiscard]] const std::vector<std::string>& notes() const { return notes_; }

  /// Calls `use(name, value)` for all that was given, without counting it as understood.
  template <class Use>
  void for_each_value(Use use) const {
    for (const auto& [name, given] : given_) {
      for (const std::string& value : given.values) use(name, value);
    }
  }

  /// Throws Error for the first option that nothing has read: "--radius does not apply to `what`".
  void refuse_unread(std::string_view what) const;

 private:
  struct Given {
    std::vector<std::string> values;
    mutable bool read = false;
  };
  std::map<std::string, Given, std::less<>> given_;
  mutable std::vector<std::string> notes_;
};

}  // namespace beeway
