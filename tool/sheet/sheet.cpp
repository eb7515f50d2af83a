#include "sheet/sheet.h"

#include "sheet/cells.h"
#include "sheet/formats/format.h"
#include "sheet/report/report.h"
#include "sheet/variant.h"
#include "support/error.h"

#include <set>

namespace snug::tool {
namespace {

std::vector<double> scales_of(const SheetJob &job) {
    if (!job.scales.empty()) return job.scales;
    return job.format->needs_double_scale ? std::vector{1.0, 2.0} : std::vector{job.source_scale};
}

// The only scale has no suffix, unless it was asked for by number.
std::string variant_suffix(const SheetJob &job, double scale) {
    return scale == 1 || (job.scales.empty() && !job.format->needs_double_scale) ? ""
                                                                                 : fmt::format("@{}x", scale);
}

void add_atlas_files(Atlas atlas, const Format &format, const OutputNames &names,
                     std::vector<OutputFile> &files, Notices &notices) {
    std::vector<DataText> texts = format.write(atlas, notices);
    for (AtlasPage &page : atlas.pages)
        files.push_back({names.atlas().folder / page.image_name, std::move(page.image), page.pixel_hash});
    for (DataText &text : texts)
        files.push_back(names.sealed_data_file(text.name, std::move(text.text), text.pages));
}

} // namespace

OutputNames names_for(const SheetJob &job) { return {job.output, job.format->data, job.image_type}; }

void refuse_contradictions(const SheetJob &job) {
    (void)names_for(job);
    (void)Cells(job);
    if (job.depfile.empty() && !job.depfile_target.empty())
        throw UsageError("--depfile-target needs --depfile");
}

BuiltSheet build_sheet(const SheetJob &job, Sources &sources, Deadline deadline, Notices &notices,
                       const Workers &workers) {
    const OutputNames names = names_for(job);
    const fs::path state_file = state_path(names.atlas());
    // A full build renews a state file that it finds, so that later incremental builds start from its layout.
    const bool keeps_state = job.incremental || fs::exists(state_file);
    const std::vector<State> before =
        job.incremental ? read_states(state_file, notices) : std::vector<State>();
    const std::vector<double> scales = scales_of(job);
    State after;
    BuiltSheet built;
    std::string report;
    std::set<std::string> pages_among_sources;
    for (size_t i = 0; i < scales.size(); ++i) {
        const OutputNames own = names.with_variant(variant_suffix(job, scales[i]));
        const Deadline share = deadline.part(1.0 / double(scales.size() - i));
        Variant variant = build_variant(
            {job, own, scales[i], sources, keeps_state ? &before : nullptr, share}, notices, workers);
        built.summaries.push_back((scales.size() > 1 ? fmt::format("@{}x: ", scales[i]) : "") +
                                  variant.summary);
        after[own.variant()] = std::move(variant.layout);
        for (const Source *page : variant.pages_among_sources) pages_among_sources.insert(page->path);
        if (!job.report.empty() && report.empty()) report = print_report(variant.atlas, job.format->turn);
        add_atlas_files(std::move(variant.atlas), *job.format, own, built.files, notices);
    }
    std::erase_if(sources.files,
                  [&](const Source &source) { return pages_among_sources.contains(source.path); });
    if (!report.empty()) built.files.push_back({job.report, std::move(report)});
    if (keeps_state) built.files.push_back({state_file, print_state(after)});
    return built;
}

} // namespace snug::tool
