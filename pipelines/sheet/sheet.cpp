#include "pipelines/sheet/sheet.h"

#include "imaging/gpu/block_format.h"
#include "pipelines/sheet/companions.h"
#include "pipelines/sheet/dedupe.h"
#include "pipelines/sheet/describe.h"
#include "pipelines/sheet/format_limits.h"
#include "pipelines/sheet/frame_names.h"
#include "pipelines/sheet/kept_places.h"
#include "pipelines/sheet/load.h"
#include "pipelines/sheet/page_set.h"
#include "pipelines/sheet/report/report.h"
#include "pipelines/sheet/template/user_template.h"
#include "pipelines/sheet/tiles.h"
#include "support/error.h"

namespace snug::tool {
namespace {

// The atlas at one scale. Each stage fills in the next members.
struct Variant {
    double scale;
    OutputNames names;
    Sprites sprites{};
    std::vector<Animation> animations{};
    std::vector<std::string> frame_names{};
    StoredLayout before{};
    Arrangement arrangement{};
    std::vector<PageSet> page_sets{}; // of each plane
};

std::vector<Variant> list_variants(const OutputNames &names, const SheetSettings &settings) {
    std::vector<double> scales = settings.scales;
    if (scales.empty() && settings.format->needs_double_scale) scales = {1, 2};
    // The only scale has no suffix, unless it was asked for by number.
    if (scales.empty()) return {{settings.source_scale, names}};
    std::vector<Variant> variants;
    variants.reserve(scales.size());
    for (const double scale : scales)
        variants.push_back({scale, names.with_variant(scale == 1 ? "" : fmt::format("@{}x", scale))});
    return variants;
}

std::vector<std::vector<Trimmed>> take_scale(std::vector<LoadedSource> &loaded, size_t scale) {
    std::vector<std::vector<Trimmed>> trimmed;
    trimmed.reserve(loaded.size());
    for (LoadedSource &source : loaded) trimmed.push_back(std::move(source.at_scale[scale]));
    return trimmed;
}

// All scales are placed before any is drawn, so that a source is read once for all.
class SheetBuild {
  public:
    SheetBuild(const SheetInput &input, const SheetSettings &asked, std::string_view cache,
               const Context &context)
        : input_(input), context_(context), settings_(within_format_limits(asked, sheet_.notices)),
          format_(*settings_.format),
          planes_(list_planes(settings_, input.sources, input.wants_previews || !settings_.report.empty())),
          encoding_(planes_[0].encoding), packing_(settings_.packing.resolved()),
          cells_(packing_, settings_.pages.mip_levels, encoding_.blocks),
          names_(input.name, format_.data, *encoding_.encoder), variants_(list_variants(names_, settings_)),
          cache_(cache), faults_(input.faults),
          // A full build renews a state file that it finds, so that later incremental builds start from its
          // layout.
          keeps_state_(input.is_incremental || input.earlier.identify(state_name(names_.atlas()))) {}

    Sheet run() {
        if (!settings_.companions.empty()) {
            paired_ = pair_companions(sources_, settings_.companions, faults_, sheet_.notices);
            sources_ = paired_;
        }
        const Loader loader(input_.reader, load_settings(), input_.is_incremental ? &cache_ : nullptr,
                            context_);
        std::vector<LoadedSource> loaded;
        std::vector<State> before;
        context_.run_both(
            [&] { loaded = loader.load(sources_); }, input_.is_incremental,
            [&] { before = read_states(input_.earlier, state_name(names_.atlas()), sheet_.notices); });
        for (size_t i = 0; i < loaded.size(); ++i) note_source(sources_[i].path, loaded[i]);
        for (size_t i = 0; i < variants_.size(); ++i) {
            Variant &variant = variants_[i];
            variant.sprites = dedupe(take_scale(loaded, i), settings_.dedupe, format_, sheet_.notices);
            name_sprites(variant);
            place(variant, before, context_.part(1.0 / double(variants_.size() - i)));
        }

        std::vector<Loader::Wanted> wanted;
        for (Variant &variant : variants_) wanted.push_back({variant.sprites, plan_pages(variant, before)});
        loader.fill_in_pixels(wanted);
        for (Variant &variant : variants_) encode_pages(variant);

        std::string state;
        context_.run_both([&] { export_atlases(); }, keeps_state_,
                          [&] {
                              state = print_state(states_to_store());
                              if (input_.is_incremental) sheet_.cache = cache_.text();
                          });
        if (keeps_state_) sheet_.files.push_back({state_name(names_.atlas()), std::move(state)});
        sheet_.turn = format_.turn;
        return std::move(sheet_);
    }

  private:
    LoadSettings load_settings() const {
        const bool needs_opaque = !encoding_.encoder->has_alpha && !encoding_.background;
        const TrimSettings trim{format_.trims && !settings_.tiles,
                                encoding_.channels == Channels::kPremultiplied,
                                needs_opaque ? encoding_.encoder->title : ""};
        LoadSettings load{{}, settings_.scale_filter, trim, settings_.companions};
        for (const Variant &variant : variants_)
            load.factors.push_back(variant.scale / settings_.source_scale);
        return load;
    }

    void note_fault(const std::string &path, LoadedSource &loaded) {
        if (!input_.skips_bad_sources) return faults_.push_back(loaded.fault);
        sheet_.notices.omission("skipped " + loaded.fault, path);
        skipped_ += "\n" + loaded.fault;
        // An animated file may have failed after its first frames.
        for (std::vector<Trimmed> &sprites : loaded.at_scale) sprites.clear();
    }

    void note_source(const std::string &path, LoadedSource &loaded) {
        if (!loaded.fault.empty()) return note_fault(path, loaded);
        if (!loaded.notes.misfit.empty())
            sheet_.notices.remark(fmt::format("{}: {}, but the rest is clear", path, loaded.notes.misfit),
                                  path, "if the cells have gaps, give --grid-gap");
        if (!loaded.notes.omission.empty())
            sheet_.notices.omission(fmt::format("{}: {}", path, loaded.notes.omission), path, "embed it");
        if (!loaded.notes.is_page) return;
        sheet_.passed_over.push_back(path);
        note_passed_over_page(path, sheet_.notices);
        if (sheet_.passed_over.size() == sources_.size())
            faults_.push_back(
                fmt::format("{}: this is a page of an atlas, and there is no other image", sources_[0].path));
    }

    void name_sprites(Variant &variant) {
        const std::vector<Sprite> &sprites = variant.sprites.sprites;
        variant.animations =
            find_animations(sprites, settings_.animations, names_.atlas().name, faults_, sheet_.notices);
        variant.frame_names = name_frames(sprites, variant.animations, format_, faults_, sheet_.notices);
        const bool is_scaled = variant.scale != settings_.source_scale;
        cells_.find_oversize(variant.sprites, is_scaled ? fmt::format("at scale {}, ", variant.scale) : "",
                             format_.turn != Turn::kNone, faults_);
        throw_if_any(faults_);
        if (sprites.empty()) throw Error("{}: there are no images to pack{}", input_.name, skipped_);
        note_what_format_drops(format_, sprites, variant.animations, sheet_.notices);
    }

    std::string rules() const {
        return layout_rules(packing_, settings_.pages.mip_levels, format_.turn, settings_.dedupe) +
               (settings_.tiles ? ", tiles" : "") +
               (encoding_.blocks ? fmt::format(", blocks {}", encoding_.blocks->side) : "");
    }

    void place(Variant &variant, const std::vector<State> &before, const Context &share) {
        const Sprites &sprites = variant.sprites;
        variant.before = kept_places(stored_layouts(before, variant.names.variant(), rules(), sheet_.notices),
                                     sprites, cells_.packing().gap);
        const std::vector<SpriteGroup> groups = format_.keeps_animations_on_one_page
                                                    ? animation_groups(variant.animations, sprites.sprites)
                                                    : std::vector<SpriteGroup>();
        variant.arrangement =
            settings_.tiles
                ? arrange_tiles(variant.sprites, settings_.tile_columns, cells_, format_, sheet_.notices)
                : arrange({sprites, groups, cells_, format_, share}, variant.before, sheet_.notices);
        if (format_.needs_equal_pages) make_pages_equal(variant.arrangement);
    }

    // A companion's pages are stored as a variant without sprites.
    static std::string state_key(const PageSet &pages) {
        return pages.names().variant() + pages.plane().suffix;
    }

    // Returns the regions whose pixels are needed.
    std::vector<bool> plan_pages(Variant &variant, const std::vector<State> &before) const {
        std::vector<bool> is_drawn(variant.sprites.regions.size());
        for (const Plane &plane : planes_) {
            const Painter painter(variant.sprites.regions, variant.arrangement, cells_, format_.turn, plane);
            PageSet &pages =
                variant.page_sets.emplace_back(plane, variant.names.with_companion(plane.suffix), painter);
            if (&plane == planes_.data())
                pages.reuse(variant.before.pages, input_.earlier, cache_, context_);
            else if (!plane.is_preview && !before.empty() && before[0].contains(state_key(pages)))
                pages.reuse(before[0].at(state_key(pages)).pages, input_.earlier, cache_, context_);
            pages.note_regions_to_draw(is_drawn);
        }
        return is_drawn;
    }

    void encode_pages(Variant &variant) {
        note_lost_alpha(encoding_, variant.sprites, sheet_.notices);
        std::vector<SharedImage> &pixels = variant.sprites.pixels;
        for (PageSet &pages : variant.page_sets) {
            pages.encode(&pages == &variant.page_sets.back() ? std::exchange(pixels, {})
                                                             : std::vector(pixels),
                         context_);
            if (keeps_state_ && !pages.plane().is_preview) pages.remember(cache_, context_);
        }
    }

    State states_to_store() const {
        State state;
        for (const Variant &variant : variants_) {
            for (const PageSet &pages : variant.page_sets)
                if (!pages.plane().is_preview) state[state_key(pages)] = {rules(), pages.stored(), {}};
            state[variant.names.variant()].sprites =
                places_to_store(variant.sprites, variant.arrangement, cells_);
        }
        return state;
    }

    static AtlasPage describe_page(Variant &variant, size_t index) {
        const size_t count = variant.arrangement.pages.size();
        AtlasPage page{variant.names.image_name(index, count),
                       variant.names.data_name(index, count),
                       variant.arrangement.pages[index],
                       {},
                       0};
        for (PageSet &pages : variant.page_sets) {
            PageImage &image = pages.images()[index];
            if (const std::string &suffix = pages.plane().suffix; !suffix.empty()) {
                page.companions.push_back({suffix, pages.names().image_name(index, count), image.pixel_hash,
                                           is_normal_map_suffix(suffix), std::move(image.bytes)});
            } else if (pages.plane().is_preview) {
                page.preview = std::move(image.bytes);
            } else {
                page.image = std::move(image.bytes);
                page.pixel_hash = image.pixel_hash;
            }
        }
        return page;
    }

    Atlas describe(Variant &variant) const {
        const OutputNames &names = variant.names;
        Atlas atlas{.name = names.atlas().name,
                    .variant = names.variant(),
                    .data_name = names.data_name(0, 1),
                    .media_type = encoding_.encoder->media_type,
                    .scale = variant.scale,
                    .is_premultiplied = settings_.pages.premultiply,
                    .is_pixel_art = settings_.scale_filter == ScaleFilter::kNearest,
                    .has_mipmaps = settings_.pages.mip_levels > 0,
                    .waste = waste_of(variant.sprites, variant.arrangement),
                    .folder_in_project = input_.folder_in_project.value_or(names.atlas().folder)};
        for (size_t i = 0; i < variant.arrangement.pages.size(); ++i)
            atlas.pages.push_back(describe_page(variant, i));
        add_frames(atlas, variant.sprites, variant.frame_names, variant.animations, variant.arrangement,
                   cells_);
        return atlas;
    }

    void export_atlases() {
        std::string report;
        for (Variant &variant : variants_) {
            Atlas atlas = describe(variant);
            if (!settings_.report.empty() && report.empty()) report = print_report(atlas, format_.turn);
            export_atlas(variant, std::move(atlas));
        }
        if (!report.empty()) sheet_.files.push_back({settings_.report, std::move(report)});
    }

    void export_atlas(const Variant &variant, Atlas atlas) {
        std::vector<DataText> texts = format_.user_template ? format_.user_template->write(atlas)
                                                            : format_.write(atlas, sheet_.notices);
        for (AtlasPage &page : atlas.pages) {
            const std::string name = names_.atlas().folder + page.image_name;
            sheet_.pages.push_back({name, page.size, page.frames.size(), atlas.scale});
            sheet_.files.push_back({name, std::move(page.image), page.pixel_hash});
            for (CompanionPage &map : page.companions)
                sheet_.files.push_back(
                    {names_.atlas().folder + map.image_name, std::move(map.image), map.pixel_hash});
        }
        for (DataText &text : texts)
            sheet_.files.push_back(
                variant.names.sealed_data_file(text.name, std::move(text.text), text.pages));
        sheet_.summaries.push_back((variants_.size() > 1 ? fmt::format("@{}x: ", variant.scale) : "") +
                                   summarise(variant.sprites, variant.arrangement));
        sheet_.atlases.push_back(std::move(atlas));
    }

    const SheetInput &input_;
    const Context &context_;
    Sheet sheet_;
    const SheetSettings settings_;
    const Exporter &format_;
    const std::vector<Plane> planes_;
    const Encoding &encoding_; // of the colours
    const PackOptions packing_;
    const Cells cells_;
    const OutputNames names_;
    std::vector<Variant> variants_;
    SheetCache cache_;
    std::vector<std::string> faults_;
    std::span<const SpriteSource> sources_ = input_.sources; // less the companions
    std::vector<SpriteSource> paired_;
    std::string skipped_; // a line for each
    bool keeps_state_;
};

} // namespace

AtlasName atlas_name_for(const std::string &name, const SheetSettings &settings) {
    Notices later;
    const SheetSettings usable = within_format_limits(settings, later);
    (void)Cells(usable.packing.resolved(), usable.pages.mip_levels, page_encoding(usable).blocks);
    if (settings.template_file.empty())
        return OutputNames(name, usable.format->data, *usable.pages.encoder).atlas();
    return OutputNames(name, {template_extension(settings.template_file), false, {}}, *usable.pages.encoder)
        .atlas();
}

Sheet make_sheet(const SheetInput &input, const SheetSettings &asked, const Context &context) {
    SheetSettings settings = asked;
    std::optional<UserTemplate> own_format;
    if (!asked.template_file.empty()) {
        if (!input.template_bytes)
            throw Error("{}: the template's bytes were not given", asked.template_file);
        settings.format = &own_format.emplace(asked.template_file, *input.template_bytes).exporter();
    }
    try {
        return SheetBuild(input, settings, input.cache, context).run();
    } catch (const StaleCache &) {
        return SheetBuild(input, settings, {}, context).run();
    }
}

void note_passed_over_page(const std::string &path, Notices &notices) {
    notices.remark(fmt::format("passed over {}, which is a page of another atlas", path), path);
}

} // namespace snug::tool
