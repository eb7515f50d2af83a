// A table of settings, each bound to the field that it sets. The command's flags and help, a project's keys
// and schema, the library's options and the hash for incremental builds all come from its rows.
#pragma once

#include <snugpack/pack.hpp>

#include <deque>
#include <functional>
#include <optional>
#include <string>

namespace snug::tool {

// As they would be typed after a flag. A switch has "true" or "false".
using Values = std::vector<std::string>;

enum class ValueType { kSwitch, kInteger, kNumber, kChoice, kSize, kNumbers, kText, kPath };

struct Setting {
    std::string name; // of the flag and the key
    ValueType type;
    std::string value_name; // in the help, such as "N"
    std::string help;
    // Throws a UsageError with the cause. It gets one value, unless this is a list.
    std::function<void(const Values &)> store;
    // The field as it is now; empty if it is not set.
    std::function<std::string()> print;

    std::string group{};
    std::string default_text{};
    double low = 0, high = 0;
    std::vector<std::string> choices{};
    std::vector<std::string> rivals{};
    std::string condition{};               // a choice that it depends on,
    std::vector<std::string> applies_to{}; // and the values of that for which it means something
    std::string argument{};                // its name in the help, if the command takes it without a flag
    char letter = '\0';                    // of a short flag
    bool is_list = false;                  // its flag may be repeated
    bool has_negation = false;
    bool is_required = false;
    bool changes_output = true;
    bool is_given = false;

    Setting &shown_as(std::string text) { return set(value_name, std::move(text)); }
    Setting &by_default(std::string text) { return set(default_text, std::move(text)); }
    Setting &excludes(std::vector<std::string> names) { return set(rivals, std::move(names)); }
    Setting &only_with(std::string choice, Values values) {
        return set(condition, std::move(choice)).set(applies_to, std::move(values));
    }
    Setting &as_argument(std::string text) { return set(argument, std::move(text)); }
    Setting &in_group(std::string title) { return set(group, std::move(title)); }
    Setting &as_list() { return set(is_list, true); }
    Setting &required() { return set(is_required, true); }
    Setting &keeps_output() { return set(changes_output, false); }

    // With the choices and the default.
    std::string whole_help() const;
    bool is_rival_of(const Setting &other) const;
    // Whether a default of this one yields if a table gives `other` these values.
    bool gives_way_to(const Setting &other, const Values &values) const;

  private:
    template <class T> Setting &set(T &field, T value) {
        field = std::move(value);
        return *this;
    }
};

// How a host writes a setting's name, for messages.
enum class Spelling { kFlag, kKey };

// The fields must outlive it. Each one's value at the time that its row is added is the default.
class SettingTable {
  public:
    // For the rows that follow.
    void start_group(std::string title) { group_ = std::move(title); }

    Setting &add(Setting setting);
    // One that is on by default can be turned off by no-NAME.
    Setting &add_switch(std::string name, bool &field, std::string help);
    // For int32_t, int64_t, uint64_t and double.
    template <class T> Setting &add_number(std::string name, T &field, T low, T high, std::string help);
    Setting &add_size(std::string name, std::optional<Size> &field, std::string help);
    Setting &add_path(std::string name, std::string &field, std::string help);
    // Further values replace those that it has.
    Setting &add_paths(std::string name, Values &field, std::string help);
    // Further values add to those that it has.
    Setting &add_texts(std::string name, Values &field, std::string help);
    // -o, which is required.
    Setting &add_output(std::string &field, std::string value_name, std::string help);

    // `get` gives the place of the present choice among `names`; or, if there is none, a place past them.
    Setting &add_choice(std::string name, Values names, std::function<void(size_t)> set,
                        std::function<size_t()> get, std::string help);
    // `names` are in the order of the enumeration.
    template <class Enum> Setting &add_choice(std::string name, Enum &field, Values names, std::string help) {
        return add_choice(
            std::move(name), std::move(names), [&field](size_t i) { field = Enum(i); },
            [&field] { return size_t(field); }, std::move(help));
    }
    // One of the rows of another table, by its name.
    template <class Row>
    Setting &add_choice(std::string name, const Row *&field, std::span<const Row *const> rows,
                        std::string help) {
        Values names;
        for (const Row *row : rows) names.emplace_back(row->name);
        return add_choice(
            std::move(name), std::move(names), [&field, rows](size_t i) { field = rows[i]; },
            [&field, rows] { return size_t(std::ranges::find(rows, field) - rows.begin()); },
            std::move(help));
    }

    const std::deque<Setting> &rows() const { return rows_; }
    // Also by no-NAME. Null if there is none.
    const Setting *find(std::string_view key) const;
    Setting &at(std::string_view name);
    bool is_given(std::string_view name) const { return find(name)->is_given; }

    // Several values for a setting that is no list are the parts of one, such as a size's sides. Throws a
    // UsageError that names the setting.
    void set(std::string_view key, Values values, Spelling spelling = Spelling::kKey);

    // Of the present values of all that can change an output.
    uint64_t hash() const;

  private:
    std::deque<Setting> rows_;
    std::string group_;
};

// Between zero bytes, which no value holds.
std::string print_list(const Values &values);

} // namespace snug::tool
