// libFuzzer's entry points. One program holds all targets, so that they are built and linted as one unit:
//
//     fuzzer --target=NAME [libFuzzer's flags] [corpus or file]
#include "fuzz/targets.h"

#include <map>
#include <string_view>

namespace snug::test {
namespace {

using Target = void (*)(std::span<const uint8_t>);

Target chosen_target = nullptr;

Target target_for(std::string_view flag) {
    const std::map<std::string_view, Target> targets{
        {"animation", fuzz_animation},
        {"aseprite", fuzz_aseprite},
        {"journal", fuzz_journal},
        {"atlas_data", fuzz_atlas_data},
        {"characters", fuzz_characters},
        {"kerning", fuzz_kerning},
        {"mosaic", fuzz_mosaic},
        {"operations", fuzz_operations},
        {"pack", fuzz_pack},
        {"page_mark", fuzz_page_mark},
        {"project", fuzz_project},
        {"size_table", fuzz_size_table},
        {"stamp", fuzz_stamp},
        {"state", fuzz_state},
        {"template", fuzz_template},
        {"tilt", fuzz_tilt},
        {"trace", fuzz_trace},
        {"wallpaper_record", fuzz_wallpaper_record},
        {"cache", fuzz_cache},
        {"glob", fuzz_glob},
        {"exif", fuzz_exif},
        {"heif", fuzz_heif},
    };
    constexpr std::string_view kFlag = "--target=";
    const auto found = flag.starts_with(kFlag) ? targets.find(flag.substr(kFlag.size())) : targets.end();
    return found == targets.end() ? nullptr : found->second;
}

} // namespace
} // namespace snug::test

// NOLINTBEGIN(readability-identifier-naming,readability-non-const-parameter): libFuzzer's declarations
extern "C" int LLVMFuzzerInitialize(int *argc, char ***argv) {
    using namespace snug::test;
    for (const char *flag : std::span(*argv, size_t(*argc)))
        if (const Target target = target_for(flag)) chosen_target = target;
    require(chosen_target != nullptr, "give --target=NAME, for a file NAME_fuzzer.cpp in tests/fuzz");
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    snug::test::chosen_target({data, size});
    return 0;
}
// NOLINTEND(readability-identifier-naming,readability-non-const-parameter)
