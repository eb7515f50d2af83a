#include "hosts/project/project.h"

#include "support/error.h"
#include "support/nesting.h"
#include "support/text.h"

#include <toml++/toml.h>

#include <algorithm>

namespace snug::tool {
namespace {

constexpr size_t kMaxProjectBytes = size_t{16} << 20;
constexpr size_t kMaxKeys = 256; // in one table
constexpr size_t kMaxTables = 20'000;
constexpr size_t kMaxValues = 1'000'000;

std::string plain_key(std::string_view key) {
    std::string plain = ascii_lower(key);
    std::ranges::replace(plain, '_', '-');
    return plain;
}

std::optional<std::string> as_typed(const toml::node &node) {
    if (const auto *text = node.as_string()) return text->get();
    if (const auto *whole = node.as_integer()) return fmt::format("{}", whole->get());
    if (const auto *real = node.as_floating_point()) return fmt::format("{}", real->get());
    if (const auto *truth = node.as_boolean()) return fmt::format("{}", truth->get());
    return std::nullopt;
}

size_t count_values(const ProjectTable &table) { // NOLINT(misc-no-recursion)
    size_t count = 0;
    for (const ProjectKey &entry : table.keys) count += entry.values.size();
    for (const ProjectTable &rule : table.sprites) count += count_values(rule);
    for (const ProjectTable &animation : table.animations) count += count_values(animation);
    return count;
}

class ProjectReader {
  public:
    explicit ProjectReader(std::string name) : name_(std::move(name)) {}

    Project read(const toml::table &root) {
        for (const auto &[key, node] : in_file_order(root)) {
            if (key == "version")
                refuse_later_version(*node);
            else if (key == "defaults" && node->is_table())
                project_.defaults = read_table(*node->as_table());
            else if (key == "atlas")
                project_.atlases = read_tables(*node, key);
            else if (key == "font")
                project_.fonts = read_tables(*node, key);
            else if (key == "collage")
                project_.collages = read_tables(*node, key);
            else
                add_fault(*node, fmt::format("unknown key \"{}\"; settings go under [defaults], [[atlas]], "
                                             "[[font]] or [[collage]]",
                                             key));
        }
        if (project_.atlases.empty() && project_.fonts.empty() && project_.collages.empty() &&
            project_.faults.empty())
            project_.faults.push_back(
                fmt::format("{}: there is no [[atlas]], [[font]] or [[collage]] table", name_));
        refuse_vast_project();
        return std::move(project_);
    }

  private:
    using Entry = std::pair<std::string, const toml::node *>;

    std::string place_of(const toml::node &node) const {
        return fmt::format("{}:{}", name_, node.source().begin.line);
    }
    void add_fault(const toml::node &node, const std::string &cause) {
        project_.faults.push_back(fmt::format("{}: {}", place_of(node), cause));
    }

    std::vector<Entry> in_file_order(const toml::table &table) {
        if (table.size() > kMaxKeys)
            throw Error("{}: the table's keys are over the limit of {}", place_of(table), kMaxKeys);
        std::vector<Entry> entries;
        for (const auto &[key, node] : table) entries.emplace_back(plain_key(key.str()), &node);
        std::ranges::stable_sort(entries, {}, &Entry::first);
        for (size_t i = 1; i < entries.size(); ++i)
            if (entries[i].first == entries[i - 1].first)
                add_fault(*entries[i].second,
                          fmt::format("\"{}\" is set twice, in two spellings", entries[i].first));
        std::ranges::stable_sort(entries, [](const Entry &a, const Entry &b) {
            return a.second->source().begin < b.second->source().begin;
        });
        return entries;
    }

    void refuse_later_version(const toml::node &node) const {
        if (as_typed(node) != std::to_string(kProjectVersion))
            throw Error("{}: this release reads only version {} of the project file", place_of(node),
                        kProjectVersion);
    }

    // Each atlas gets a copy of [defaults], so a small file could ask for much.
    void refuse_vast_project() const {
        const auto refuse_over = [&](size_t limit, const char *what, size_t (*count)(const ProjectTable &)) {
            size_t total = project_.atlases.size() * count(project_.defaults);
            for (const ProjectTable &atlas : project_.atlases) total += count(atlas);
            for (const ProjectTable &font : project_.fonts) total += count(font);
            for (const ProjectTable &collage : project_.collages) total += count(collage);
            if (total > limit)
                throw Error("{}: the {} are over the limit of {}, with [defaults] counted for each atlas",
                            name_, what, limit);
        };
        refuse_over(kMaxTables, "tables", [](const ProjectTable &table) {
            return 1 + table.sprites.size() + table.animations.size();
        });
        refuse_over(kMaxValues, "values", count_values);
    }

    // NOLINTBEGIN(misc-no-recursion): the parser limits nesting
    // [name] is taken for a lone [[name]].
    std::vector<ProjectTable> read_tables(const toml::node &node, const std::string &key) {
        std::vector<ProjectTable> tables;
        if (node.is_table())
            tables.push_back(read_table(*node.as_table()));
        else if (node.is_array_of_tables())
            for (const toml::node &each : *node.as_array()) tables.push_back(read_table(*each.as_table()));
        else
            add_fault(node, fmt::format("\"{}\" must be a table, in double brackets", key));
        return tables;
    }

    ProjectTable read_table(const toml::table &table) {
        ProjectTable result{place_of(table), {}, {}};
        for (const auto &[key, node] : in_file_order(table)) {
            if (key == "sprites")
                result.sprites = read_tables(*node, key);
            else if (key == "animation")
                result.animations = read_tables(*node, key);
            else
                add_key(key, *node, result.keys);
        }
        return result;
    }
    // NOLINTEND(misc-no-recursion)

    void add_key(const std::string &key, const toml::node &node, std::vector<ProjectKey> &keys) {
        if (node.is_table() || node.is_array_of_tables())
            return add_fault(node, fmt::format("unknown table \"{}\"", key));
        std::vector<const toml::node *> items;
        if (const toml::array *array = node.as_array())
            for (const toml::node &item : *array) items.push_back(&item);
        else
            items.push_back(&node);
        ProjectKey entry{key, {}, place_of(node)};
        for (const toml::node *item : items) {
            const std::optional<std::string> value = as_typed(*item);
            if (!value)
                return add_fault(
                    node,
                    fmt::format("\"{}\" must be text, a number, true or false, or a list of them", key));
            // "art\new" holds a line break.
            if (printable(*value) != *value)
                return add_fault(node,
                                 fmt::format("\"{}\" holds a control character; write paths with /", key));
            entry.values.push_back(*value);
        }
        keys.push_back(std::move(entry));
    }

    std::string name_;
    Project project_;
};

} // namespace

Project read_project(Stream &source) {
    const std::string &name = source.name();
    const std::string text = decode_text(source.read_all(kMaxProjectBytes), name);
    const TomlKeys keys = measure_toml_keys(text);
    if (keys.too_deep_line != 0)
        throw Error("{}:{}: the key's parts are over the limit of {}", name, keys.too_deep_line,
                    kMaxTomlKeyParts);
    // The measure is rough, so it leaves room; the exact count follows the parsing.
    if (keys.named_tables > 8 * kMaxTables)
        throw Error("{}: the tables are over the limit of {}", name, kMaxTables);
    try {
        return ProjectReader(name).read(toml::parse(text));
    } catch (const toml::parse_error &error) {
        throw Error("{}:{}: not valid TOML: {}", name, error.source().begin.line, error.description());
    }
}

} // namespace snug::tool
