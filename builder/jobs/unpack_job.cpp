#include "builder/jobs/unpack_job.h"

#include "builder/output/output_set.h"
#include "imaging/png_write.h"
#include "imaging/read.h"
#include "pipelines/pages/seal.h"
#include "support/error.h"
#include "support/hash.h"
#include "support/names.h"
#include "support/text.h"

#include <unordered_set>

namespace snug::tool {
namespace {

// What stands in the way at `path`, where a file or a folder of this type is wanted. Empty if nothing does.
// Other outputs are written through links, but those have names that the user chose.
std::string obstacle_at(const std::string &path, FileType wanted) {
    if (read_link(path))
        return fmt::format("{}: this is a link, which could lead out of the output folder", path);
    if (const FileType type = look_at(path).type; type == FileType::kMissing || type == wanted) return {};
    return fmt::format("{}: this is in the way of a {}", path,
                       wanted == FileType::kFolder ? "folder" : "sprite's file");
}

void refuse_obstacles(const std::string &folder, std::span<const unpack::Sprite> sprites) {
    std::vector<std::string> faults;
    std::unordered_set<std::string> seen_folders;
    for (const unpack::Sprite &sprite : sprites) {
        for (size_t end = sprite.file.find('/'); end != std::string::npos;
             end = sprite.file.find('/', end + 1))
            if (const std::string inner = sprite.file.substr(0, end); seen_folders.insert(inner).second)
                faults.push_back(obstacle_at(in_folder(folder, inner), FileType::kFolder));
        faults.push_back(obstacle_at(in_folder(folder, sprite.file), FileType::kFile));
    }
    throw_if_any(faults);
}

// Whether there is a project file is known only at the end.
class UnpackedFiles final : public OutputSet {
  public:
    using OutputSet::OutputSet;

    void add(const NamedBuffer &file) override {
        if (!file.pixel_hash) throw_if_any({obstacle_at(file.name, FileType::kFile)});
        OutputSet::add(file);
    }
};

std::string text_in(const Path &path) { return with_unix_line_ends(read_if_present(path).value_or("")); }

unpack::Destination destination_for(const UnpackJob &job, const std::string &stem) {
    // The way between the two folders outlives a clone.
    const Path from = resolved_path(job.settings.data_files.front()).parent_path();
    const Path way = (from / stem).relative_to(resolved_path(job.folder));
    unpack::Destination to{job.folder, Hash().add(way.string()).value()};
    // Another atlas was unpacked here first.
    if (const std::string text = text_in(in_folder(to.folder, to.project_name));
        has_any_seal(text) && !read_seal(text, to.owner))
        to.project_name = stem + "." + to.project_name;
    return to;
}

// Once unpacked, these are the user's sources, so one that was edited is no longer ours.
EarlierRun find_earlier_sprites(const unpack::Destination &to) {
    const Path project = in_folder(to.folder, to.project_name);
    const auto is_untouched = [to, project](const Path &path) {
        if (path == project) return read_seal(text_in(path), to.owner).value_or(Seal{}).is_intact;
        using namespace std::string_view_literals;
        constexpr std::string_view kMarkOfRelease01 = "Software\0snugpack"sv;
        const std::string comment = read_tags(disk(), path.string()).comment;
        return is_sealed_picture(disk(), path.string(), to.sprite_mark(), comment) ||
               text_of_untouched_png(read_if_present(path).value_or("")) == kMarkOfRelease01;
    };
    const bool has_project = read_seal(text_in(project), to.owner).has_value();
    return {is_untouched, has_project ? std::vector{project} : std::vector<Path>(), is_untouched};
}

} // namespace

unpack::Unpacked write_unpacked(const UnpackJob &job, Notices &notices, const Context &context) {
    unpack::Plan plan = unpack::plan_sprites(
        job.settings, has_windows_paths() ? unpack::NameRules::kWindows : unpack::NameRules::kPosix, disk(),
        notices);
    refuse_obstacles(job.folder, plan.sprites);
    const unpack::Destination to = destination_for(job, plan.stem);
    Inputs inputs({plan.atlas.inputs.begin(), plan.atlas.inputs.end()});
    UnpackedFiles output(in_folder(job.folder, "unpack"), [&] { return find_earlier_sprites(to); },
                         {inputs, job.force});
    unpack::Unpacked result =
        unpack::restore_sprites(std::move(plan), to, job.settings, disk(), output, notices, context);
    output.commit().add_notices(notices);
    return result;
}

} // namespace snug::tool
