// A format turns a finished atlas into the data files that one kind of engine loads.
#pragma once

#include "sheet/atlas.h"

#include <array>
#include <span>
#include <string_view>

namespace snug::tool {

struct Format {
    std::string_view name;      // for --format
    std::string_view extension; // of the data file beside each page
    std::vector<OutputFile> (*write)(const Atlas &atlas);
};

std::vector<OutputFile> write_json_hash(const Atlas &atlas);

// The default comes first.
inline std::span<const Format> all_formats() {
    static constexpr std::array kFormats{Format{"json-hash", ".json", write_json_hash}};
    return kFormats;
}

} // namespace snug::tool
