#include "hosts/replay/trace.h"

#include "hosts/table/header.h"
#include "hosts/table/row.h"

#include <array>
#include <unordered_map>

namespace snug::tool {
namespace {

constexpr std::array kTraceColumns{Column{"frame", {}, true}, Column{"key", {}, true},
                                   Column{"w", {"width"}, true}, Column{"h", {"height"}, true}};

} // namespace

Trace read_trace(std::string_view text, const std::string &name) {
    const std::optional<Header> header = find_header(text, kTraceColumns, name);
    if (!header) throw Error("{}: there is no header with the columns frame, key, w and h", name);
    Trace trace{{}, 0, header->unused};
    std::unordered_map<std::string, uint32_t> keys;
    int64_t last_frame = 0;
    const size_t open_quote = for_each_csv_row(text, header->separator, name, [&](const CsvRow &cells) {
        if (cells.line <= header->line) return true;
        const TableRow row(cells, name);
        row.check_length(header->cell_count);
        const int64_t frame = row.number("frame", row.cell(header->position("frame")), INT64_MAX);
        if (frame < last_frame)
            row.fail(fmt::format("frame {} follows frame {}; sort the rows by frame", frame, last_frame));
        const std::string key(row.cell(header->position("key")));
        if (key.empty()) row.fail("the key is missing");
        const Size size{int32_t(row.number("width", row.cell(header->position("w")), SNUG_MAX_SIDE)),
                        int32_t(row.number("height", row.cell(header->position("h")), SNUG_MAX_SIDE))};
        const uint32_t number =
            trace.uses.empty() ? 0 : trace.uses.back().frame + uint32_t(frame != last_frame);
        trace.uses.push_back({number, keys.try_emplace(key, uint32_t(keys.size())).first->second, size});
        last_frame = frame;
        return true;
    });
    if (open_quote != 0) throw Error("{}:{}: a quote is never closed", name, open_quote);
    if (trace.uses.empty()) throw Error("{}: the trace has no rows", name);
    trace.key_count = keys.size();
    return trace;
}

} // namespace snug::tool
