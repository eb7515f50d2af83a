#include "builder/jobs/project_collage.h"

#include "pipelines/collage/advice.h"
#include "pipelines/collage/page_file.h"
#include "support/names.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

class HeldFiles final : public Sink {
  public:
    void declare(const std::string & /*name*/) const override {}
    void add(const NamedBuffer &buffer) override {
        const std::lock_guard lock(mutex_);
        files_[buffer.name] = buffer.bytes;
    }
    std::string take_back(const std::string &name) override { return std::move(files_.at(name)); }

  private:
    std::mutex mutex_;
    std::map<std::string, std::string> files_;
};

} // namespace

void ProjectCollage::add_own_settings(SettingTable &table) {
    add_photo_search(table, collage_.photos).required();
    add_collage_settings(table, collage_.settings);
}

void ProjectCollage::add_output(SettingTable &table) {
    table.add_output(output, "DIR", "Where the pages go");
}

void ProjectCollage::finish_settings(const SettingTable &table) {
    collage_.folder = output;
    packing_.threads = collage_.settings.layout.threads;
    check_collage_settings(table, collage_.settings, notices_);
}

// The command takes the lock of the same name.
AtlasName ProjectCollage::own_atlas() const { return {folder_of(in_folder(output, "collage")), "collage"}; }

InputState ProjectCollage::find_own_inputs(bool with_statuses) {
    found_ = find_photos(collage_.photos);
    // If its own pages counted, each build would call for another.
    std::erase_if(found_.files, [&](const std::string &file) {
        return has_collage_page_name(file_name_of(file)) &&
               is_same_file(absolute_path(file).parent_path(), output) && is_collage_page(disk(), file);
    });
    InputState state;
    for (const std::string &file : found_.files) {
        state.hash.add(file);
        if (with_statuses) state.add(status_of(file));
    }
    for (const auto &[file, why] : found_.skipped) state.hash.add(file).add(why);
    return state;
}

// Those that were given, and those within them that lead to a photo.
std::vector<Path> ProjectCollage::input_folders() const {
    std::set<std::string> folders;
    for (const std::string &given : collage_.photos.paths) {
        if (look_at(given).type != FileType::kFolder) continue;
        folders.insert(given);
        const std::string start = in_folder(given, "");
        for (const std::string &file : found_.files) {
            if (!file.starts_with(start)) continue;
            for (size_t end = file.find('/', start.size()); end != std::string::npos;
                 end = file.find('/', end + 1))
                folders.insert(file.substr(0, end));
        }
    }
    return {folders.begin(), folders.end()};
}

BuiltAtlas ProjectCollage::build(std::string_view /*cache*/, const Context &context) {
    const CollageSettings &settings = collage_.settings;
    HeldFiles held;
    const Collage collage = make_collage(measure_found_photos(found_, collage_, context), output, settings,
                                         disk(), held, context);
    if (collage.pages.empty()) throw_no_photos(collage_.photos, collage.skipped);

    BuiltAtlas built{{}, {}, {summarise_collage(collage, settings)}, notices_, {}};
    for (const CollagePage &page : collage.pages) {
        built.files.push_back({page.name, held.take_back(page.name)});
        built.pages.push_back({page.name, settings.page_size(), page.photos.size()});
    }
    if (!collage.pdf.empty()) built.files.push_back({collage.pdf, held.take_back(collage.pdf)});
    for (const auto &[file, why] : collage.skipped)
        built.notices.omission(fmt::format("skipped {}: {}", file, why), file);
    built.notices.add_all(collage.notices);
    return built;
}

} // namespace snug::tool
