#include "hosts/project/jobs.h"

#include "builder/jobs/font_job.h"
#include "builder/jobs/project_collage.h"
#include "builder/jobs/sheet_job.h"
#include "hosts/project/project.h"
#include "pipelines/settings/values.h"
#include "support/error.h"
#include "support/windows_names.h"

#include <fmt/ranges.h>

namespace snug::tool {
namespace {

class JobMaker {
  public:
    JobMaker(const std::string &project_file, Project &project) : file_(project_file), project_(project) {}

    Jobs make_all() {
        for (const ProjectTable &atlas : project_.atlases) add_atlas(atlas);
        for (const ProjectTable &font : project_.fonts) add_font(font);
        for (const ProjectTable &collage : project_.collages) add_collage(collage);
        throw_if_any(project_.faults);
        return std::move(jobs_);
    }

  private:
    void add_atlas(const ProjectTable &atlas) {
        const auto job = std::make_shared<SheetJob>();
        SettingTable table = job->settings();
        for (const ProjectKey &key : project_.defaults.keys) {
            const Setting *setting = table.find(key.name);
            const auto replaces_it = [&](const ProjectKey &own) {
                const Setting *other = table.find(own.name);
                return setting && other && setting->gives_way_to(*other, own.values);
            };
            if (std::ranges::none_of(atlas.keys, replaces_it)) set(key, "in [defaults]", table);
        }
        for (const ProjectKey &key : atlas.keys) set(key, "in [[atlas]]", table);
        for (const ProjectTable *from : {&std::as_const(project_.defaults), &atlas}) {
            for (const ProjectTable &rule : from->sprites) job->sheet.rules.push_back(make_rule(rule));
            for (const ProjectTable &animation : from->animations)
                job->sheet.animations.push_back(make_animation(animation));
        }
        add_job(job, table, atlas.place, "an atlas");
    }

    void add_font(const ProjectTable &font) {
        const auto job = std::make_shared<FontJob>();
        SettingTable table = job->settings();
        set_flat_table(font, "font", table);
        add_job(job, table, font.place, "a font");
    }

    void add_collage(const ProjectTable &collage) {
        const auto job = std::make_shared<ProjectCollage>();
        SettingTable table = job->settings();
        set_flat_table(collage, "collage", table);
        try {
            job->finish_settings(table);
        } catch (const UsageError &error) {
            add_fault(fmt::format("{}: {}", collage.place, error.what()));
        }
        add_job(job, table, collage.place, "a collage");
    }

    // Most defaults would mean something else outside a sheet, so it takes only those that say how to build.
    void set_flat_table(const ProjectTable &from, const char *kind, SettingTable &table) {
        for (const ProjectKey &key : project_.defaults.keys)
            if (const Setting *setting = table.find(key.name); setting && !setting->changes_output)
                set(key, "in [defaults]", table);
        for (const ProjectKey &key : from.keys) set(key, fmt::format("in [[{}]]", kind), table);
        if (!from.sprites.empty() || !from.animations.empty())
            add_fault(fmt::format("{}: a {} holds no tables", from.place, kind));
    }

    void add_job(const std::shared_ptr<Job> &job, const SettingTable &table, const std::string &place,
                 const char *kind) {
        Values required;
        bool lacks_any = false;
        for (const Setting &setting : table.rows()) {
            if (!setting.is_required) continue;
            required.push_back('"' + setting.name + '"');
            lacks_any |= !setting.is_given || setting.print().empty();
        }
        if (lacks_any)
            return add_fault(fmt::format("{}: {} needs {} and {}", place, kind,
                                         fmt::join(required.begin(), required.end() - 1, ", "),
                                         required.back()));
        job->project_file = file_;
        jobs_.push_back(job);
        try {
            for (const std::string &path : {job->atlas().path(), job->report(), job->depfile}) {
                if (path.empty()) continue;
                const std::string whole = resolved_path(path).string();
                const auto [other, is_new] =
                    writers_.emplace(has_windows_paths() ? case_folded(whole) : whole, place);
                if (!is_new)
                    add_fault(fmt::format("{}: the atlas at {} also writes {}", place, other->second, path));
            }
        } catch (const UsageError &error) {
            add_fault(fmt::format("{}: {}", place, error.what()));
        }
    }

    // `where` follows "unknown key".
    void set(const ProjectKey &key, std::string_view where, SettingTable &table) {
        const Setting *setting = table.find(key.name);
        if (!setting) return add_fault(fmt::format("{}: unknown key \"{}\" {}", key.place, key.name, where));
        try {
            table.set(key.name, setting->type == ValueType::kPath ? paths_in(key, *setting) : key.values);
        } catch (const UsageError &error) {
            add_fault(fmt::format("{}: {}", key.place, error.what()));
        }
    }

    Values paths_in(const ProjectKey &key, const Setting &setting) const {
        // Its wildcards stay, so that a project means the same on every system.
        Values paths = typed_paths(key.values, Wildcards::kKeep);
        if (!setting.is_list && paths.size() != 1) throw UsageError("\"{}\" must be one path", key.name);
        if (!setting.is_required && (paths == Values{"true"} || paths == Values{"false"}))
            throw UsageError("{}: it must be a file's name", key.name);
        for (std::string &path : paths)
            if (!path.empty()) path = (Path(file_).parent_path() / path).tidy().string();
        return paths;
    }

    // What [defaults] holds is met once for each atlas.
    void add_fault(const std::string &fault) {
        constexpr size_t kMaxFaults = 100;
        std::vector<std::string> &faults = project_.faults;
        if (std::ranges::count(faults, fault) > 0) return;
        faults.push_back(fault);
        if (faults.size() < kMaxFaults) return;
        faults.resize(kMaxFaults);
        faults.push_back(fmt::format("{}: stopped at the limit of {} faults", file_, kMaxFaults));
        throw_if_any(faults);
    }

    SpriteRule make_rule(const ProjectTable &from) {
        SpriteSettings tried;
        SettingTable table = sprite_settings(tried);
        SpriteRule rule;
        for (const ProjectKey &key : from.keys) {
            if (key.name == "match") {
                rule.patterns = key.values;
            } else {
                set(key, "in a table of sprites", table);
                rule.settings.emplace_back(key.name, key.values);
            }
        }
        if (rule.patterns.empty()) add_fault(from.place + ": a table of sprites needs \"match\"");
        if (!from.sprites.empty()) add_fault(from.sprites[0].place + ": tables of sprites do not nest");
        if (!from.animations.empty())
            add_fault(from.animations[0].place + ": an animation goes under [[atlas]]");
        return rule;
    }

    ListedAnimation make_animation(const ProjectTable &from) {
        ListedAnimation animation{from.place, {}, {}, {}};
        SettingTable table = animation_settings(animation);
        for (const ProjectKey &key : from.keys) set(key, "in an animation", table);
        if (animation.name.empty() || animation.frames.empty())
            add_fault(from.place + R"(: an animation needs a "name" and "frames")");
        else if (const std::string fault = spread_durations(animation); !fault.empty())
            add_fault(fault);
        if (!from.sprites.empty() || !from.animations.empty())
            add_fault(from.place + ": an animation holds no tables");
        return animation;
    }

    const std::string &file_;
    Project &project_;
    Jobs jobs_;
    std::map<std::string, std::string> writers_; // the place of each
};

} // namespace

Jobs list_project_jobs(Stream &project_file) {
    Project project = read_project(project_file);
    return JobMaker(project_file.name(), project).make_all();
}

} // namespace snug::tool
