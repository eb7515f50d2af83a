// AngelCode's BMFont, as text and as XML. Both hold the same records, and libGDX reads their keys by
// position.
#include "pipelines/font/formats/format.h"
#include "support/error.h"
#include "support/text.h"
#include "support/xml.h"

#include <cmath>
#include <cstring>
#include <utility>

namespace snug::tool::font {
namespace {

struct Field {
    const char *key;
    std::string value;
    bool is_text = false;

    Field(const char *name, int64_t number) : key(name), value(fmt::format_int(number).str()) {}
    Field(const char *name, std::string word, bool quoted)
        : key(name), value(std::move(word)), is_text(quoted) {}
};
using Fields = std::vector<Field>;

class TextSyntax {
  public:
    std::string text;

    void record(const char *name, const Fields &fields) {
        text += name;
        for (const Field &field : fields) {
            const char *quote = field.is_text ? "\"" : "";
            text.append(" ").append(field.key).append("=").append(quote).append(field.value).append(quote);
        }
        text += '\n';
    }
    void open_list(const char *name, const Fields &fields) {
        if (!fields.empty()) record(name, fields);
    }
    void close_list(const char * /*name*/) {}
};

// A record at a time, since a tree of a million pairs would take hundreds of megabytes.
class XmlSyntax {
  public:
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";

    void record(const char *name, const Fields &fields) { add_tag(name, fields, "/>\n"); }
    void open_list(const char *name, const Fields &fields) {
        add_tag(name, fields, ">\n");
        indent_ += "  ";
    }
    void close_list(const char *name) {
        indent_.resize(indent_.size() - 2);
        text += fmt::format("{}</{}>\n", indent_, name);
    }

  private:
    void add_tag(const char *name, const Fields &fields, std::string_view end) {
        scratch_.reset();
        pugi::xml_node element = scratch_.append_child(name);
        for (const Field &field : fields) element.append_attribute(field.key) = field.value.c_str();
        const std::string tag = print_xml(element, pugi::format_raw);
        text.append(indent_).append(tag, 0, tag.size() - std::string_view("/>").size()).append(end);
    }

    pugi::xml_document scratch_;
    std::string indent_;
};

// The text form has no escapes, and Pixi cuts a value at its first equals sign.
bool breaks_text_form(char c) { return c == '"' || c == '='; }

// Pixi takes a value that begins like a number for one, even in quotes. This is true of all that JavaScript's
// parseFloat accepts.
bool reads_as_number(std::string_view text) {
    static constexpr std::array<char32_t, 7> kSpaces{' ', 0xa0, 0x1680, 0x202f, 0x205f, 0x3000, 0xfeff};
    const auto skip = [&text](char32_t code) {
        const std::string bytes = to_utf8(code);
        const bool is_there = text.starts_with(bytes);
        if (is_there) text.remove_prefix(bytes.size());
        return is_there;
    };
    for (size_t before = SIZE_MAX; std::exchange(before, text.size()) != text.size();) {
        for (const char32_t code : kSpaces) skip(code);
        for (char32_t code = 0x2000; code <= 0x200a; ++code) skip(code);
    }
    if (!skip('+')) skip('-');
    if (text.starts_with("Infinity")) return true;
    skip('.');
    return !text.empty() && text[0] >= '0' && text[0] <= '9';
}

// Pixi also ends a line at Unicode's line and paragraph separators.
std::string face_for_text_form(std::string face) {
    for (const char32_t code : {U'\u2028', U'\u2029'})
        for (size_t at = 0; (at = face.find(to_utf8(code))) != std::string::npos;)
            face.replace(at, to_utf8(code).size(), "_");
    return reads_as_number(face) ? "_" + face : face;
}

int64_t to_pixels(double ems, const FontAtlas &atlas) { return std::llround(ems * atlas.style.px); }

// Rounded up, as FreeType does. Lines have room for an outline and a shadow.
int64_t base_of(const FontAtlas &atlas) {
    return int64_t(std::ceil(std::round(atlas.face.ascender * atlas.style.px * 64) / 64)) +
           atlas.style.effects.margins().top;
}

int64_t line_height_of(const FontAtlas &atlas) {
    const Margins margins = atlas.style.effects.margins();
    return to_pixels(atlas.face.line_height, atlas) + margins.top + margins.bottom;
}

Fields info_fields(const FontAtlas &atlas, std::string face) {
    std::ranges::replace_if(face, breaks_text_form, '_');
    const GlyphStyle &style = atlas.style;
    const int32_t padding = style.is_field() ? (style.distance_range + 1) / 2 : 0;
    Fields fields{{"face", face, true},
                  {"size", style.px},
                  {"bold", atlas.face.bold},
                  {"italic", atlas.face.italic},
                  {"charset", "", true},
                  {"unicode", 1},
                  {"stretchH", 100},
                  {"smooth", style.rendering != Rendering::kMono},
                  {"aa", 1},
                  {"padding", fmt::format("{0},{0},{0},{0}", padding), false},
                  {"spacing", fmt::format("{0},{0}", atlas.gap), false}};
    if (style.effects.outline > 0) fields.emplace_back("outline", style.effects.whole_outline());
    return fields;
}

Fields char_fields(const PlacedGlyph &placed, const FontAtlas &atlas, std::string_view selector) {
    constexpr int64_t kAllChannels = 15;
    const Glyph &glyph = placed.glyph;
    const int64_t id = glyph.code == kMissingGlyphCode ? -1 : int64_t{glyph.code};
    Fields fields{{"id", id},
                  {"x", placed.region.x},
                  {"y", placed.region.y},
                  {"width", placed.region.w},
                  {"height", placed.region.h},
                  {"xoffset", glyph.left},
                  {"yoffset", base_of(atlas) - glyph.top},
                  {"xadvance", to_pixels(glyph.advance, atlas)},
                  {"page", placed.page},
                  {"chnl", kAllChannels}};
    // Without it Pixi keeps 16 bits of the id, and U+10041 replaces the letter A.
    if (id > 0xffff || !selector.empty())
        fields.emplace_back("letter", to_utf8(glyph.code).append(selector), true);
    return fields;
}

// Keyboards put a selector after such emoji as the heart. Pixi looks the pair up as one letter, so each
// symbol gets a second record then.
template <class Syntax> void add_chars(const FontAtlas &atlas, Syntax &out) {
    constexpr char32_t kEmojiSelector = 0xfe0f;
    const bool has_selector = std::ranges::any_of(
        atlas.glyphs, [](const PlacedGlyph &each) { return each.glyph.code == kEmojiSelector; });
    const auto takes_selector = [&](const PlacedGlyph &each) {
        const char32_t code = each.glyph.code;
        return has_selector && code > 0x7f && code != kMissingGlyphCode && is_symbol_or_punctuation(code);
    };
    out.open_list(
        "chars", {{"count", std::ssize(atlas.glyphs) + std::ranges::count_if(atlas.glyphs, takes_selector)}});
    for (const PlacedGlyph &glyph : atlas.glyphs) {
        if (takes_selector(glyph)) out.record("char", char_fields(glyph, atlas, to_utf8(kEmojiSelector)));
        out.record("char", char_fields(glyph, atlas, {}));
    }
    out.close_list("chars");
}

template <class Syntax> void add_kernings(const FontAtlas &atlas, Syntax &out) {
    const auto shows = [&](const KerningPair &pair) { return to_pixels(pair.amount, atlas) != 0; };
    const int64_t count = std::ranges::count_if(atlas.kerning, shows);
    if (count == 0) return;
    out.open_list("kernings", {{"count", count}});
    for (const KerningPair &pair : atlas.kerning)
        if (shows(pair))
            out.record(
                "kerning",
                {{"first", pair.left}, {"second", pair.right}, {"amount", to_pixels(pair.amount, atlas)}});
    out.close_list("kernings");
}

template <class Syntax>
void add_records(const FontAtlas &atlas, const std::string &face, std::string_view file_prefix, Syntax &out) {
    out.record("info", info_fields(atlas, face));
    out.record("common", {{"lineHeight", line_height_of(atlas)},
                          {"base", base_of(atlas)},
                          {"scaleW", atlas.page_size.w},
                          {"scaleH", atlas.page_size.h},
                          {"pages", std::ssize(atlas.page_files)},
                          {"packed", 0}});
    out.open_list("pages", {});
    for (size_t i = 0; i < atlas.page_files.size(); ++i)
        out.record("page",
                   {{"id", int64_t(i)}, {"file", std::string(file_prefix) + atlas.page_files[i], true}});
    out.close_list("pages");
    if (atlas.style.is_field())
        out.record("distanceField", {{"fieldType", atlas.style.field_type(), false},
                                     {"distanceRange", atlas.style.distance_range}});
    add_chars(atlas, out);
    add_kernings(atlas, out);
}

void refuse_control_characters(const std::string &file) {
    if (printable(file) != file)
        throw Error("{}: BMFont cannot hold a file name with control characters", printable(file));
}

void remark_on_true_distance(const FontAtlas &atlas, Notices &notices) {
    if (atlas.style.rendering == Rendering::kMtsdf)
        notices.remark("Pixi multiplies a page's colours by its alpha, and so draws --mtsdf too thin", {},
                       "for Pixi, use --msdf");
}

} // namespace

std::string write_bmfont_text(const FontAtlas &atlas, Notices &notices) {
    const std::string &file = atlas.page_files.front();
    refuse_control_characters(file);
    if (std::ranges::any_of(file, breaks_text_form))
        throw Error(
            "{}: BMFont text cannot hold a file name with \" or =; choose another, or --format bmfont-xml",
            file);
    if (atlas.style.is_field()) notices.remark("Pixi reads a distance field only from --format bmfont-xml");
    const std::string face = face_for_text_form(atlas.face.family);
    if (reads_as_number(atlas.face.family))
        notices.remark(fmt::format(R"(Pixi would read the name "{}" as a number, so the font is called "{}")",
                                   atlas.face.family, face),
                       {}, "--format bmfont-xml keeps the name");
    const bool looks_like_number = std::strchr(" +-.0123456789", file[0]) != nullptr || reads_as_number(file);
    TextSyntax out;
    add_records(atlas, face, looks_like_number ? "./" : "", out);
    return std::move(out.text);
}

std::string write_bmfont_xml(const FontAtlas &atlas, Notices &notices) {
    refuse_control_characters(atlas.page_files.front());
    if (atlas.page_files.size() > 1)
        notices.remark("Phaser reads only one page of a font", {}, "for Phaser, raise --max-size");
    remark_on_true_distance(atlas, notices);
    XmlSyntax out;
    out.open_list("font", {});
    add_records(atlas, atlas.face.family, "", out);
    out.close_list("font");
    return std::move(out.text);
}

} // namespace snug::tool::font
