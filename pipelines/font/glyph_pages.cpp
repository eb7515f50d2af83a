#include "pipelines/font/glyph_pages.h"

#include "imaging/png_write.h"
#include "pipelines/pages/packing.h"
#include "support/error.h"
#include "support/text.h"

#include <cstring>

namespace snug::tool::font {

namespace {

// Any glyph, if all are blank.
const Glyph &first_user_of(size_t mask, const Glyphs &glyphs) {
    for (const std::vector<Glyph> &font : glyphs.fonts)
        if (const auto glyph = std::ranges::find(font, std::optional(mask), &Glyph::mask);
            glyph != font.end())
            return *glyph;
    return glyphs.fonts.front().front();
}

Pixel blank_for(Family family, const GlyphStyle &style) {
    if (style.rendering == Rendering::kMtsdf) return {};
    return family == Family::kMsdf || style.rendering == Rendering::kMsdf ? Pixel{0, 0, 0, 255}
                                                                          : style.effects.blank();
}

} // namespace

Layout arrange_masks(const Glyphs &glyphs, const std::string &font, PackOptions packing,
                     const FontFormat &format, const Context &context) {
    const bool has_one_page = format.family == Family::kMsdf;
    packing.rotate = false;
    if (has_one_page) packing.max_pages = 1;
    // Consumers need a page even if all glyphs are blank.
    std::vector<Size> sizes(std::max<size_t>(glyphs.masks.size(), 1), Size{1, 1});
    std::ranges::transform(glyphs.masks, sizes.begin(), &Mask::size);

    Layout layout = refuse_general_fault(pack(sizes, in_context(packing, "packing", context)));
    if (!layout) {
        const Glyph &glyph = first_user_of(layout.error_item(), glyphs);
        throw Error("{}: {}: {}", glyph.source->name(), list_characters({&glyph.code, 1}),
                    oversize_fault(sizes[layout.error_item()], packing, false));
    }
    if (layout.left_out_count() > 0)
        throw Error("{}: no room on {} (left out: {}); {}", font, counted(layout.pages().size(), "page"),
                    counted(layout.left_out_count(), "glyph"),
                    has_one_page
                        ? fmt::format("{} has only one, so raise the page size or lower --px", format.name)
                        : advice_for_more_room(packing));
    refuse_vast_pages(std::array{common_page_size(layout)});
    return layout;
}

Size common_page_size(const Layout &layout) {
    return {std::ranges::max(layout.pages(), {}, &Size::w).w,
            std::ranges::max(layout.pages(), {}, &Size::h).h};
}

// Only one page at a time takes four bytes a pixel. The colour is the same between the glyphs, so that
// filtering gives them no dark fringe.
PageImage encode_page(const std::vector<Mask> &masks, const Layout &layout, size_t page, Family family,
                      const GlyphStyle &style, const std::string &mark, const Context &context) {
    const auto pixel_of = [family](uint8_t level) {
        return family == Family::kMsdf ? Pixel{level, level, level, 255} : Pixel{255, 255, 255, level};
    };
    Image image = Image::filled(common_page_size(layout), blank_for(family, style));
    for (size_t i = 0; i < masks.size(); ++i) {
        if (size_t(layout[i].page) != page) continue;
        const auto width = size_t(masks[i].size.w) * size_t(masks[i].channels);
        for (int32_t y = 0; y < masks[i].size.h; ++y) {
            const std::span row = std::span(masks[i].levels).subspan(size_t(y) * width, width);
            Pixel *to = &image.row(layout[i].y + y)[size_t(layout[i].x)];
            if (masks[i].channels == 1)
                std::ranges::transform(row, to, pixel_of);
            else
                std::memcpy(to, row.data(), row.size());
        }
    }
    std::vector<PagePlan> plans{{image.size(), mark, {{0, {0, 0, image.size().w, image.size().h}}}}};
    const Encoding encoding{&kPngEncoder};
    cut_into_bands(plans[0], encoding);
    return std::move(
        compose_pages(std::move(plans), {std::make_shared<Image>(std::move(image))}, encoding, context)[0]);
}

} // namespace snug::tool::font
