#include "imaging/aseprite/document.h"

#include "imaging/aseprite/annotation_reader.h"
#include "imaging/aseprite/palette.h"

namespace snug::tool::aseprite {
namespace {

constexpr size_t kMaxLayers = 65536, kMaxGroupDepth = 64, kMaxTilesets = 65536, kMaxCels = size_t{1} << 20;

enum class ChunkType : uint16_t {
    kOldPalette = 4,
    kSixBitPalette = 11,
    kSixBitPaletteOfSpecification = 0x11, // Aseprite itself takes the number for decimal
    kLayer = 0x2004,
    kCel = 0x2005,
    kTags = 0x2018,
    kPalette = 0x2019,
    kOldSlices = 0x2021,
    kSlice = 0x2022,
    kTileset = 0x2023,
};

enum class CelType : uint16_t { kRaw, kLinked, kCompressed, kTilemap };

struct Header {
    size_t frame_count;
    Size size;
    ColourMode colours;
    bool has_layer_opacity, isolates_groups;
    int32_t duration; // of a frame that gives none
    uint8_t clear_index;
    size_t palette_size;
};

Fields take_from_file(Fields &file, size_t count) {
    if (count > file.left()) throw Error("{}: the Aseprite file is cut short", file.name());
    return {file.name(), file.take(count)};
}

Header read_header(Fields &file) {
    Fields fields = take_from_file(file, 128);
    Header header{};
    fields.skip(6);
    header.frame_count = fields.u16();
    header.size = {fields.u16(), fields.u16()};
    const int bits = fields.u16();
    if (bits != 8 && bits != 16 && bits != 32)
        throw_damaged(file.name(), fmt::format("it has {} bits to a pixel", bits));
    if (header.frame_count == 0) throw_damaged(file.name(), "it has no frames");
    header.colours = ColourMode(bits / 8);
    const uint32_t flags = fields.u32();
    header.has_layer_opacity = (flags & 1) != 0;
    header.isolates_groups = (flags & 2) != 0;
    const int32_t duration = fields.u16();
    header.duration = duration > 0 ? duration : kUsualFrameDuration;
    fields.skip(8);
    header.clear_index = fields.u8();
    fields.skip(3);
    const size_t palette_size = fields.u16();
    header.palette_size = palette_size > 0 ? palette_size : 256;
    return header;
}

class Parser {
  public:
    Parser(const std::string &name, std::string_view bytes)
        : name_(name), file_(name, bytes),
          header_(read_header(file_)), document_{name, header_.size, header_.colours, header_.clear_index,
                                                 header_.isolates_groups},
          palette_(header_.palette_size), annotations_(header_.size, header_.frame_count) {}

    Document parse() {
        while (document_.frames.size() < header_.frame_count) read_frame();
        document_.annotations = annotations_.take();
        return std::move(document_);
    }

  private:
    void read_frame() {
        constexpr uint32_t kFrameHeaderSize = 16, kChunkHeaderSize = 6;
        Fields start = take_from_file(file_, kFrameHeaderSize);
        const uint32_t size = start.u32();
        if (start.u16() != 0xf1fa || size < kFrameHeaderSize)
            throw_damaged(name_, "a frame has a wrong header");
        const uint32_t old_count = start.u16();
        const int32_t duration = start.u16();
        start.skip(2);
        const uint32_t new_count = start.u32();
        document_.frames.push_back({duration > 0 ? duration : header_.duration, nullptr});
        Fields chunks = take_from_file(file_, size - kFrameHeaderSize);
        for (uint32_t left = new_count > 0 ? new_count : old_count; left > 0; --left) {
            const uint32_t length = chunks.u32();
            const auto type = ChunkType(chunks.u16());
            if (length < kChunkHeaderSize || length - kChunkHeaderSize > chunks.left())
                throw_damaged(name_, "a chunk has a wrong length");
            read_chunk(type, {name_, chunks.take(length - kChunkHeaderSize)});
        }
        document_.frames.back().palette = palette_.current();
    }

    // Other chunks change no pixel.
    void read_chunk(ChunkType type, Fields chunk) {
        switch (type) {
        case ChunkType::kOldPalette: return palette_.read_old(chunk, 8);
        case ChunkType::kSixBitPalette:
        case ChunkType::kSixBitPaletteOfSpecification: return palette_.read_old(chunk, 6);
        case ChunkType::kPalette: return palette_.read(chunk);
        case ChunkType::kLayer: return read_layer(chunk);
        case ChunkType::kCel: return read_cel(chunk);
        case ChunkType::kTileset: return read_tileset(chunk);
        case ChunkType::kTags: return annotations_.read_tags(chunk);
        case ChunkType::kSlice: return annotations_.read_slice(chunk);
        case ChunkType::kOldSlices: return read_old_slices(chunk);
        }
    }

    void read_old_slices(Fields chunk) {
        uint32_t left = chunk.u32();
        chunk.skip(8);
        for (; left > 0; --left) annotations_.read_slice(chunk);
    }

    [[noreturn]] void throw_unknown(const char *what, unsigned number) const {
        throw Error("{}: the Aseprite file has {} {}, which is not known; hide that layer, or export a PNG",
                    name_, what, number);
    }

    void read_layer(Fields chunk) {
        constexpr uint16_t kVisible = 1, kBackground = 8, kReference = 64;
        refuse_over(name_, document_.layers.size() + 1, kMaxLayers, "layers");
        const uint16_t flags = chunk.u16();
        Layer layer{LayerType(chunk.u16()), (flags & (kVisible | kReference)) == kVisible,
                    (flags & kBackground) != 0};
        put_in_group(layer, chunk.u16());
        chunk.skip(4);
        const auto mode = BlendMode(chunk.u16());
        const uint8_t opacity = chunk.u8();
        chunk.skip(3);
        chunk.text();
        if (layer.type == LayerType::kTilemap) layer.tileset = chunk.u32();
        if (!layer.is_background && (layer.type != LayerType::kGroup || header_.isolates_groups)) {
            layer.mode = mode;
            if (header_.has_layer_opacity) layer.opacity = opacity;
        }
        if (layer.is_shown && layer.type > LayerType::kTilemap)
            throw_unknown("layer type", unsigned(layer.type));
        if (layer.is_shown && layer.mode > BlendMode::kDivide) throw_unknown("blend mode", unsigned(mode));
        if (layer.type == LayerType::kGroup) open_groups_.push_back(document_.layers.size());
        document_.layers.push_back(layer);
    }

    void put_in_group(Layer &layer, size_t depth) {
        if (depth > open_groups_.size()) throw_damaged(name_, "a layer's group is missing");
        refuse_over(name_, depth, kMaxGroupDepth, "groups within each other");
        open_groups_.resize(depth);
        if (depth == 0) return;
        layer.group = open_groups_.back();
        layer.is_shown &= document_.layers[open_groups_.back()].is_shown;
    }

    void read_cel(Fields chunk) {
        const size_t layer = chunk.u16();
        if (layer >= document_.layers.size() || document_.layers[layer].type == LayerType::kGroup)
            throw_damaged(name_, "a cel's layer is missing");
        if (!document_.layers[layer].is_shown) return;
        refuse_over(name_, ++cel_count_, kMaxCels, "cels");
        Cel cel{chunk.i16(), chunk.i16(), chunk.u8(), 0};
        const auto type = CelType(chunk.u16());
        cel.z_index = chunk.i16();
        chunk.skip(5);
        if (type > CelType::kTilemap) throw_unknown("cel type", unsigned(type));
        type == CelType::kLinked ? link_cel(cel, layer, chunk.u16()) : read_cel_rows(cel, type, chunk);
        if (cel.rows.w == 0 || cel.rows.h == 0) return;
        if (cel.tiles && document_.layers[layer].type != LayerType::kTilemap)
            throw_damaged(name_, "a tilemap lies on a layer without tiles");
        document_.frames.back().cels.insert_or_assign(layer, cel);
    }

    // As in Aseprite, a link to nothing is an empty cel.
    void link_cel(Cel &cel, size_t layer, size_t frame) const {
        if (frame >= document_.frames.size()) return;
        const auto found = document_.frames[frame].cels.find(layer);
        if (found == document_.frames[frame].cels.end()) return;
        cel.rows = found->second.rows;
        cel.tiles = found->second.tiles;
    }

    void read_cel_rows(Cel &cel, CelType type, Fields chunk) const {
        cel.rows = {{}, type != CelType::kRaw, chunk.u16(), chunk.u16(), size_t(header_.colours)};
        if (type == CelType::kTilemap) {
            const size_t bits = chunk.u16();
            cel.tiles = {chunk.u32(), chunk.u32(), chunk.u32(), chunk.u32()};
            if ((bits != 8 && bits != 16 && bits != 32) || cel.tiles->number == 0)
                throw_damaged(name_, "a tilemap has a wrong header");
            cel.rows.item_size = bits / 8;
            chunk.skip(10);
        }
        cel.rows.bytes = chunk.take(chunk.left());
        check_length(cel.rows);
    }

    void read_tileset(Fields chunk) {
        constexpr uint32_t kIsLinked = 1, kIsEmbedded = 2, kHasEmptyZero = 4;
        refuse_over(name_, document_.tilesets.size() + 1, kMaxTilesets, "tilesets");
        const uint32_t id = chunk.u32(), flags = chunk.u32(), count = chunk.u32();
        Tileset tileset{{chunk.u16(), chunk.u16()}, std::nullopt, (flags & kHasEmptyZero) != 0};
        if (tileset.tile.w == 0 || tileset.tile.h == 0) throw_damaged(name_, "its tiles have no pixels");
        chunk.skip(16);
        chunk.text();
        if (flags & kIsLinked) chunk.skip(8);
        if (flags & kIsEmbedded) {
            refuse_over(name_,
                        tile_pixels_ += uint64_t{count} * uint64_t(tileset.tile.w) * uint64_t(tileset.tile.h),
                        kMaxPixels, "pixels in all tilesets");
            tileset.pixels = {count > 0 ? chunk.take(chunk.u32()) : "", count > 0, tileset.tile.w,
                              int64_t{count} * tileset.tile.h, size_t(header_.colours)};
            check_length(*tileset.pixels);
        }
        document_.tilesets.insert_or_assign(id, tileset);
    }

    // So that no memory is taken on a short file's word.
    void check_length(const StoredRows &rows) const {
        constexpr uint64_t kBestDeflateRatio = 1032;
        const auto items = uint64_t(rows.w * rows.h);
        refuse_over(name_, items, kMaxPixels, "pixels or tiles in a cel");
        if (items * rows.item_size > rows.bytes.size() * (rows.is_compressed ? kBestDeflateRatio : 1))
            throw_damaged(name_, "an image has fewer pixels than its size says");
    }

    const std::string &name_;
    Fields file_;
    Header header_;
    Document document_;
    PaletteReader palette_;
    AnnotationReader annotations_;
    std::vector<size_t> open_groups_; // from the outermost in
    uint64_t cel_count_ = 0, tile_pixels_ = 0;
};

} // namespace

bool starts_like_document(std::string_view start) {
    return start.size() >= 6 && little_endian(start.substr(4, 2)) == 0xa5e0;
}

Document parse_document(const std::string &name, std::string_view file) { return Parser(name, file).parse(); }

} // namespace snug::tool::aseprite
