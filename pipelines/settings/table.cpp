#include "pipelines/settings/table.h"

#include "pipelines/settings/values.h"
#include "support/error.h"
#include "support/hash.h"

#include <fmt/ranges.h>

namespace snug::tool {
namespace {

std::string one_value(const Setting &setting, const Values &parts, bool is_negated) {
    std::string value = fmt::format("{}", fmt::join(parts, setting.type == ValueType::kSize ? "x" : ","));
    if (setting.type != ValueType::kSwitch) return value;
    if (value != "true" && value != "false") throw UsageError("it must be true or false");
    return (value == "true") != is_negated ? "true" : "false";
}

} // namespace

std::string Setting::whole_help() const {
    std::string text = choices.empty() ? help : fmt::format("{}: {}", help, fmt::join(choices, ", "));
    return default_text.empty() ? text : fmt::format("{} (default: {})", text, default_text);
}

bool Setting::is_rival_of(const Setting &other) const {
    return std::ranges::count(rivals, other.name) + std::ranges::count(other.rivals, name) > 0;
}

bool Setting::gives_way_to(const Setting &other, const Values &values) const {
    return is_rival_of(other) || (other.name == condition && values.size() == 1 &&
                                  std::ranges::count(applies_to, ascii_lower(values[0])) == 0);
}

Setting &SettingTable::add(Setting setting) {
    setting.group = group_;
    return rows_.emplace_back(std::move(setting));
}

Setting &SettingTable::add_switch(std::string name, bool &field, std::string help) {
    Setting &row = add({std::move(name), ValueType::kSwitch, "", std::move(help),
                        [&field](const Values &values) { field = values[0] == "true"; },
                        [&field] { return field ? "true" : "false"; }});
    row.has_negation = field;
    return row.by_default(field ? "yes" : "");
}

template <class T>
Setting &SettingTable::add_number(std::string name, T &field, T low, T high, std::string help) {
    const auto store = [&field, low, high](const Values &values) {
        const std::optional<T> value = parse_number(values[0], low, high);
        if (!value)
            throw UsageError("\"{}\" is not a {}number from {} to {}", values[0],
                             std::is_integral_v<T> ? "whole " : "", low, high);
        field = *value;
    };
    Setting &row = add({std::move(name), std::is_integral_v<T> ? ValueType::kInteger : ValueType::kNumber,
                        "N", std::move(help), store, [&field] { return fmt::to_string(field); }});
    row.low = double(low);
    row.high = double(high);
    return row.by_default(field != 0 && field >= low ? row.print() : "");
}

template Setting &SettingTable::add_number(std::string, int32_t &, int32_t, int32_t, std::string);
template Setting &SettingTable::add_number(std::string, int64_t &, int64_t, int64_t, std::string);
template Setting &SettingTable::add_number(std::string, uint64_t &, uint64_t, uint64_t, std::string);
template Setting &SettingTable::add_number(std::string, double &, double, double, std::string);

Setting &SettingTable::add_size(std::string name, std::optional<Size> &field, std::string help) {
    return add({std::move(name), ValueType::kSize, "WxH|N", std::move(help),
                [&field](const Values &values) { field = parse_size(values[0]); },
                [&field] { return print_size(field); }})
        .by_default(print_size(field));
}

Setting &SettingTable::add_path(std::string name, std::string &field, std::string help) {
    return add({std::move(name), ValueType::kPath, "FILE", std::move(help),
                [&field](const Values &values) { field = values[0]; }, [&field] { return field; }})
        .by_default(field);
}

Setting &SettingTable::add_paths(std::string name, Values &field, std::string help) {
    return add({std::move(name), ValueType::kPath, "FILE", std::move(help),
                [&field](const Values &values) { field = values; }, [&field] { return print_list(field); }})
        .as_list();
}

Setting &SettingTable::add_texts(std::string name, Values &field, std::string help) {
    return add({std::move(name), ValueType::kText, "TEXT", std::move(help),
                [&field](const Values &values) { field.insert(field.end(), values.begin(), values.end()); },
                [&field] { return print_list(field); }})
        .as_list();
}

Setting &SettingTable::add_output(std::string &field, std::string value_name, std::string help) {
    Setting &row = add_path("output", field, std::move(help));
    row.letter = 'o';
    return row.shown_as(std::move(value_name)).required();
}

Setting &SettingTable::add_choice(std::string name, Values names, std::function<void(size_t)> set,
                                  std::function<size_t()> get, std::string help) {
    const auto store = [names, set = std::move(set)](const Values &values) {
        const auto found = std::ranges::find(names, ascii_lower(values[0]));
        if (found == names.end())
            throw UsageError("\"{}\" is not one of {}", values[0], fmt::join(names, ", "));
        set(size_t(found - names.begin()));
    };
    const auto print = [names, get = std::move(get)] { return get() < names.size() ? names[get()] : ""; };
    Setting &row = add({std::move(name), ValueType::kChoice, "NAME", std::move(help), store, print});
    row.choices = std::move(names);
    return row.by_default(print());
}

const Setting *SettingTable::find(std::string_view key) const {
    const auto found = std::ranges::find_if(rows_, [&](const Setting &row) {
        return row.name == key || (row.has_negation && key.starts_with("no-") && row.name == key.substr(3));
    });
    return found == rows_.end() ? nullptr : &*found;
}

Setting &SettingTable::at(std::string_view name) {
    const Setting *row = find(name);
    if (!row) throw UsageError("there is no setting \"{}\"", name);
    return const_cast<Setting &>(*row);
}

void SettingTable::set(std::string_view key, Values values, Spelling spelling) {
    Setting &row = at(key);
    const bool is_flag = spelling == Spelling::kFlag;
    const bool turns_off = row.type == ValueType::kSwitch && values == Values{"false"};
    for (const Setting &other : rows_) {
        if (turns_off || !other.is_given || !row.is_rival_of(other) || other.print() == "false") continue;
        throw is_flag ? UsageError("--{} excludes --{}", other.name, key)
                      : UsageError(R"("{}" excludes "{}")", key, other.name);
    }
    try {
        if (!row.is_list) values = {one_value(row, values, key != row.name)};
        row.store(values);
    } catch (const UsageError &error) {
        throw UsageError("{}{}: {}", is_flag && row.argument.empty() ? "--" : "", key, error.what());
    }
    row.is_given = true;
}

uint64_t SettingTable::hash() const {
    Hash hash;
    for (const Setting &row : rows_)
        if (row.changes_output) hash.add(row.name).add(row.print());
    return hash.value();
}

std::string print_list(const Values &values) {
    std::string text;
    for (const std::string &value : values) text.append(value) += '\0';
    return text;
}

} // namespace snug::tool
