// Photo layouts for C++20:
//
//     const snug::Mosaic mosaic = snug::arrange_mosaic(photos, {.width = 1280, .height = 720, .gap = 4});
//     if (!mosaic) return fail(mosaic.error_text());
//     for (size_t i = 0; i < photos.size(); ++i) draw(photos[i], mosaic[i].crop, mosaic[i].place);
//
// <snugpack/mosaic.h> describes each option and result. Failures are values, as in pack.hpp.
#pragma once

#include <snugpack/require_cpp20.hpp>
#ifdef SNUG_HAS_CPP20

#include <snugpack/mosaic.h>
#include <snugpack/pack.hpp>

namespace snug {

using Tile = snug_tile;

enum class MosaicFit { kCrop, kScale, kNone };
enum class MosaicCost { kAxis, kArea };

// New fields are only ever added at the end, so designated initialisers keep compiling.
struct MosaicOptions {
    int32_t width = 1920;
    int32_t height = 1080;
    MosaicFit fit = MosaicFit::kCrop;
    int32_t per_page = 0;
    int32_t gap = 0;
    int32_t border = 0;
    double max_crop = 1;
    MosaicCost cost = MosaicCost::kAxis;
    int32_t tolerance = 0;
    uint64_t seed = 0;
    int32_t threads = 1;
    std::function<bool(const Progress &)> progress{};
    snug_allocator allocator{};
    std::vector<uint32_t> subjects{}; // photos beyond its end have no copies
    std::vector<Rect> screens{};
    bool keep_order = false;
};

// A range of tiles, in the order of the photos.
class Mosaic : public wrapper::Result<snug_mosaic, snug_mosaic_free> {
  public:
    using Result::Result;

    const Tile &operator[](size_t photo) const { return plain().tiles[photo]; }
    const Tile *begin() const { return plain().tiles; }
    const Tile *end() const { return plain().tiles + size(); }

    size_t page_count() const { return plain().page_count; }
    double coverage() const { return plain().coverage; }
    double mean_crop() const { return plain().mean_crop; }
    double worst_crop() const { return plain().worst_crop; }
};

// Takes a range of anything that snug::pack takes.
template <class Photos>
[[nodiscard]] Mosaic arrange_mosaic(const Photos &photos, const MosaicOptions &options = {}) {
    std::vector<Size> sizes;
    if constexpr (requires { std::size(photos); }) sizes.reserve(std::size(photos));
    for (const auto &photo : photos) sizes.push_back(wrapper::size_of(photo));

    wrapper::ProgressCall call{options.progress};
    snug_mosaic_options plain = snug_mosaic_defaults();
    plain.width = options.width;
    plain.height = options.height;
    plain.fit = static_cast<snug_mosaic_fit>(options.fit);
    plain.per_page = options.per_page;
    plain.gap = options.gap;
    plain.border = options.border;
    plain.max_crop = options.max_crop;
    plain.cost = static_cast<snug_mosaic_cost>(options.cost);
    plain.tolerance = options.tolerance;
    plain.seed = options.seed;
    plain.threads = options.threads;
    plain.progress = options.progress ? wrapper::ProgressCall::enter : nullptr;
    plain.progress_user = &call;
    plain.allocator = options.allocator;
    std::vector<uint32_t> subjects = options.subjects;
    if (!subjects.empty()) subjects.resize(sizes.size());
    plain.subjects = subjects.empty() ? nullptr : subjects.data();
    plain.screens = options.screens.data();
    plain.screen_count = static_cast<int32_t>(options.screens.size());
    plain.keep_order = options.keep_order;

    snug_mosaic mosaic{};
    const snug_status status = snug_mosaic_arrange(sizes.data(), sizes.size(), &plain, &mosaic);
    Mosaic result(status, mosaic, sizes.size());
    if (call.thrown) std::rethrow_exception(call.thrown);
    return result;
}

} // namespace snug

#endif
