// An Aseprite file, by docs/ase-file-specs.md in Aseprite's repository. Its pixels stay compressed, in the
// file's bytes, until a frame is composed.
#pragma once

#include "imaging/annotations.h"
#include "imaging/aseprite/blend.h"

#include <array>
#include <map>
#include <string_view>

namespace snug::tool::aseprite {

// Each is the number of bytes in a pixel.
enum class ColourMode : uint8_t { kIndexed = 1, kGrey = 2, kRgba = 4 };

using Palette = std::array<Pixel, 256>;

// Rows of pixels, or of tiles' numbers.
struct StoredRows {
    std::string_view bytes{};
    bool is_compressed = true;
    int64_t w = 0, h = 0;
    size_t item_size = 0;
};

struct Tileset {
    Size tile;
    std::optional<StoredRows> pixels; // the tiles, one below the other; nothing if another file has them
    bool has_empty_zero;              // else the empty tile is the number with all bits set
};

// The bits of a tilemap's entry.
struct TileMasks {
    uint32_t number, flip_x, flip_y, transpose;
};

enum class LayerType : uint16_t { kImage, kGroup, kTilemap };

struct Layer {
    LayerType type;
    bool is_shown; // it is no reference layer, and neither it nor a group around it is hidden
    bool is_background;
    BlendMode mode = BlendMode::kNormal;
    uint8_t opacity = 255;
    uint32_t tileset = 0;
    std::optional<size_t> group{}; // that holds it
};

struct Cel {
    int32_t x, y;
    uint8_t opacity;
    int32_t z_index;
    StoredRows rows{};
    std::optional<TileMasks> tiles{}; // if it is a tilemap
};

struct Frame {
    int32_t duration;
    std::shared_ptr<const Palette> palette;
    std::map<size_t, Cel> cels{}; // by layer, of those that are shown; a linked one is a copy
};

struct Document {
    std::string name; // for errors
    Size size{};
    ColourMode colours = ColourMode::kRgba;
    uint8_t clear_index = 0;
    bool isolates_groups = false; // each is composed by itself, and has a blend mode and an opacity
    std::vector<Layer> layers{};  // from the bottom up, each group before its content
    std::map<uint32_t, Tileset> tilesets{};
    std::vector<Frame> frames{}; // at least one
    Annotations annotations{};
};

bool starts_like_document(std::string_view start);

// `file` must outlive the result. Takes time and memory by the file's length, whatever sizes it claims.
// Throws an Error with `name`.
Document parse_document(const std::string &name, std::string_view file);

} // namespace snug::tool::aseprite
