#include "pipelines/font/typeface.h"

#include "pipelines/font/pair_list.h"
#include "support/error.h"
#include "support/text.h"

#include FT_MULTIPLE_MASTERS_H
#include FT_TRUETYPE_TABLES_H
#include <hb-ot.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace snug::tool::font {
namespace {

constexpr size_t kMaxFontBytes = size_t{1} << 30;
constexpr size_t kMaxFaces = 1000;

std::string name_or(const char *name, std::string_view otherwise) {
    return name != nullptr && *name != '\0' && is_utf8(name) ? printable(name) : std::string(otherwise);
}

std::string name_in_unicode(hb_face_t *face, hb_ot_name_id_t id, const std::string &otherwise) {
    std::array<char, 256> name{};
    auto room = unsigned(name.size());
    hb_ot_name_get_utf8(face, id, HB_LANGUAGE_INVALID, &room, name.data());
    return name_or(name.data(), otherwise);
}

// FreeType's own has a question mark for each letter outside ASCII.
std::string family_in_unicode(hb_face_t *face, const std::string &otherwise) {
    return name_in_unicode(face, HB_OT_NAME_ID_TYPOGRAPHIC_FAMILY,
                           name_in_unicode(face, HB_OT_NAME_ID_FONT_FAMILY, otherwise));
}

std::vector<hb_ot_var_axis_info_t> axes_of(hb_face_t *face) {
    unsigned count = hb_ot_var_get_axis_count(face);
    std::vector<hb_ot_var_axis_info_t> axes(count);
    hb_ot_var_get_axis_infos(face, 0, &count, axes.data());
    return axes;
}

FaceInfo info_of(const FT_FaceRec &face) {
    const double em = std::max<int>(face.units_per_EM, 1);
    return {name_or(face.family_name, "Unnamed"),
            (face.style_flags & FT_STYLE_FLAG_BOLD) != 0,
            (face.style_flags & FT_STYLE_FLAG_ITALIC) != 0,
            face.height / em,
            face.ascender / em,
            face.descender / em,
            face.underline_position / em,
            face.underline_thickness / em};
}

// FreeType gives no lengths for a font without outlines.
void add_lengths_of_bitmap_font(hb_font_t *font, FaceInfo &info) {
    const auto length = [font](hb_ot_metrics_tag_t tag) {
        hb_position_t units = 0;
        hb_ot_metrics_get_position(font, tag, &units);
        return double(units) / hb_face_get_upem(hb_font_get_face(font));
    };
    info.ascender = length(HB_OT_METRICS_TAG_HORIZONTAL_ASCENDER);
    info.descender = length(HB_OT_METRICS_TAG_HORIZONTAL_DESCENDER);
    info.line_height = info.ascender - info.descender + length(HB_OT_METRICS_TAG_HORIZONTAL_LINE_GAP);
}

// The smallest that need not be enlarged, or else the largest.
FT_Int best_strike(const FT_FaceRec &face, int32_t px) {
    const std::span strikes(face.available_sizes, size_t(face.num_fixed_sizes));
    const auto rank = [px](const FT_Bitmap_Size &strike) {
        const FT_Pos spare = strike.y_ppem - FT_Pos{px} * 64;
        return std::pair(spare < 0, std::abs(spare));
    };
    return FT_Int(std::ranges::min_element(strikes, {}, rank) - strikes.begin());
}

// Nothing if the font has no such table.
std::optional<int> version_of_table(hb_font_t *font, const char *tag) {
    const Owned<hb_blob_t> blob(hb_face_reference_table(hb_font_get_face(font), hb_tag_from_string(tag, -1)));
    unsigned length = 0;
    const char *bytes = hb_blob_get_data(blob.get(), &length);
    return length == 0 ? std::nullopt : std::optional<int>(Table({bytes, length}).word(0));
}

std::string tag_text(hb_tag_t tag) {
    std::array<char, 4> letters{};
    hb_tag_to_string(tag, letters.data());
    return {letters.begin(), letters.end()};
}

std::string describe_axes(const std::vector<hb_ot_var_axis_info_t> &axes) {
    std::string text;
    for (const hb_ot_var_axis_info_t &axis : axes)
        text += fmt::format("{}{} from {} to {}", text.empty() ? "it has " : ", ", tag_text(axis.tag),
                            axis.min_value, axis.max_value);
    return text.empty() ? "it is not a variable font" : text;
}

} // namespace

Typeface::Typeface(Stream &source, const FaceChoice &choice)
    : name_(source.name()), bytes_(source.read_all(kMaxFontBytes)) {
    list_faces();
    const std::optional<size_t> found = choice.face.empty() ? 0 : find_face(choice.face);
    index_ = found.value_or(0);
    if (bytes_.starts_with("wOF")) unwrap_web_font();

    const Owned<hb_blob_t> blob(
        hb_blob_create(bytes_.data(), unsigned(bytes_.size()), HB_MEMORY_MODE_READONLY, nullptr, nullptr));
    const Owned<hb_face_t> face(hb_face_create(blob.get(), unsigned(index_)));
    harfbuzz_.reset(hb_font_create(face.get()));
    has_outlines_ = FT_IS_SCALABLE(open_face(index_).face);
    if (!has_outlines_ && !has_colour_bitmaps())
        throw Error(
            "{}: the font holds only bitmaps; an atlas is drawn from outlines, or from bitmaps in colour",
            name_);
    if (!found) axes_ = axes_of_style(choice.face);
    // Later values win.
    axes_.insert(axes_.end(), choice.axes.begin(), choice.axes.end());
    if (!axes_.empty()) set_axes(choice.takes_nearest_axes);
    for (const hb_variation_t &axis : choice.axes)
        full_name_ += fmt::format(" {}{}", tag_text(axis.tag), axis.value);
    const Rasteriser opened = new_rasteriser(1, !has_outlines_);
    info_ = info_of(*opened.face);
    if (!has_outlines_) add_lengths_of_bitmap_font(harfbuzz(), info_);
    info_.family = family_in_unicode(face.get(), info_.family);
    const std::string style = found ? name_or(opened.face->style_name, "Regular") : "Regular";
    full_name_.insert(0, info_.family + (style == "Regular" ? "" : " " + style));
}

Rasteriser Typeface::open_face(size_t index) const {
    FT_Library library = nullptr;
    if (FT_Init_FreeType(&library) != 0) throw std::bad_alloc();
    Rasteriser opened{Owned<FT_LibraryRec_>(library), nullptr};
    FT_Face face = nullptr;
    const FT_Error error = FT_New_Memory_Face(library, reinterpret_cast<const FT_Byte *>(bytes_.data()),
                                              FT_Long(bytes_.size()), FT_Long(index), &face);
    opened.face.reset(face);
    if (error != 0 || !FT_IS_SFNT(face))
        throw Error("{}: this is not a TrueType or OpenType font, or it is damaged", name_);
    return opened;
}

void Typeface::list_faces() {
    for (size_t count = 1; face_names_.size() < count;) {
        const Rasteriser opened = open_face(face_names_.size());
        count = size_t(opened.face->num_faces);
        if (count > kMaxFaces) throw Error("{}: {} faces are over the limit of {}", name_, count, kMaxFaces);
        const std::string style = name_or(opened.face->style_name, "Regular");
        face_names_.push_back(info_of(*opened.face).family + (style == "Regular" ? "" : " " + style));
    }
}

std::optional<size_t> Typeface::find_face(const std::string &wanted) const {
    for (size_t i = 0; i < face_names_.size(); ++i)
        if (wanted == std::to_string(i) || ascii_lower(wanted) == ascii_lower(face_names_[i])) return i;
    return std::nullopt;
}

std::string Typeface::list_of_faces() const {
    std::string list;
    for (size_t i = 0; i < face_names_.size(); ++i) list += fmt::format("\n  {}: {}", i, face_names_[i]);
    return list;
}

// A variable font's named instances, such as Bold, are chosen like the faces of a collection.
std::vector<hb_variation_t> Typeface::axes_of_style(const std::string &wanted) {
    hb_face_t *face = hb_font_get_face(harfbuzz());
    const std::string family = family_in_unicode(face, "");
    const unsigned count = face_names_.size() == 1 ? hb_ot_var_get_named_instance_count(face) : 0;
    std::string styles;
    for (unsigned i = 0; i < std::min<size_t>(count, kMaxFaces); ++i) {
        const std::string style =
            name_in_unicode(face, hb_ot_var_named_instance_get_subfamily_name_id(face, i), "Unnamed");
        styles += "\n  " + style;
        if (ascii_lower(wanted) != ascii_lower(style) &&
            ascii_lower(wanted) != ascii_lower(fmt::format("{} {}", family, style)))
            continue;
        const std::vector<hb_ot_var_axis_info_t> known = axes_of(face);
        std::vector<float> values(known.size());
        auto length = unsigned(values.size());
        hb_ot_var_named_instance_get_design_coords(face, i, &length, values.data());
        std::vector<hb_variation_t> axes(known.size());
        for (size_t at = 0; at < axes.size(); ++at) axes[at] = {known[at].tag, values[at]};
        full_name_ = " " + style;
        return axes;
    }
    throw Error("{}: there is no face \"{}\"; the file holds:{}{}", name_, wanted, list_of_faces(), styles);
}

// FreeType decompresses WOFF and WOFF2 into a plain font of one face. HarfBuzz reads only that.
void Typeface::unwrap_web_font() {
    std::string plain;
    {
        const Rasteriser opened = open_face(index_);
        FT_ULong length = 0;
        FT_Load_Sfnt_Table(opened.face.get(), 0, 0, nullptr, &length);
        plain.resize(length);
        FT_Load_Sfnt_Table(opened.face.get(), 0, 0, reinterpret_cast<FT_Byte *>(plain.data()), &length);
    }
    bytes_ = std::move(plain);
    index_ = 0;
}

void Typeface::set_axes(bool takes_nearest) {
    const std::vector<hb_ot_var_axis_info_t> known = axes_of(hb_font_get_face(harfbuzz()));
    const auto to_fixed = [](float value) { return FT_Fixed(std::lround(value * 65536.0)); };
    for (const hb_ot_var_axis_info_t &axis : known) coordinates_.push_back(to_fixed(axis.default_value));
    for (const hb_variation_t &wanted : axes_) {
        const auto axis = std::ranges::find(known, wanted.tag, &hb_ot_var_axis_info_t::tag);
        if (axis == known.end() && takes_nearest) continue;
        if (axis == known.end() ||
            !(takes_nearest || (wanted.value >= axis->min_value && wanted.value <= axis->max_value)))
            throw Error("{}: cannot set {} to {}: {}", name_, tag_text(wanted.tag), wanted.value,
                        describe_axes(known));
        coordinates_[axis->axis_index] =
            to_fixed(std::min(std::max(wanted.value, axis->min_value), axis->max_value));
    }
    hb_font_set_variations(harfbuzz_.get(), axes_.data(), unsigned(axes_.size()));
}

double Typeface::advance_of(uint32_t glyph) const {
    return double(hb_font_get_glyph_h_advance(harfbuzz(), glyph)) /
           hb_face_get_upem(hb_font_get_face(harfbuzz()));
}

std::optional<int> Typeface::colour_layers_version() const { return version_of_table(harfbuzz(), "COLR"); }

bool Typeface::has_colour_bitmaps() const {
    return version_of_table(harfbuzz(), "CBDT") || version_of_table(harfbuzz(), "sbix");
}

Rasteriser Typeface::new_rasteriser(int32_t px, bool takes_bitmaps) const {
    Rasteriser opened = open_face(index_);
    FT_Face face = opened.face.get();
    if (takes_bitmaps) {
        if (face->num_fixed_sizes < 1 || FT_Select_Size(face, best_strike(*face, px)) != 0 ||
            face->size->metrics.y_ppem == 0)
            throw Error("{}: the font's bitmaps are damaged", name_);
        return opened;
    }
    std::vector<FT_Fixed> coordinates = coordinates_;
    if (!coordinates.empty() &&
        FT_Set_Var_Design_Coordinates(face, FT_UInt(coordinates.size()), coordinates.data()) != 0)
        throw Error("{}: the font's axes are damaged", name_);
    if (FT_Set_Pixel_Sizes(face, 0, FT_UInt(px)) != 0)
        throw Error("{}: the font cannot be scaled to {} px", name_, px);
    return opened;
}

} // namespace snug::tool::font
