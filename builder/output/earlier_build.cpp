#include "builder/output/earlier_build.h"

#include "builder/disk/walk.h"
#include "imaging/png_write.h"
#include "imaging/read.h"
#include "pipelines/font/formats/format.h"
#include "pipelines/pages/seal.h"
#include "pipelines/sheet/exporters/exporter.h"
#include "pipelines/sheet/template/file_types.h"
#include "support/text.h"
#include "support/windows_names.h"

#include <algorithm>

namespace snug::tool {
namespace {

// Of the files in a folder of data files that has this extension. Empty if it is that of no such folder.
std::string_view inner_extension_of(std::string_view extension) {
    for (const Exporter *exporter : exporters())
        if (exporter->data.extension == extension) return exporter->data.inner_extension;
    return {};
}

// On Windows, ui/ok.tres lands in a folder UI if there is one. Such a file states the name that it was given.
std::string as_stated_in(const std::string &text, const std::string &name) {
    const size_t at = case_folded(text).rfind(case_folded(name));
    return at == std::string::npos ? name : text.substr(at, name.size());
}

// Page 1 of "hud" and the only page of "hud-1" have files of one name, and so have "hud" at scale 2 and
// "hud@2x". Only the first of each pair links to further pages, or states that scale.
bool proves_suffix(std::string_view text, const AtlasName &atlas, const NameSuffix &suffix) {
    const auto links_to = [&](size_t page) {
        return page != suffix.page &&
               contains(text,
                        '"' + atlas.name + NameSuffix{page, suffix.variant, suffix.extension}.text() + '"');
    };
    if (suffix.page) return links_to(0) || links_to(1);
    if (suffix.variant.empty()) return true;
    const std::string scale = suffix.variant.substr(1, suffix.variant.size() - 2);
    return contains(text, R"("scale":")" + scale + '"') || contains(text, R"("pixelRatio":)" + scale);
}

} // namespace

bool EarlierPage::is_intact() const {
    const auto is_shown = [&](uint64_t pixel_hash) {
        return shows_pixels(disk(), image.string(), pixel_hash);
    };
    if (pixel_hashes.empty()) return has_mark;
    return text_of_untouched_png(read_if_present(image).value_or("")).starts_with(kPngMarkKeyword) ||
           std::ranges::any_of(pixel_hashes, is_shown);
}

bool is_data_extension(std::string_view extension) {
    const auto writes_it = [&](const Exporter *each) {
        return each->data.extension == extension || each->data.second_extension == extension;
    };
    if (extension.empty()) return false;
    return std::ranges::any_of(exporters(), writes_it) || template_type(extension).seal ||
           extension == kSealFileExtension ||
           std::ranges::count(font::kFontFormats, extension, &font::FontFormat::extension) > 0;
}

std::vector<std::pair<std::string, NameSuffix>> names_of_atlas(const AtlasName &atlas,
                                                               std::span<const std::string> names) {
    std::vector<std::pair<std::string, NameSuffix>> found;
    for (const char next : {'-', '.', '@', '_'}) {
        const std::string start = atlas.name + next;
        for (auto name = std::ranges::lower_bound(names, start);
             name != names.end() && name->starts_with(start); ++name)
            if (std::optional<NameSuffix> suffix = atlas.parse(*name))
                found.emplace_back(*name, std::move(*suffix));
    }
    return found;
}

EarlierBuild::EarlierBuild(AtlasName atlas, std::span<const std::string> names, IsSubject is_subject)
    : atlas_(std::move(atlas)), is_subject_(std::move(is_subject)) {
    const std::vector<std::pair<std::string, NameSuffix>> files = names_of_atlas(atlas_, names);
    for (const auto &[name, suffix] : files) {
        has_state_ |= suffix.extension == ".snugstate" && !atlas_.is_font;
        if (!suffix.is_of_page()) continue;
        const std::optional<PageMark> mark = read_page_mark(disk(), atlas_.folder + name);
        images_.emplace(name, Image{suffix, mark});
        if (!mark || !claim_page(name) || !is_data_extension(mark->data_extension)) continue;
        const std::string data = atlas_.name + NameSuffix{mark->has_own_data ? suffix.page : std::nullopt,
                                                          suffix.variant, mark->data_extension}
                                                   .text();
        data_.emplace(data, EarlierData{atlas_.folder + data, false, false});
    }
    for (const auto &[name, suffix] : files)
        if (is_data_extension(suffix.extension)) add_data(name, suffix);
}

// Null if it is not there, or is marked as another page.
EarlierPage *EarlierBuild::claim_page(const std::string &name) {
    const auto found = images_.find(name);
    if (found == images_.end()) return nullptr;
    const auto &[suffix, mark] = found->second;
    if (mark && !mark->is_of(atlas_, suffix)) return nullptr;
    return &pages_.emplace(name, EarlierPage{atlas_.folder + name, {}, mark.has_value()}).first->second;
}

void EarlierBuild::add_data(const std::string &name, const NameSuffix &suffix) {
    const std::string_view inner = inner_extension_of(suffix.extension);
    if (inner.empty()) return add_data_file(name, name, suffix);
    walk_folder(atlas_.folder + name, true, [&](const WalkedFile &file) {
        if (file.name.ends_with(inner)) add_data_file(name + "/" + file.name, file.name, suffix);
    });
}

void EarlierBuild::add_data_file(const std::string &path, const std::string &own_name,
                                 const NameSuffix &suffix) {
    const std::string text = with_unix_line_ends(read_if_present(atlas_.folder + path).value_or(""));
    std::optional<Seal> seal = read_seal(text, atlas_.owner_of(path));
    if (!seal && path != own_name) {
        const std::string stated =
            path.substr(0, path.size() - own_name.size()) + as_stated_in(text, own_name);
        if (is_same_file(atlas_.folder + stated, atlas_.folder + path))
            seal = read_seal(text, atlas_.owner_of(stated));
    }
    if (!seal) return has_any_seal(text) ? void() : add_unsealed(path, own_name, suffix, text);
    data_[path] = {atlas_.folder + path, true, seal->is_intact};
    for (const SealedPicture &picture : seal->pictures)
        if (EarlierPage *page = claim_page(atlas_.name + picture.suffix); page && picture.pixel_hash)
            page->pixel_hashes.push_back(*picture.pixel_hash);
    if (suffix.extension == kSealFileExtension)
        for (const SealedPicture &listed : seal->pictures) add_listed_text(listed);
}

// Once it is edited, nothing tells it from a file that the user has put in its place.
void EarlierBuild::add_listed_text(const SealedPicture &listed) {
    const std::string name = atlas_.name + listed.suffix, path = atlas_.folder + name;
    const std::optional<NameSuffix> suffix = atlas_.parse(name);
    std::optional<std::string> text = suffix && !suffix->is_of_page() ? read_if_present(path) : std::nullopt;
    if (!text) return;
    if (hash_of_sealed_text(std::move(*text)) == listed.pixel_hash)
        data_[name] = {path, true, true};
    else
        data_.emplace(name, EarlierData{path, false, false});
}

// One atlas never has hud-1.png without hud-0.png, nor the reverse.
bool EarlierBuild::could_be_page_of_ours(const NameSuffix &suffix) const {
    const auto has_page = [&](size_t page) {
        return std::ranges::any_of(encoders(), [&](const Encoder *encoder) {
            return images_.contains(atlas_.name +
                                    NameSuffix{page, suffix.variant, std::string(encoder->extension)}.text());
        });
    };
    return !suffix.page || (has_page(0) && has_page(1));
}

// Without a seal, its date is the only trace of a small edit.
bool EarlierBuild::is_newer_than_pages(const Path &data) const {
    constexpr std::chrono::seconds kLongestWriting{5};
    const FileTime date = look_at(data).written_at;
    return !pages_.empty() && std::ranges::all_of(pages_, [&](const auto &page) {
        return look_at(page.second.image).written_at + kLongestWriting < date;
    });
}

void EarlierBuild::add_unsealed(const std::string &path, const std::string &own_name,
                                const NameSuffix &suffix, std::string_view text) {
    const UnsealedForm *form = find_unsealed_form(own_name, text, atlas_.is_font);
    // No font had a variant before files were sealed, so such a file is another atlas's.
    if (!form || (atlas_.is_font && !suffix.variant.empty())) return;
    const bool is_marked = data_.contains(path.substr(0, path.find('/')));
    const bool is_named_as_ours = could_be_page_of_ours(suffix);
    const bool is_certain =
        is_marked || (form->is_ours_alone && proves_suffix(text, atlas_, suffix)) ||
        (is_named_as_ours && ((has_state_ && !suffix.page) || form->names_any(text, is_subject_)));
    if (!is_certain && !(form->is_ours_alone && is_named_as_ours)) return;

    bool is_ours = is_marked || path != own_name;
    const std::string stem = atlas_.name + NameSuffix{suffix.page, suffix.variant, {}}.text();
    const auto take = [&](const std::string &image) {
        if (!form->names_page(text, image)) return;
        is_ours |= claim_page(image) || !images_.contains(image);
    };
    for (const Encoder *encoder : encoders()) take(stem + std::string(encoder->extension));
    if (!suffix.page && !form->after_page.empty())
        for (const auto &[name, image] : images_)
            if (image.suffix.page && image.suffix.variant == suffix.variant &&
                (!is_ours || !pages_.contains(name)))
                take(name);
    if (is_ours)
        data_[path] = {atlas_.folder + path, true,
                       is_certain && form->is_as_written && !is_newer_than_pages(atlas_.folder + path)};
}

EarlierRun EarlierBuild::as_earlier_run() const {
    struct Known {
        bool is_ours;
        std::function<bool()> is_intact;
    };
    const auto known = std::make_shared<std::map<Path, Known>>();
    EarlierRun run{[known](const Path &path) { return known->contains(path) && known->at(path).is_ours; },
                   {},
                   [known](const Path &path) { return known->at(path).is_intact(); }};
    for (const auto &entry : pages_)
        known->emplace(entry.second.image, Known{true, [page = entry.second] { return page.is_intact(); }});
    for (const auto &entry : data_)
        known->emplace(entry.second.path,
                       Known{entry.second.is_ours, [is = entry.second.is_intact] { return is; }});
    for (const auto &entry : *known) run.files.push_back(entry.first);
    return run;
}

} // namespace snug::tool
