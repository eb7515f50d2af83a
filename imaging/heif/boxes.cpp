#include "imaging/heif/boxes.h"

#include <cmath>

namespace snug::tool {
namespace {

// Takes big-endian numbers from the front of some bytes. Beyond their end all are 0.
struct HeifFields {
    std::string_view rest;

    uint64_t take(size_t bytes) {
        uint64_t value = 0;
        for (const char byte : rest.substr(0, bytes)) value = value << 8 | uint8_t(byte);
        const bool is_whole = rest.size() >= bytes;
        rest.remove_prefix(std::min(bytes, rest.size()));
        return is_whole ? value : 0;
    }
};

struct HeifBox {
    std::string_view type, body;
    HeifEnd end;
};

std::vector<HeifBox> heif_boxes_in(std::string_view bytes) {
    constexpr size_t kMaxBoxes = 1 << 16;
    std::vector<HeifBox> boxes;
    while (bytes.size() >= 8 && boxes.size() < kMaxBoxes) {
        HeifFields fields{bytes};
        uint64_t length = fields.take(4);
        fields.take(4);
        if (length == 1) length = fields.take(8);
        const size_t header = bytes.size() - fields.rest.size();
        // A length of 0 stands for all the rest.
        const HeifEnd end = length < header         ? HeifEnd::kUnknown
                            : length > bytes.size() ? HeifEnd::kCutShort
                                                    : HeifEnd::kWhole;
        const size_t taken = end == HeifEnd::kWhole ? size_t(length) : bytes.size();
        boxes.push_back({bytes.substr(4, 4), bytes.substr(header, taken - header), end});
        bytes.remove_prefix(taken);
    }
    return boxes;
}

// Empty if there is none.
std::string_view heif_box_in(std::string_view bytes, std::string_view type) {
    for (const HeifBox &box : heif_boxes_in(bytes))
        if (box.type == type) return box.body;
    return {};
}

struct PropertyLink {
    std::string_view bytes; // in the file
    const HeifBox *property;
};

// Calls `visit` with each item's number and links, from the body of an ipma box.
template <class Visit>
void visit_property_links(std::string_view table, const std::vector<HeifBox> &properties, Visit visit) {
    HeifFields fields{table};
    const size_t item_bytes = fields.take(1) == 0 ? 2 : 4, link_bytes = 1 + size_t(fields.take(3) & 1);
    for (uint64_t left = fields.take(4); left > 0 && !fields.rest.empty(); --left) {
        const uint64_t item = fields.take(item_bytes);
        std::vector<PropertyLink> links;
        for (uint64_t count = fields.take(1); count > 0; --count) {
            const std::string_view bytes = fields.rest.substr(0, link_bytes);
            const auto number = size_t(fields.take(link_bytes) & (link_bytes == 1 ? 0x7f : 0x7fff));
            if (number >= 1 && number <= properties.size()) links.push_back({bytes, &properties[number - 1]});
        }
        visit(item, links);
    }
}

bool is_of_grey_codec(const HeifBox &property) {
    const std::string_view body = property.body;
    if (property.type == "av1C") return body.size() > 2 && (body[2] & 0x10) != 0; // monochrome
    return property.type == "hvcC" && body.size() > 16 && (body[16] & 3) == 0;    // chroma_format_idc
}

// A clap box holds fractions: the size, and how far the centre lies from the picture's.
std::optional<Rect> clean_aperture(std::string_view body, Size size) {
    HeifFields fields{body};
    const auto fraction = [&] {
        const auto numerator = int32_t(fields.take(4));
        const uint64_t denominator = fields.take(4);
        return denominator == 0 ? std::nan("") : numerator / double(denominator);
    };
    const double w = std::round(fraction()), h = std::round(fraction());
    const double left = std::floor(fraction() + (size.w - w) / 2),
                 top = std::floor(fraction() + (size.h - h) / 2);
    if (std::isnan(left + top)) return std::nullopt;
    const auto within = [](double place, int32_t side) {
        return int32_t(std::clamp(place, 0.0, double(side)));
    };
    const int32_t x = within(left, size.w), y = within(top, size.h);
    const Rect part{x, y, within(left + w, size.w) - x, within(top + h, size.h) - y};
    return part.w > 0 && part.h > 0 ? std::optional(part) : std::nullopt;
}

} // namespace

HeifBrand heif_brand(std::string_view start) {
    if (start.size() < 12 || start.substr(4, 4) != "ftyp") return HeifBrand::kNone;
    const std::string_view brands = heif_box_in(start, "ftyp");
    HeifBrand found = HeifBrand::kNone;
    for (size_t at = 0; at < brands.size(); at += 4) {
        const std::string_view brand = brands.substr(at, 4);
        if (brand == "avif" || brand == "avis") return HeifBrand::kAvif;
        if (brand.starts_with("hei") || brand == "mif1") found = HeifBrand::kHeic;
    }
    return found;
}

HeifEnd heif_end(std::string_view file) {
    const std::vector<HeifBox> boxes = heif_boxes_in(file);
    if (boxes.size() < 2) return HeifEnd::kCutShort;
    const HeifBox &last = boxes.back();
    if (last.type == "mdat") return last.end;
    // Some phones append data that is no box.
    const bool has_data = std::ranges::count(boxes, "mdat", &HeifBox::type) > 0;
    if (last.end == HeifEnd::kCutShort && (last.type == "meta" || !has_data)) return HeifEnd::kCutShort;
    return has_data && last.end == HeifEnd::kWhole ? HeifEnd::kWhole : HeifEnd::kUnknown;
}

HeifProperties take_heif_properties(std::string &file) {
    HeifFields meta{heif_box_in(file, "meta")};
    meta.take(4); // its version and flags
    HeifFields primary_box{heif_box_in(meta.rest, "pitm")};
    const bool is_wide = primary_box.take(4) >> 24 != 0;
    const uint64_t primary = primary_box.take(is_wide ? 4 : 2);
    const std::string_view tables = heif_box_in(meta.rest, "iprp");
    const std::vector<HeifBox> properties = heif_boxes_in(heif_box_in(tables, "ipco"));

    constexpr size_t kMaxTransforms = 256, kLongestBody = 32;
    HeifProperties found;
    const auto take_from = [&](uint64_t item, const std::vector<PropertyLink> &links) {
        const bool is_auxiliary = std::ranges::any_of(
            links, [](const PropertyLink &link) { return link.property->type == "auxC"; });
        if (item != primary && !is_auxiliary) return;
        for (const PropertyLink &link : links) {
            const std::string_view type = link.property->type;
            found.is_grey |= item == primary && is_of_grey_codec(*link.property);
            if (type != "clap" && type != "irot" && type != "imir") continue;
            if (item == primary && found.transforms.size() < kMaxTransforms)
                found.transforms.push_back(
                    {std::string(type), std::string(link.property->body.substr(0, kLongestBody))});
            // A link to property 0 leads nowhere.
            std::fill_n(file.data() + (link.bytes.data() - file.data()), link.bytes.size(), '\0');
        }
    };
    for (const HeifBox &table : heif_boxes_in(tables))
        if (table.type == "ipma") visit_property_links(table.body, properties, take_from);
    return found;
}

std::optional<HeifView> heif_view(Size stored, std::span<const HeifTransform> transforms) {
    Rect crop{0, 0, stored.w, stored.h};
    Orientation turn;
    for (const HeifTransform &transform : transforms) {
        if (transform.body.empty()) return std::nullopt;
        if (transform.type == "irot") {
            // Each quarter turn is anticlockwise.
            for (int quarters = transform.body[0] & 3; quarters > 0; --quarters)
                turn = {.mirrors_x = turn.mirrors_y,
                        .mirrors_y = !turn.mirrors_x,
                        .transposes = !turn.transposes};
        } else if (transform.type == "imir") {
            bool &mirrors = (transform.body[0] & 1) != 0 ? turn.mirrors_x : turn.mirrors_y;
            mirrors = !mirrors;
        } else {
            const Size shown = turn.turned({crop.w, crop.h});
            const std::optional<Rect> aperture = clean_aperture(transform.body, shown);
            if (!aperture) return std::nullopt;
            const Rect part = turn.stored_part(*aperture, shown);
            crop = {crop.x + part.x, crop.y + part.y, part.w, part.h};
        }
    }
    return HeifView{crop, turn};
}

} // namespace snug::tool
