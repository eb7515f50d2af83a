#include "hosts/cli/commands.h"
#include "hosts/cli/console.h"
#include "hosts/cli/progress_bar.h"
#include "hosts/replay/replay.h"
#include "pipelines/settings/values.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

constexpr const char *kReplayExamples =
    R"(The trace is a table with the columns frame, key, w and h: one row for each image that a frame draws.

Examples:
  snugpack replay trace.csv                                  at 512, 1024, 2048 and 4096
  snugpack replay trace.csv --size 1024 --size 2048x1024 --padding 1 --svg sizes.svg)";

struct ReplayFlags {
    std::string input;
    std::vector<Size> sizes{{512, 512}, {1024, 1024}, {2048, 2048}, {4096, 4096}};
    std::string svg;
    bool json = false;
    bool force = false;
    CacheOptions cache;
};

void print_table(std::span<const Replay> replays) {
    fmt::print("{:12}{:>9}{:>10}{:>12}{:>12}{:>11}{:>8}{:>11}{:>10}{:>14}{:>8}\n", "texture", "hit rate",
               "uploads", "Mpixels", "peak frame", "occupancy", "full", "too large", "deferred",
               "longest wait", "moves");
    for (const Replay &each : replays)
        fmt::print("{:12}{:8.2f}%{:10}{:12.2f}{:12.2f}{:10.1f}%{:8}{:11}{:10}{:14}{:8}\n",
                   fmt::format("{}x{}", each.texture.w, each.texture.h), 100 * each.hit_rate,
                   each.stats.uploads, double(each.stats.uploaded_pixels) / 1e6,
                   double(each.peak_upload) / 1e6, 100 * each.mean_occupancy, each.stats.full,
                   each.stats.too_large, each.stats.deferred, each.longest_wait, each.stats.moves);
}

void print_json(std::span<const Replay> replays) {
    fmt::print("{{\"textures\": [");
    for (const Replay &each : replays)
        fmt::print("{}\n {{\"width\": {}, \"height\": {}, \"hit_rate\": {}, \"hits\": {}, \"uploads\": {}, "
                   "\"uploaded_pixels\": {}, "
                   "\"peak_upload\": {}, \"evictions\": {}, \"occupancy\": {}, \"full\": {}, \"too_large\": "
                   "{}, \"deferred\": {}, \"longest_wait\": {}, \"moves\": {}}}",
                   &each == replays.data() ? "" : ",", each.texture.w, each.texture.h, each.hit_rate,
                   each.stats.hits, each.stats.uploads, each.stats.uploaded_pixels, each.peak_upload,
                   each.stats.evictions, each.mean_occupancy, each.stats.full, each.stats.too_large,
                   each.stats.deferred, each.longest_wait, each.stats.moves);
    fmt::print("]}}\n");
}

void run_replay(const ReplayFlags &flags) {
    const Stopwatch stopwatch;
    SvgOutput svg(flags.svg, flags.input, is_replay_svg, flags.force);
    const TextInput input(flags.input);
    const Trace trace = read_trace(input.text, input.name);
    input.tell_unused_columns(trace.unused_columns);

    std::vector<Replay> replays(flags.sizes.size());
    ProgressBar bar;
    bar.context(0).run("playing", replays.size(),
                       [&](size_t i) { replays[i] = replay(trace, flags.sizes[i], flags.cache); });
    bar.erase();

    svg.write_if_wanted([&] { return draw_svg(replays); });
    (flags.json ? print_json : print_table)(replays);
    flush_results();
    tell(fmt::format("{} of {} in {}, {}", counted(trace.uses.size(), "use"), counted(trace.key_count, "key"),
                     counted(trace.uses.back().frame + size_t{1}, "frame"), stopwatch.elapsed()));
}

} // namespace

Command replay_command() {
    const auto flags = std::make_shared<ReplayFlags>();
    std::vector<Size> &sizes = flags->sizes;
    const auto store_sizes = [&sizes](const Values &lists) {
        sizes.clear();
        for (const std::string &list : lists)
            for (const std::string_view text : split(list, ','))
                sizes.push_back(parse_size(text, SNUG_MAX_TEXTURE_SIDE));
    };
    const auto print_sizes = [&sizes] {
        std::string text;
        for (const Size size : sizes) text += (text.empty() ? "" : ",") + print_size(size);
        return text;
    };
    Command command{"replay", "Play a trace through the streaming cache, to choose a texture size",
                    kReplayExamples};
    SettingTable &table = command.settings;
    table.add_path("input", flags->input, "The table; - for standard input").as_argument("TRACE").required();
    table
        .add({"size", ValueType::kSize, "WxH|N", "A texture size; repeat it, or list several with commas",
              store_sizes, print_sizes})
        .as_list();
    CacheOptions &cache = flags->cache;
    table.add_number("padding", cache.padding, 0, 1024, "Pixels between items");
    table.add_number("alignment", cache.alignment, 1, 1024, "Items start at multiples of this");
    table.add_number("frames-in-flight", cache.frames_in_flight, 0, 1000,
                     "Earlier frames whose items must stay");
    table.add_number<int64_t>("upload-budget", cache.upload_budget, 0, INT64_MAX,
                              "Pixels per frame; 0 is no limit");
    table.add_switch("json", flags->json, "Print JSON in place of a table");
    table.add_path("svg", flags->svg, "Also draw each texture after the last frame");
    add_force(table, flags->force);
    command.run = [flags](const SettingTable & /*settings*/) { run_replay(*flags); };
    return command;
}

} // namespace snug::tool
