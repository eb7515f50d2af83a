// The target NAME is in NAME_fuzzer.cpp, and starts from the files in seeds/NAME. An exception that escapes
// from it is a finding.
#pragma once

#include "support/require.h"

#include <cstdint>
#include <span>

namespace snug::test {

void fuzz_animation(std::span<const uint8_t> bytes);
void fuzz_aseprite(std::span<const uint8_t> bytes);
void fuzz_atlas_data(std::span<const uint8_t> bytes);
void fuzz_cache(std::span<const uint8_t> bytes);
void fuzz_characters(std::span<const uint8_t> bytes);
void fuzz_exif(std::span<const uint8_t> bytes);
void fuzz_glob(std::span<const uint8_t> bytes);
void fuzz_heif(std::span<const uint8_t> bytes);
void fuzz_journal(std::span<const uint8_t> bytes);
void fuzz_kerning(std::span<const uint8_t> bytes);
void fuzz_mosaic(std::span<const uint8_t> bytes);
void fuzz_operations(std::span<const uint8_t> bytes);
void fuzz_pack(std::span<const uint8_t> bytes);
void fuzz_page_mark(std::span<const uint8_t> bytes);
void fuzz_project(std::span<const uint8_t> bytes);
void fuzz_size_table(std::span<const uint8_t> bytes);
void fuzz_stamp(std::span<const uint8_t> bytes);
void fuzz_state(std::span<const uint8_t> bytes);
void fuzz_template(std::span<const uint8_t> bytes);
void fuzz_tilt(std::span<const uint8_t> bytes);
void fuzz_trace(std::span<const uint8_t> bytes);
void fuzz_wallpaper_record(std::span<const uint8_t> bytes);

} // namespace snug::test
