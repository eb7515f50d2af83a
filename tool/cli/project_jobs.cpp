#include "cli/project_jobs.h"

#include "cli/flags.h"
#include "cli/sheet_flags.h"
#include "project/project.h"
#include "sheet/sheet.h"
#include "support/error.h"

#include <CLI/CLI.hpp>
#include <fmt/ranges.h>

#include <map>

namespace snug::tool {
namespace {

// Flags that are set by name, one at a time, so that each fault has its line.
class KeyedFlags {
  public:
    KeyedFlags() {
        app_.set_help_flag();
        app_.option_defaults()->multi_option_policy(CLI::MultiOptionPolicy::TakeLast);
    }
    CLI::App &app() { return app_; }

    // Returns a fault, or nothing. `where` follows "unknown key".
    std::string set(const Setting &setting, std::string_view where) {
        CLI::Option *option = app_.get_option_no_throw("--" + setting.key);
        if (!option) return fmt::format("{}: unknown key \"{}\" {}", setting.place, setting.key, where);
        for (const CLI::Option *rival : option->get_excludes())
            if (is_set(*rival) && setting.values != std::vector<std::string>{"false"})
                return fmt::format(R"({}: "{}" excludes "{}")", setting.place, setting.key,
                                   rival->get_single_name());
        try {
            store(*option, setting);
        } catch (const CLI::ValidationError &error) {
            option->clear();
            return fmt::format("{}: {}", setting.place,
                               std::string_view(error.what()).substr(2)); // less the dashes
        }
        return {};
    }

    bool are_rivals(const Setting &a, const Setting &b) {
        const CLI::Option *option = app_.get_option_no_throw("--" + a.key);
        return option && option->get_excludes().contains(app_.get_option_no_throw("--" + b.key));
    }

    // Stores the values again, in whatever the flags are bound to.
    void apply() {
        for (CLI::Option *option : app_.get_options())
            if (option->count() > 0) option->run_callback();
    }

  private:
    static bool is_switch(const CLI::Option &option) { return option.get_expected_max() == 0; }
    static bool is_set(const CLI::Option &option) {
        return option.count() > 0 && (!is_switch(option) || option.as<bool>());
    }

    static void store(CLI::Option &option, const Setting &setting) {
        const bool is_size = option.get_type_name().starts_with("WxH");
        const std::string joined = fmt::format("{}", fmt::join(setting.values, is_size ? "x" : ","));
        const bool is_truth = joined == "true" || joined == "false";
        if (is_truth && option.get_type_name() == "FILE")
            throw CLI::ValidationError("--" + setting.key, "it must be a file's name");
        // An atlas's own scales replace the default ones; only patterns add up.
        if (setting.key == "scale") option.clear();
        if (option.get_multi_option_policy() == CLI::MultiOptionPolicy::TakeAll)
            option.add_result(setting.values);
        else if (!is_switch(option))
            option.add_result(joined);
        else if (is_truth)
            option.add_result(option.get_flag_value(setting.key, joined));
        else
            throw CLI::ValidationError("--" + setting.key, "it must be true or false");
        if (option.count() > 0) option.run_callback();
    }

    CLI::App app_;
};

class JobMaker {
  public:
    JobMaker(const fs::path &project_file, std::vector<std::string> &faults)
        : file_(project_file), faults_(faults) {}

    SheetJob make(const SettingTable &defaults, const SettingTable &atlas) {
        SheetFlags flags;
        KeyedFlags keyed;
        flags.add_to(keyed.app());
        Places places;
        for (const Setting &setting : defaults.settings) {
            const auto is_rival = [&](const Setting &own) { return keyed.are_rivals(setting, own); };
            if (std::ranges::none_of(atlas.settings, is_rival)) take(setting, "in [defaults]", keyed, places);
        }
        for (const Setting &setting : atlas.settings) take(setting, "in [[atlas]]", keyed, places);
        if (places.inputs.empty() || places.output.empty())
            add_fault(atlas.place + R"(: an atlas needs "inputs" and "output")");

        SheetJob job;
        try {
            job = flags.job();
            job.inputs = places.inputs;
            job.output = places.output;
            if (!job.output.empty()) refuse_contradictions(job);
        } catch (const UsageError &error) {
            add_fault(fmt::format("{}: {}", atlas.place, error.what()));
        }
        for (const SettingTable *table : {&defaults, &atlas})
            for (const SettingTable &rule : table->sprites) add_rule(rule, job);
        for (const SettingTable *table : {&defaults, &atlas})
            for (const SettingTable &animation : table->animations) add_animation(animation, job);
        resolve_paths(job);
        return job;
    }

  private:
    // The two keys that are no flags.
    struct Places {
        std::vector<fs::path> inputs;
        fs::path output;
    };

    void take(const Setting &setting, std::string_view where, KeyedFlags &keyed, Places &places) {
        if (setting.key == "inputs")
            places.inputs = {setting.values.begin(), setting.values.end()};
        else if (setting.key != "output")
            add_fault(keyed.set(setting, where));
        else if (setting.values.size() == 1)
            places.output = setting.values[0];
        else
            add_fault(setting.place + R"(: "output" must be one path)");
    }

    // What [defaults] holds is met once for each atlas.
    void add_fault(const std::string &fault) {
        constexpr size_t kMaxFaults = 100;
        if (fault.empty() || std::ranges::count(faults_, fault) > 0) return;
        faults_.push_back(fault);
        if (faults_.size() < kMaxFaults) return;
        faults_.resize(kMaxFaults);
        faults_.push_back(fmt::format("{}: stopped at the limit of {} faults", file_.string(), kMaxFaults));
        throw_if_any(faults_);
    }

    void add_rule(const SettingTable &table, SheetJob &job) {
        struct BoundFlags {
            KeyedFlags keyed;
            SpriteSettings settings;
        };
        const auto bound = std::make_shared<BoundFlags>();
        add_sprite_flags(bound->keyed.app(), bound->settings);
        bound->keyed.app().add_flag("--rotate", bound->settings.rotate);
        SpriteRule rule{{}, [bound](SpriteSettings &settings) {
                            bound->settings = settings;
                            bound->keyed.apply();
                            settings = bound->settings;
                        }};
        job.settings_text += '\n';
        for (const Setting &setting : table.settings) {
            job.settings_text += fmt::format("{}={}\t", setting.key, fmt::join(setting.values, "\r"));
            if (setting.key == "match")
                rule.patterns = setting.values;
            else
                add_fault(bound->keyed.set(setting, "in a table of sprites"));
        }
        if (rule.patterns.empty()) add_fault(table.place + ": a table of sprites needs \"match\"");
        if (!table.sprites.empty()) add_fault(table.sprites[0].place + ": tables of sprites do not nest");
        if (!table.animations.empty())
            add_fault(table.animations[0].place + ": an animation goes under [[atlas]]");
        job.rules.push_back(std::move(rule));
    }

    std::vector<int32_t> whole_numbers(const Setting &setting, int32_t low) {
        constexpr int32_t kHighest = 1'000'000'000;
        const std::string joined = fmt::format("{}", fmt::join(setting.values, ","));
        const std::optional<std::vector<int32_t>> numbers = parse_numbers(joined, low, kHighest);
        if (!numbers)
            add_fault(fmt::format(R"({}: "{}" takes whole numbers from {} to {})", setting.place, setting.key,
                                  low, kHighest));
        return numbers.value_or(std::vector{low});
    }

    void add_animation(const SettingTable &table, SheetJob &job) {
        ListedAnimation animation{table.place, {}, {}, {}};
        job.settings_text += "\nanimation";
        for (const Setting &setting : table.settings) {
            job.settings_text += fmt::format("{}={}\t", setting.key, fmt::join(setting.values, "\r"));
            if (setting.key == "name")
                animation.name = setting.values.size() == 1 ? setting.values[0] : "";
            else if (setting.key == "frames")
                animation.frames = setting.values;
            else if (setting.key == "durations")
                animation.timing.durations = whole_numbers(setting, 1);
            else if (setting.key == "plays")
                animation.timing.plays = whole_numbers(setting, 0).back();
            else
                add_fault(fmt::format(R"({}: unknown key "{}" in an animation)", setting.place, setting.key));
        }
        std::vector<int32_t> &durations = animation.timing.durations;
        if (durations.size() == 1) durations.resize(animation.frames.size(), int32_t{durations[0]});
        if (animation.name.empty() || animation.frames.empty())
            add_fault(table.place + R"(: an animation needs a "name" and "frames")");
        else if (!durations.empty() && durations.size() != animation.frames.size())
            add_fault(table.place + R"(: "durations" must be one number, or one for each frame)");
        if (!table.sprites.empty() || !table.animations.empty())
            add_fault(table.place + ": an animation holds no tables");
        job.animations.push_back(std::move(animation));
    }

    void resolve_paths(SheetJob &job) const {
        const auto resolve = [&](fs::path &path) {
            if (!path.empty()) path = file_.parent_path() / path;
        };
        std::ranges::for_each(job.inputs, resolve);
        for (fs::path *path : {&job.output, &job.report, &job.depfile, &job.depfile_target}) resolve(*path);
        job.project_file = file_;
    }

    const fs::path &file_;
    std::vector<std::string> &faults_;
};

} // namespace

std::vector<SheetJob> list_project_jobs(const fs::path &project_file) {
    Project project = read_project(project_file);
    JobMaker maker(project_file, project.faults);
    std::vector<SheetJob> jobs;
    std::map<fs::path, std::string> writers;
    for (const SettingTable &atlas : project.atlases) {
        const SheetJob &job = jobs.emplace_back(maker.make(project.defaults, atlas));
        if (!project.faults.empty()) continue;
        for (const fs::path &path : {names_for(job).atlas().path(), job.report, job.depfile}) {
            if (path.empty()) continue;
            if (const auto [other, is_new] =
                    writers.emplace(fs::weakly_canonical(fs::absolute(path)), atlas.place);
                !is_new)
                project.faults.push_back(fmt::format("{}: the atlas at {} also writes {}", atlas.place,
                                                     other->second, path.string()));
        }
    }
    throw_if_any(project.faults);
    return jobs;
}

} // namespace snug::tool
