#include "pipelines/font/font.h"

#include "imaging/png_write.h"
#include "pipelines/font/glyph_pages.h"
#include "pipelines/font/members.h"
#include "pipelines/pages/output_names.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool::font {
namespace {

constexpr size_t kMaxTextBytes = size_t{1} << 30;

OutputNames names_for(const std::string &name, const FontFormat &format) {
    return {name, {format.extension, false, format.seal}, kPngEncoder, /*is_font=*/true};
}

CharacterRequest with_text_files(const FontSettings &settings, const Reader &reader) {
    CharacterRequest request = settings.characters;
    for (const std::string &name : settings.text_files)
        request.texts.push_back(decode_text(reader.read(name, kMaxTextBytes), name));
    return request;
}

std::vector<Character> choose_characters(const CharacterRequest &request, const FaceChain &faces,
                                         const Values &text_files, Notices &notices) {
    std::vector<hb_font_t *> fonts;
    for (const auto &typeface : faces) fonts.push_back(typeface->harfbuzz());
    const std::string &file = faces.front()->name();
    Selection selection = select_characters(request, fonts);
    if (!selection.missing.empty()) {
        const std::string missing = fmt::format(
            "{}: {} missing from the font{}: {}", file, counted(selection.missing.size(), "character"),
            faces.size() > 1 ? " and its fallbacks" : "", list_characters(selection.missing));
        if (selection.found.empty()) throw Error("{}", missing);
        notices.omission(missing, file);
    }
    if (selection.found.empty() && !request.all && !text_files.empty())
        throw Error("{}: the file holds no characters to draw", text_files.front());
    if (selection.found.empty())
        throw Error("{}: {}", file,
                    request.all ? "the font maps no Unicode characters" : "no characters were chosen");
    return request.missing_glyph ? with_missing_glyph(std::move(selection)) : std::move(selection.found);
}

// Of a face that some character comes from.
void check_colours(const Typeface &typeface, const FontSettings &settings, Notices &notices) {
    const std::string &file = typeface.name();
    const std::optional<int> layers = typeface.colour_layers_version();
    if (!typeface.has_outlines()) {
        if (!settings.allows_colour())
            throw Error("{}: the font holds only bitmaps in colour, which cannot go into {}", file,
                        settings.style(1).is_field() ? "a distance field" : settings.format->name);
    } else if (settings.colour && layers > 0) {
        notices.omission(
            fmt::format(
                "{}: glyphs that are only in version 1 of COLR are drawn without colour, and may be blank",
                file),
            file, "take the font's CBDT or COLRv0 edition");
    } else if (!settings.colour && settings.allows_colour() && !settings.mono &&
               (layers == 0 || typeface.has_colour_bitmaps())) {
        notices.remark(fmt::format("{}: the font has colours", file), file, "--color draws them");
    }
}

void remark_on_idle_effects(const Effects &effects, Notices &notices) {
    const Effects usual;
    if (effects.outline == 0 && effects.outline_colour != usual.outline_colour)
        notices.remark("there is no --outline, so its colour is ignored");
    if (!effects.has_shadow() &&
        (effects.shadow_colour != usual.shadow_colour || effects.shadow_opacity != usual.shadow_opacity))
        notices.remark("there is no --shadow, so its colour and opacity are ignored");
}

// What the sizes of one face share.
struct FaceContent {
    std::vector<Character> characters;
    std::vector<KerningPair> kerning;
};

// Glyphs of two different fonts never kern.
FaceContent find_content(const CharacterRequest &request, const FaceChain &faces,
                         const FontSettings &settings, const Context &context, Notices &notices) {
    FaceContent content{choose_characters(request, faces, settings.text_files, notices), {}};
    for (uint32_t font = 0; font < faces.size(); ++font) {
        std::vector<Character> own = content.characters;
        std::erase_if(own, [font](Character each) {
            return each.font != font || each.glyph == 0 || each.glyph == kNoGlyph;
        });
        if (own.empty()) continue;
        check_colours(*faces[font], settings, notices);
        if (settings.kerning)
            std::ranges::copy(find_kerning(*faces[font], own, context), std::back_inserter(content.kerning));
    }
    if (faces.size() > 1)
        std::ranges::sort(content.kerning, {},
                          [](const KerningPair &pair) { return std::pair(pair.left, pair.right); });
    return content;
}

std::vector<PlacedGlyph> place_glyphs(const std::vector<Glyph> &glyphs, const std::vector<Mask> &masks,
                                      const Layout &layout) {
    std::vector<PlacedGlyph> placed;
    for (const Glyph &glyph : glyphs) {
        placed.push_back({glyph});
        if (!glyph.mask) continue;
        const Placement &at = layout[*glyph.mask];
        const Size size = masks[*glyph.mask].size;
        placed.back() = {glyph, {at.x, at.y, size.w, size.h}, at.page};
    }
    return placed;
}

std::vector<DescribedPage> add_pages(const Glyphs &glyphs, const Layout &layout, const FontSettings &settings,
                                     const OutputNames &names, const Context &context, Font &font) {
    const size_t page_count = layout.pages().size();
    std::vector<DescribedPage> pages;
    for (size_t page = 0; page < page_count; ++page) {
        const std::string file = names.image_name(page, page_count);
        PageImage image = encode_page(glyphs.masks, layout, page, settings.format->family, settings.style(1),
                                      names.mark(page), context);
        font.files.push_back({names.atlas().folder + file, std::move(image.bytes), image.pixel_hash});
        font.pages.push_back({font.files.back().name, common_page_size(layout), 0});
        pages.push_back({file, image.pixel_hash});
    }
    return pages;
}

} // namespace

AtlasName atlas_name_for(const std::string &name, const FontSettings &settings) {
    (void)settings.packing.resolved();
    settings.check();
    return names_for(name, *settings.format).atlas();
}

Font make_font(const std::string &name, const FontSettings &settings, const Reader &reader,
               const Context &context) {
    const FontFormat &format = *settings.format;
    const PackOptions packing = settings.packing.resolved();
    settings.check();
    const OutputNames names = names_for(name, format);
    Font font;
    const std::vector<FaceChain> faces = open_faces(settings, reader, font.notices);
    font.family = faces.front().front()->info().family;
    if (packing.rotate)
        font.notices.remark(fmt::format("{} cannot rotate glyphs, so --rotate is ignored", format.name));
    remark_on_idle_effects(settings.effects, font.notices);

    const CharacterRequest request = with_text_files(settings, reader);
    std::vector<FaceContent> contents;
    contents.reserve(faces.size());
    for (const FaceChain &chain : faces)
        contents.push_back(find_content(request, chain, settings, context, font.notices));
    const std::vector<Member> members = list_members(faces, settings.sizes);
    std::vector<GlyphRequest> requests;
    requests.reserve(members.size());
    for (const Member &member : members)
        requests.push_back({faces[member.face], contents[member.face].characters, settings.style(member.px)});
    const Glyphs glyphs = render_glyphs(requests, context);
    const Layout layout = arrange_masks(glyphs, settings.font, packing, format, context);
    const std::vector<DescribedPage> pages = add_pages(glyphs, layout, settings, names, context, font);

    const Size page_size = common_page_size(layout);
    size_t character_count = 0;
    for (size_t i = 0; i < members.size(); ++i) {
        const Member &member = members[i];
        FontAtlas atlas{faces[member.face].front()->info(),
                        requests[i].style,
                        packing.gap,
                        page_size,
                        {},
                        place_glyphs(glyphs.fonts[i], glyphs.masks, layout),
                        contents[member.face].kerning};
        atlas.face.family = member.name;
        for (const DescribedPage &page : pages) atlas.page_files.push_back(page.image_name);
        for (const PlacedGlyph &glyph : atlas.glyphs) ++font.pages[size_t(glyph.page)].item_count;
        character_count += atlas.glyphs.size();
        font.files.push_back(names.sealed_data_file(names.with_variant(member.variant).data_name(0, 1),
                                                    format.write(atlas, font.notices), pages));
        font.fonts.push_back({font.files.back().name, member.px});
    }
    font.summaries = {fmt::format(
        "{}{} ({}) on {} of {}x{}", members.size() > 1 ? counted(members.size(), "font") + " with " : "",
        counted(character_count, "character"), counted(glyphs.masks.size(), "picture"),
        counted(pages.size(), "page"), page_size.w, page_size.h)};
    return font;
}

} // namespace snug::tool::font
