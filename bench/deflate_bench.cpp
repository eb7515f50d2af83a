// Whole builds of a sheet with our DEFLATE, and with libdeflate at each level until its files are as small.
//
//     bench_deflate FOLDER...
//
// libdeflate gets the same bands, filters and threads. It cannot make parts of one stream, so its pages here
// are not valid PNG files; valid ones would cost it the threads within a page.
#include "builder/jobs/batch.h"
#include "builder/jobs/sheet_job.h"
#include "imaging/png_write.h"

#include <fmt/format.h>
#include <libdeflate.h>

#include <cmath>
#include <filesystem>
#include <random>

namespace snug::tool {
namespace {

int libdeflate_level = 1;

// The few rows that choose a band's filter are compressed at the quickest level.
std::string compress_with_libdeflate(std::span<const uint8_t> rows, size_t row_bytes) {
    using Compressor = std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>;
    constexpr size_t kMaxSampleRows = 8;
    thread_local std::map<int, Compressor> by_level;
    const int level = rows.size() <= kMaxSampleRows * row_bytes ? 1 : libdeflate_level;
    if (!by_level.contains(level))
        by_level.emplace(level, Compressor(libdeflate_alloc_compressor(level), libdeflate_free_compressor));
    thread_local std::vector<char> room;
    room.resize(std::max(room.size(), libdeflate_deflate_compress_bound(nullptr, rows.size())));
    return {room.data(), libdeflate_deflate_compress(by_level.at(level).get(), rows.data(), rows.size(),
                                                     room.data(), room.size())};
}

struct Cost {
    double seconds = HUGE_VAL, bytes = 0;
};

void build_once(const std::string &folder, const Encoder &encoder, Cost &best) {
    namespace fs = std::filesystem;
    const fs::path out = fs::temp_directory_path() / fmt::format("snugpack-bench-{}", std::random_device()());
    const auto job = std::make_shared<SheetJob>();
    job->inputs = {folder};
    job->output = (out / "atlas").string();
    job->packing().rotate = true;
    job->sheet.pages.encoder = &encoder;
    const auto measure = [&](const JobResult &result) {
        best = {std::min(best.seconds, std::chrono::duration<double>(result.time).count()), 0};
        for (const PageSummary &page : result.outcome.pages) best.bytes += double(fs::file_size(page.name));
    };
    const Jobs jobs{job};
    Batch(jobs, false, {{}, measure}).write();
    fs::remove_all(out);
}

void compare(const std::string &folder) {
    constexpr int kRuns = 3, kMaxLevel = 12;
    BandEncoder bands = *kPngEncoder.bands;
    bands.encode = [](const Image &rows) { return encode_png_band(rows, compress_with_libdeflate); };
    Encoder peer = kPngEncoder;
    peer.bands = &bands;
    fmt::print("{}\n{:>7}{:>14}{:>14}\n", folder, "level", "bytes / ours", "time / ours");
    Cost last{};
    for (libdeflate_level = 1; libdeflate_level <= kMaxLevel; ++libdeflate_level) {
        Cost ours, theirs;
        for (int run = 0; run < kRuns; ++run) {
            build_once(folder, kPngEncoder, ours);
            build_once(folder, peer, theirs);
        }
        const Cost ratio{theirs.seconds / ours.seconds, theirs.bytes / ours.bytes};
        fmt::print("{:7}{:14.3f}{:14.2f}\n", libdeflate_level, ratio.bytes, ratio.seconds);
        if (ratio.bytes <= 1) {
            // Between this level and the one before, as if some bands took each.
            const double share = libdeflate_level == 1 ? 0 : (1 - ratio.bytes) / (last.bytes - ratio.bytes);
            return fmt::print("At equal size, a build is {:.2f} times as fast with ours.\n\n",
                              share == 0 ? ratio.seconds : std::lerp(ratio.seconds, last.seconds, share));
        }
        last = ratio;
    }
    fmt::print("No level makes files as small.\n\n");
}

} // namespace
} // namespace snug::tool

int main(int argc, char **argv) try {
    if (argc < 2) throw std::runtime_error("usage: bench_deflate FOLDER...");
    for (const char *folder : std::span(argv, size_t(argc)).subspan(1)) snug::tool::compare(folder);
} catch (const std::exception &error) {
    (void)std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
