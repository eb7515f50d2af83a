#include "pipelines/font/font.h"

#include "imaging/png_write.h"
#include "pipelines/font/glyph_pages.h"
#include "pipelines/pages/output_names.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool::font {
namespace {

constexpr size_t kMaxTextBytes = size_t{1} << 30;

OutputNames names_for(const std::string &name, const FontFormat &format) {
    return {name, {format.extension, false, format.seal}, kPngEncoder, /*is_font=*/true};
}

std::vector<Character> choose_characters(const FontSettings &settings, const Typeface &typeface,
                                         const Reader &reader, Notices &notices) {
    CharacterRequest request = settings.characters;
    for (const std::string &name : settings.text_files)
        request.texts.push_back(decode_text(reader.read(name, kMaxTextBytes), name));
    Selection selection = select_characters(request, typeface.harfbuzz());
    if (!selection.missing.empty()) {
        const std::string missing =
            fmt::format("{}: {} missing from the font: {}", settings.font,
                        counted(selection.missing.size(), "character"), list_characters(selection.missing));
        if (selection.found.empty()) throw Error("{}", missing);
        notices.omission(missing, settings.font);
    }
    if (selection.found.empty() && !request.all && !settings.text_files.empty())
        throw Error("{}: the file holds no characters to draw", settings.text_files.front());
    if (selection.found.empty())
        throw Error("{}: {}", settings.font,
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

} // namespace

AtlasName atlas_name_for(const std::string &name, const FontSettings &settings) {
    (void)settings.packing.resolved();
    return names_for(name, *settings.format).atlas();
}

Font make_font(const std::string &name, const FontSettings &settings, const Reader &reader,
               const Context &context) {
    const FontFormat &format = *settings.format;
    const PackOptions packing = settings.packing.resolved();
    const OutputNames names = names_for(name, format);
    const Typeface typeface(*reader.open(settings.font), settings.face);
    Font font{{}, typeface.info().family};
    if (const auto &faces = typeface.face_names(); faces.size() > 1 && settings.face.face.empty())
        font.notices.remark(
            fmt::format("{}: took the first of {} faces, {}", settings.font, faces.size(), faces.front()),
            settings.font, "--face chooses another");
    if (packing.rotate)
        font.notices.remark(fmt::format("{} cannot rotate glyphs, so --rotate is ignored", format.name));

    const std::vector<Character> characters = choose_characters(settings, typeface, reader, font.notices);
    const Glyphs glyphs = render_glyphs(typeface, characters, settings.style(), context);
    const Layout layout = arrange_masks(glyphs, settings.font, packing, format, context);
    FontAtlas atlas{typeface.info(),
                    settings.style(),
                    packing.gap,
                    common_page_size(layout),
                    {},
                    place_glyphs(glyphs, layout),
                    {}};
    if (settings.kerning) atlas.kerning = find_kerning(typeface, characters, context);

    const size_t page_count = layout.pages().size();
    std::vector<DescribedPage> pages;
    for (size_t page = 0; page < page_count; ++page) {
        const std::string &file = atlas.page_files.emplace_back(names.image_name(page, page_count));
        PageImage image =
            encode_page(glyphs.masks, layout, page, format.family, atlas.style, names.mark(page), context);
        font.files.push_back({names.atlas().folder + file, std::move(image.bytes), image.pixel_hash});
        font.pages.push_back({font.files.back().name, atlas.page_size, 0});
        pages.push_back({file, image.pixel_hash});
    }
    for (const PlacedGlyph &glyph : atlas.glyphs) ++font.pages[size_t(glyph.page)].item_count;
    font.files.push_back(
        names.sealed_data_file(names.data_name(0, 1), format.write(atlas, font.notices), pages));
    font.summaries = {fmt::format("{} ({}) on {} of {}x{}", counted(characters.size(), "character"),
                                  counted(glyphs.masks.size(), "picture"), counted(page_count, "page"),
                                  atlas.page_size.w, atlas.page_size.h)};
    return font;
}

} // namespace snug::tool::font
