#include "pipelines/sheet/page_set.h"

#include "pipelines/sheet/reuse.h"
#include "support/hash.h"

namespace snug::tool {

PageSet::PageSet(const Plane &plane, OutputNames names, const Painter &painter)
    : plane_(plane), names_(std::move(names)), painter_(painter), plans_(painter.plan_pages(names_)) {
    for (const PagePlan &plan : plans_) stored_.push_back({plan.size, content_hash(plan, plane.encoding), 0});
}

void PageSet::reuse(std::span<const StoredPage> before, const Reader &earlier, const SheetCache &cache,
                    const Context &context) {
    context.run("comparing", std::min(before.size(), plans_.size()), [&](size_t i) {
        const std::string name = names_.atlas().folder + names_.image_name(i, before.size());
        const auto read = [&] { return earlier.read_if_present(name).value_or(""); };
        reuse_page(plans_[i], before[i], read, cache, plane_.encoding);
    });
}

void PageSet::encode(std::vector<SharedImage> pixels, const Context &context) {
    std::vector<SharedImage> patches = painter_.paint_patches(plans_, std::move(pixels), context);
    images_ = compose_pages(std::move(plans_), std::move(patches), plane_.encoding, context);
}

void PageSet::remember(SheetCache &cache, const Context &context) {
    context.run("hashing", stored_.size(), [&](size_t i) {
        stored_[i].file = Hash().add(images_[i].bytes).value();
        cache.add_bands(stored_[i].file, images_[i].bands);
    });
}

} // namespace snug::tool
