#include "sheet/sheet.h"

#include "pages/compose.h"
#include "pages/write.h"
#include "sheet/arrange.h"
#include "sheet/find.h"
#include "sheet/load.h"

namespace snug::tool {

SheetResult build_sheet(const SheetJob &job, const Workers &workers) {
    const std::vector<EarlierPage> earlier = job.names.find_earlier_pages();
    std::vector<fs::path> old_pages;
    for (const EarlierPage &page : earlier) old_pages.push_back(page.image);
    const Sources sources = find_sources(job.inputs, old_pages);
    const Sprites sprites = load_sprites(sources.files, {job.trim, job.dedupe}, job.packing, workers);
    Layout layout = arrange(sprites, job.packing, workers.progress);
    const Atlas atlas = describe_atlas(sprites, layout, job.names);
    std::vector<PagePlan> plans;
    for (const Size size : layout.pages()) plans.push_back({plans.size(), size, {}});
    for (size_t i = 0; i < layout.size(); ++i)
        plans[size_t(layout[i].page)].patches.push_back({&sprites.regions[i], layout[i].x, layout[i].y,
                                                         layout[i].rotated ? Turn::kClockwise : Turn::kNone});
    Update update;
    for (std::string &bytes : compose_pages(plans, job.names, workers))
        update.files.push_back({job.names.image_name(update.files.size(), plans.size()), std::move(bytes)});
    for (OutputFile &file : job.format->write(atlas)) update.files.push_back(std::move(file));
    std::vector<fs::path> written;
    for (OutputFile &file : update.files) written.push_back(file.path = job.names.folder() / file.path);
    update.leftovers = leftover_files(earlier, update.files);
    std::vector<fs::path> inputs;
    for (const Source &source : sources.files) inputs.push_back(source.path);
    apply_update(update, job.names, inputs);
    return {std::move(layout), sprites.sprites.size(), sprites.regions.size(), sources.passed_over,
            std::move(written)};
}

} // namespace snug::tool
