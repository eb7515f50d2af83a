#include "font/font.h"

#include "font/glyph_pages.h"
#include "output/output_set.h"
#include "pages/earlier_build.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool::font {
namespace {

constexpr size_t kMaxTextBytes = size_t{1} << 30;

// Hinting fits glyphs to pixels, which only helps those that are drawn at their own size.
GlyphStyle style_for(const FontJob &job) {
    const bool is_msdf = job.format->family == Family::kMsdf;
    const Rendering rendering = job.rendering.value_or(is_msdf ? Rendering::kDistance : Rendering::kCoverage);
    const bool is_scaled = rendering == Rendering::kDistance || is_msdf;
    return {job.px, rendering, job.hinting.value_or(is_scaled ? Hinting::kNone : Hinting::kFull),
            job.distance_range, is_msdf ? 1 : 0};
}

std::vector<Character> choose_characters(const FontJob &job, const Typeface &typeface, Notices &notices) {
    CharacterRequest request = job.characters;
    for (const fs::path &path : job.text_files)
        request.texts.push_back(
            decode_text(read_all(open_to_read(path).get(), path.string(), kMaxTextBytes), path.string()));
    Selection selection = select_characters(request, typeface.harfbuzz());
    if (!selection.missing.empty()) {
        const std::string missing =
            fmt::format("{}: {} missing from the font: {}", job.font.string(),
                        counted(selection.missing.size(), "character"), list_characters(selection.missing));
        if (job.strict || selection.found.empty()) throw Error("{}", missing);
        notices.omission(missing);
    }
    if (selection.found.empty() && !request.all && !job.text_files.empty())
        throw Error("{}: the file holds no characters to draw", job.text_files.front().string());
    if (selection.found.empty())
        throw Error("{}: {}", job.font.string(),
                    request.all ? "the font maps no Unicode characters" : "no characters were chosen");
    return std::move(selection.found);
}

std::vector<PlacedGlyph> place_glyphs(const Glyphs &glyphs, const Layout &layout) {
    std::vector<PlacedGlyph> placed;
    for (const Glyph &glyph : glyphs.glyphs) {
        placed.push_back({glyph});
        if (!glyph.mask) continue;
        const Placement &at = layout[*glyph.mask];
        const Size size = glyphs.masks[*glyph.mask].size;
        placed.back() = {glyph, {at.x, at.y, size.w, size.h}, at.page};
    }
    return placed;
}

std::vector<fs::path> write_files(std::span<const OutputFile> files, const FontJob &job,
                                  const AtlasName &atlas, const std::string &family, Notices &notices) {
    Inputs inputs(job.text_files);
    inputs.add(job.font);
    const auto is_family = [&](std::string_view name) { return name == family; };
    OutputSet set(atlas.path(), [&] { return EarlierBuild(atlas, is_family).as_earlier_run(); },
                  {inputs, job.force});
    for (const OutputFile &file : files) set.add(file);
    Changes changes = set.commit();
    changes.add_notices(notices);
    return std::move(changes.written);
}

} // namespace

FontResult build_font(const FontJob &job, const Workers &workers) {
    const OutputNames names(job.output, {job.format->ending, false, job.format->seal}, ImageType::kPng,
                            /*is_font=*/true);
    const Typeface typeface(job.font, job.face);
    FontResult result;
    if (const auto &faces = typeface.face_names(); faces.size() > 1 && job.face.face.empty())
        result.notices.remark(fmt::format("{}: took the first of {} faces, {}; --face chooses another",
                                          job.font.string(), faces.size(), faces.front()));
    if (job.packing.rotate)
        result.notices.remark(
            fmt::format("{} cannot rotate glyphs, so --rotate is ignored", job.format->name));

    const std::vector<Character> characters = choose_characters(job, typeface, result.notices);
    const GlyphStyle style = style_for(job);
    const Glyphs glyphs = render_glyphs(typeface, characters, style, workers);
    const Layout layout = arrange_masks(glyphs, job.font, job.packing, *job.format, workers.progress);
    FontAtlas atlas{typeface.info(),
                    style,
                    job.packing.gap,
                    common_page_size(layout),
                    {},
                    place_glyphs(glyphs, layout),
                    {}};
    if (job.kerning) atlas.kerning = find_kerning(typeface, characters, workers);

    const size_t page_count = layout.pages().size();
    std::vector<OutputFile> files;
    std::vector<DescribedPage> pages;
    for (size_t page = 0; page < page_count; ++page) {
        const std::string &name = atlas.page_files.emplace_back(names.image_name(page, page_count));
        PageImage image = encode_page(glyphs.masks, layout, page, job.format->family, names, workers);
        files.push_back({names.atlas().folder / name, std::move(image.bytes), image.pixel_hash});
        pages.push_back({name, image.pixel_hash});
    }
    files.push_back(
        names.sealed_data_file(names.data_name(0, 1), job.format->write(atlas, result.notices), pages));
    result.written = write_files(files, job, names.atlas(), atlas.face.family, result.notices);
    result.summary = fmt::format("{} ({}) on {} of {}x{}", counted(characters.size(), "character"),
                                 counted(glyphs.masks.size(), "picture"), counted(page_count, "page"),
                                 atlas.page_size.w, atlas.page_size.h);
    return result;
}

} // namespace snug::tool::font
