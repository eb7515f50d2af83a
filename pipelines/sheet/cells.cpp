#include "pipelines/sheet/cells.h"

#include "imaging/gpu/block_format.h"
#include "pipelines/pages/packing.h"
#include "support/error.h"
#include "support/text.h"

#include <bit>
#include <numeric>

namespace snug::tool {

Cells::Cells(PackOptions in_pixels, int32_t mip_levels, const BlockFormat *blocks)
    : texel_(1 << mip_levels), unit_(texel_ * (blocks ? blocks->side : 1)), packing_(std::move(in_pixels)) {
    if (packing_.width % unit_ != 0 || packing_.height % unit_ != 0 ||
        std::min(packing_.max_width, packing_.max_height) < unit_ ||
        (packing_.power_of_two && !std::has_single_bit(unsigned(unit_))))
        throw UsageError("with {}{}{}, a page's sides must be multiples of {}", blocks ? blocks->name : "",
                         blocks && mip_levels > 0 ? " and " : "",
                         mip_levels > 0 ? counted(size_t(mip_levels), "mip level") : "", unit_);
    for (int32_t *side : {&packing_.width, &packing_.height, &packing_.max_width, &packing_.max_height})
        *side /= unit_;
    // Filtering reaches one texel further, at every level.
    const int32_t gap = std::max(packing_.gap, mip_levels > 0 ? texel_ : 0);
    if (blocks) half_gap_ = in_whole_texels((gap + 1) / 2);
    packing_.gap = blocks ? 0 : units_for(gap);
    packing_.border = units_for(packing_.border);
    packing_.multiple /= std::gcd(packing_.multiple, unit_);
}

Size Cells::page_room() const {
    const auto room = [&](int32_t fixed, int32_t limit) {
        return (fixed != 0 ? fixed : limit) - 2 * packing_.border + packing_.gap;
    };
    return {room(packing_.width, packing_.max_width), room(packing_.height, packing_.max_height)};
}

Size Cells::size_of(const Region &region) const {
    const auto side = [&](int32_t pixels) {
        return units_for(inset(region) + in_whole_texels(pixels + region.extrude) + half_gap_);
    };
    return {side(region.size.w), side(region.size.h)};
}

Size Cells::size_with_gap(const Region &region) const {
    const Size size = size_of(region);
    return {size.w + packing_.gap, size.h + packing_.gap};
}

PackOptions Cells::packing_in_pixels() const {
    PackOptions options = packing_;
    for (int32_t *length : {&options.width, &options.height, &options.max_width, &options.max_height,
                            &options.gap, &options.border, &options.multiple})
        *length *= unit_;
    return options;
}

void Cells::find_oversize(const Sprites &sprites, std::string_view circumstance, bool offers_rotation,
                          std::vector<std::string> &faults) const {
    PackOptions options = packing_in_pixels();
    const auto fault_of = [&](Size cell, bool may_rotate) {
        options.rotate = may_rotate;
        return oversize_fault({cell.w * unit_, cell.h * unit_}, options, offers_rotation);
    };
    Size largest{};
    for (const Region &region : sprites.regions)
        largest = {std::max(largest.w, size_of(region).w), std::max(largest.h, size_of(region).h)};
    if (fault_of(largest, false).empty()) return;

    const SpriteSource *last_named = nullptr;
    for (const Sprite &sprite : sprites.sprites) {
        const Region &region = sprites.regions[sprite.region];
        const std::string fault = fault_of(size_of(region), region.may_rotate);
        if (fault.empty() || std::exchange(last_named, sprite.source) == sprite.source) continue;
        faults.push_back(fmt::format("{}: {}{}{}", sprite.source->path, circumstance,
                                     region.extrude > 0 || unit_ > 1 ? "with its margin, " : "", fault));
    }
}

} // namespace snug::tool
