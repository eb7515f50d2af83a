#include "imaging/aseprite/palette.h"

namespace snug::tool::aseprite {

void PaletteReader::read(Fields chunk) {
    constexpr uint16_t kHasName = 1;
    has_new_kind_ = true;
    const uint32_t size = chunk.u32(), first = chunk.u32(), last = chunk.u32();
    chunk.skip(8);
    if (size > 0) resize(size);
    for (uint64_t index = first; index <= last; ++index) {
        const uint16_t flags = chunk.u16();
        set(size_t(index), {chunk.u8(), chunk.u8(), chunk.u8(), chunk.u8()});
        if (flags & kHasName) chunk.text();
    }
}

void PaletteReader::read_old(Fields chunk, int bits) {
    if (has_new_kind_) return;
    const auto channel = [&] {
        const int value = chunk.u8();
        return uint8_t(value << (8 - bits) | value >> (2 * bits - 8));
    };
    size_t index = 0;
    for (int packets = chunk.u16(); packets > 0; --packets) {
        index += chunk.u8();
        const int count = chunk.u8();
        for (int left = count == 0 ? 256 : count; left > 0; --left)
            set(index++, {channel(), channel(), channel(), 255});
    }
}

std::shared_ptr<const Palette> PaletteReader::current() {
    if (!shared_) shared_ = std::make_shared<Palette>(colours_);
    return shared_;
}

void PaletteReader::resize(size_t size) {
    size = std::min(size, colours_.size());
    for (size_t i = std::min(size, size_); i < std::max(size, size_); ++i)
        set(i, {0, 0, 0, uint8_t(i < size ? 255 : 0)});
    size_ = size;
}

// A palette may be longer than a pixel can reach.
void PaletteReader::set(size_t index, Pixel colour) {
    if (index >= colours_.size()) return;
    colours_[index] = colour;
    shared_.reset();
}

} // namespace snug::tool::aseprite
