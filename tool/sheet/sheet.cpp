#include "sheet/sheet.h"

#include "sheet/arrange.h"
#include "sheet/compose.h"
#include "sheet/find.h"
#include "sheet/load.h"
#include "sheet/write.h"

namespace snug::tool {

SheetResult build_sheet(const SheetJob &job, const Workers &workers) {
    const std::vector<fs::path> old_pages = job.names.find_earlier_pages();
    const Sources sources = find_sources(job.inputs, old_pages);
    const Sprites sprites = load_sprites(sources.files, {job.trim, job.dedupe}, job.packing, workers);
    Layout layout = arrange(sprites, job.packing, workers.progress);
    const Atlas atlas = describe_atlas(sprites, layout, job.names);
    std::vector<OutputFile> files = compose_pages(sprites, layout, job.names, workers);
    for (OutputFile &file : job.format->write(atlas)) files.push_back(std::move(file));
    std::vector<fs::path> written = write_atlas(files, job.names, sources.files, old_pages, *job.format);
    return {std::move(layout), sprites.sprites.size(), sprites.regions.size(), sources.passed_over,
            std::move(written)};
}

} // namespace snug::tool
