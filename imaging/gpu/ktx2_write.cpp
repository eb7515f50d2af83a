// As the KTX File Format Specification 2.0 and the Khronos Data Format Specification 1.3 lay it out.
#include "imaging/gpu/block_format.h"

namespace snug::tool {
namespace {

constexpr std::string_view kKtxIdentifier = "\xabKTX 20\xbb\r\n\x1a\n";
constexpr std::string_view kKtxMarkKey("snugpack\0", 9);
constexpr size_t kKtxHeaderBytes = 80;
constexpr size_t kKtxLevelEntryBytes = 24;

void pad_to_multiple(std::string &bytes, size_t unit) {
    bytes.resize((bytes.size() + unit - 1) / unit * unit);
}

void append_sample(std::string &descriptor, size_t first_bit, size_t bits, size_t channel) {
    append_words(descriptor, {first_bit | (bits - 1) << 16 | channel << 24, 0, 0, UINT32_MAX});
}

// This states the colour space and the alpha mode.
std::string data_format_descriptor(const Encoding &encoding) {
    constexpr size_t kVersion = 2, kBlockHeaderBytes = 24;
    constexpr size_t kBc1Model = 128, kBc3Model = 130, kAstcModel = 162;
    constexpr size_t kColour = 0, kColourWithAlpha = 1, kAlpha = 15, kLinearSample = 0x10;
    const BlockFormat &format = *encoding.blocks;
    std::string samples;
    size_t model = kAstcModel;
    if (format.kind == BlockKind::kAstc) {
        append_sample(samples, 0, 128, kColour);
    } else if (format.kind == BlockKind::kBc1) {
        model = kBc1Model;
        append_sample(samples, 0, 64, kColourWithAlpha);
    } else {
        model = kBc3Model;
        append_sample(samples, 0, 64, kAlpha | (encoding.has_srgb_format ? kLinearSample : 0));
        append_sample(samples, 64, 64, kColour);
    }
    const size_t primaries = encoding.channels == Channels::kData ? 0 : 1; // none, or BT.709
    const size_t transfer = encoding.has_srgb_format ? 2 : 1;
    const size_t flags = encoding.channels == Channels::kPremultiplied ? 1 : 0;
    const size_t block_bytes = kBlockHeaderBytes + samples.size();
    std::string descriptor;
    append_words(descriptor, {sizeof(uint32_t) + block_bytes, 0, kVersion | block_bytes << 16,
                              model | primaries << 8 | transfer << 16 | flags << 24,
                              size_t(format.side - 1) * 0x101, format.bytes, 0});
    return descriptor + samples;
}

// In the order of the keys.
std::string keys_and_values(std::string_view mark) {
    using namespace std::string_literals;
    std::string all;
    for (const std::string &entry : {"KTXwriter\0snugpack"s, std::string(kKtxMarkKey).append(mark)}) {
        append_words(all, {entry.size() + 1});
        all += entry + '\0';
        pad_to_multiple(all, sizeof(uint32_t));
    }
    return all;
}

// The smallest level comes first in the file, and last in the index.
std::string encode_ktx2(WholePage &page) {
    const BlockFormat &format = *page.encoding.blocks;
    const Size size = page.pixels.size();
    const std::vector<std::string> levels = compress_levels(page);
    const std::string descriptor = data_format_descriptor(page.encoding), values = keys_and_values(page.mark);
    const size_t descriptor_start = kKtxHeaderBytes + levels.size() * kKtxLevelEntryBytes;

    std::string file(kKtxIdentifier);
    append_words(file, {format.vulkan_number + size_t(page.encoding.has_srgb_format), 1, size_t(size.w),
                        size_t(size.h), 0, 0, 1, levels.size(), 0});
    append_words(file,
                 {descriptor_start, descriptor.size(), descriptor_start + descriptor.size(), values.size()});
    file.resize(descriptor_start);
    file += descriptor + values;
    pad_to_multiple(file, format.bytes);
    for (size_t level = levels.size(); level-- > 0;) {
        std::string entry;
        append_words(entry, {file.size(), 0, levels[level].size(), 0, levels[level].size(), 0});
        file.replace(kKtxHeaderBytes + level * kKtxLevelEntryBytes, entry.size(), entry);
        file += levels[level];
    }
    return file;
}

std::string read_ktx2_mark(std::string_view start) {
    const size_t key = start.rfind(kKtxMarkKey);
    if (!start.starts_with(kKtxIdentifier) || key == std::string_view::npos) return {};
    start.remove_prefix(key + kKtxMarkKey.size());
    return std::string(start.substr(0, start.find('\0')));
}

} // namespace

extern constexpr Encoder kKtx2Encoder{.name = "ktx2",
                                      .title = "KTX2",
                                      .extension = ".ktx2",
                                      .media_type = "image/ktx2",
                                      .encode = encode_ktx2,
                                      .usual_blocks = "astc-4x4",
                                      .read_mark = read_ktx2_mark};

} // namespace snug::tool
