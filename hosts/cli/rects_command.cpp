#include "hosts/cli/commands.h"
#include "hosts/cli/console.h"
#include "hosts/cli/progress_bar.h"
#include "hosts/rects/report.h"
#include "hosts/rects/stock.h"
#include "pipelines/pages/packing.h"
#include "pipelines/settings/packing.h"
#include "support/error.h"
#include "support/text.h"

namespace snug::tool {
namespace {

constexpr const char *kRectsExamples =
    R"(The table has the columns w and h, and optionally id and count; or no header, and rows like 64,32 or 64x32.

Examples:
  snugpack rects sizes.csv                              the smallest box
  snugpack rects sizes.csv --width 1024 --json          the least height at this width
  snugpack rects sizes.csv --size 512x512 --rotate      the fewest pages of this size
  snugpack rects sizes.csv --size 1024 --scale-to-fit   the largest scale that fits one page
  snugpack rects parts.csv --stock 2440x1220,cost=40 --stock 1200x600,count=3,cost=0
                                                        the cheapest pages from a stock
  snugpack rects sizes.csv --effort optimal             the smallest box, proved
  snugpack rects sizes.csv --tilt --size 163            fit one page, at any angles
  printf '60x40\n30x30\n' | snugpack rects - --svg box.svg)";

struct RectsFlags {
    std::string input;
    std::string svg;
    bool json = false;
    bool tilt = false;
    bool scales = false;
    bool force = false;
    std::vector<Stock> stock;
    PackSettings packing;
};

SizeTable read_table(const RectsFlags &flags) {
    const TextInput input(flags.input);
    SizeTable table(input.text, input.name);
    input.tell_unused_columns(table.unused_columns());
    return table;
}

// Runs `search` with a progress bar. Ctrl-C, if it is among `signals`, ends it with the best layout so far.
template <class Search> auto search_at_terminal(const PackOptions &options, Signals signals, Search search) {
    const Interruption interruption(signals);
    ProgressBar bar;
    return search(Context{options.threads, Deadline(options.time_limit), std::ref(bar),
                          [&] { return interruption.was_requested(); }});
}

Layout pack_as_asked(const RectsFlags &flags, std::span<const Size> sizes, const PackOptions &options) {
    if (!flags.stock.empty()) return pack_stock(sizes, flags.stock, options);
    return flags.scales ? pack_scaled(sizes, options) : pack(sizes, options);
}

Layout pack_table(const RectsFlags &flags, const SizeTable &table, const PackOptions &options) {
    Layout layout = search_at_terminal(
        options, may_search_long(options) ? Signals::kCtrlC : Signals::kNone, [&](const Context &context) {
            return refuse_general_fault(
                pack_as_asked(flags, table.sizes(), in_context(options, "packing", context)));
        });
    if (layout) return layout;
    const std::string fault =
        flags.stock.empty() ? oversize_fault(table.sizes()[layout.error_item()], options) : "";
    throw Error("{}: {}", table.origin(layout.error_item()), fault.empty() ? layout.error_text() : fault);
}

std::string goal_note(const RectsFlags &flags, const Layout &layout) {
    if (!flags.stock.empty()) return fmt::format(", cost {:.10g}", layout.cost());
    return flags.scales ? fmt::format(", scale {:.6g}", layout.scale()) : "";
}

// What the search for a proof reached, where it fell short.
std::string bound_note(const Layout &layout, const PackOptions &options) {
    if (options.effort != Effort::kOptimal || layout.proved_optimal() || layout.left_out_count() > 0)
        return {};
    if (layout.lower_bound_pages() < layout.pages().size())
        return fmt::format(" (not proved optimal: at least {})", counted(layout.lower_bound_pages(), "page"));
    int64_t area = 0;
    for (const Size page : layout.pages()) area += int64_t{page.w} * page.h;
    return fmt::format(" (not proved optimal: area {}, at least {})", area, layout.lower_bound_area());
}

template <class Result>
void write_results(const RectsFlags &flags, SvgOutput &svg, const SizeTable &table, const Result &result,
                   auto... more) {
    svg.write_if_wanted([&] { return draw_svg(table, result); });
    if (flags.json)
        print_json(stdout, table, result, more...);
    else
        print_text(stdout, table, result);
    flush_results();
}

void run_tilted_rects(const RectsFlags &flags) {
    const Stopwatch stopwatch;
    const PackOptions options = flags.packing.resolved();
    check_tilt_options(options);
    SvgOutput svg(flags.svg, flags.input, is_layout_svg, flags.force);
    const SizeTable table = read_table(flags);
    if (table.sizes().size() > SNUG_MAX_TILTED_ITEMS)
        tell(fmt::format("{}: over {} items are only packed upright", table.name(), SNUG_MAX_TILTED_ITEMS));
    const TiltedPage page = search_at_terminal(options, Signals::kCtrlC, [&](const Context &context) {
        return tilt_table(table, options, context);
    });
    write_results(flags, svg, table, page);
    tell(fmt::format("{} on {} ({}x{}), {:.2f}% waste{}, {}",
                     counted(page.poses.size() - page.left_out_count(), "item"),
                     counted(page.pages().size(), "page"), page.size.w, page.size.h, 100 * page.waste,
                     page.proved_optimal ? " (optimal)" : "", stopwatch.elapsed()));
    if (!page.fault.empty()) throw Error("{}", page.fault);
}

void run_rects(const RectsFlags &flags) {
    const Stopwatch stopwatch;
    const PackOptions options = flags.packing.resolved();
    if (flags.scales && (options.width == 0 || options.height == 0))
        throw UsageError("--scale-to-fit needs --size");
    if (const Layout empty = pack_as_asked(flags, {}, options); !empty)
        throw UsageError("{}", empty.error_text());
    SvgOutput svg(flags.svg, flags.input, is_layout_svg, flags.force);
    SizeTable table = read_table(flags);
    const Layout layout = pack_table(flags, table, options);
    if (flags.scales) table.scale_by(layout.scale());
    write_results(flags, svg, table, layout, !flags.stock.empty());
    const std::string note = goal_note(flags, layout);
    tell(fmt::format("{} on {}{}, {}", counted(layout.size() - layout.left_out_count(), "item"),
                     describe(layout), note.empty() ? bound_note(layout, options) : note,
                     stopwatch.elapsed()));
    if (layout.left_out_count() == 0) return;
    const auto first = size_t(std::ranges::find(layout, -1, &Placement::page) - layout.begin());
    const bool is_certain = layout.lower_bound_pages() > layout.pages().size();
    throw Error("{}: no room on {} (left out: {}); {}; {}", table.origin(first),
                counted(layout.pages().size(), "page"), counted(layout.left_out_count(), "item"),
                is_certain ? "the items cannot all fit" : "no layout of all the items was found",
                flags.stock.empty() ? advice_for_more_room(options) : "add to --stock");
}

} // namespace

Command rects_command() {
    const auto flags = std::make_shared<RectsFlags>();
    Command command{"rects", "Pack a table of sizes and print the positions", kRectsExamples};
    SettingTable &table = command.settings;
    table.add_path("input", flags->input, "The table; - for standard input").as_argument("FILE").required();
    table.add_switch("json", flags->json, "Print JSON in place of a table");
    table.add_path("svg", flags->svg, "Also draw the layout, with its waste in red");
    add_force(table, flags->force);
    add_pack_settings(table, flags->packing);
    table.start_group("Items");
    table.add_switch("tilt", flags->tilt, "Allow any angle, on one page; strongest up to some 30 items");
    table
        .add_switch("scale-to-fit", flags->scales,
                    "Scale all items alike, as large as fits one page of --size")
        .excludes({"tilt"});
    table.start_group("Pages");
    add_stock(table, flags->stock)
        .excludes({"tilt", "scale-to-fit", "size", "width", "height", "max-size", "max-pages"});
    command.run = [flags](const SettingTable & /*settings*/) {
        (flags->tilt ? run_tilted_rects : run_rects)(*flags);
    };
    return command;
}

} // namespace snug::tool
