#include "pipelines/unpack/recognise.h"

#include "imaging/importers.h"
#include "pipelines/unpack/readers/readers.h"
#include "support/error.h"
#include "support/text.h"

#include <nlohmann/json.hpp>

namespace snug::tool::unpack {
namespace {

constexpr size_t kMaxDataBytes = size_t{1} << 28;

std::string text_of(Stream &source) {
    const std::string bytes = source.read_all(kMaxDataBytes);
    if (bytes.empty()) throw Error("{}: the file is empty", source.name());
    if (bytes.starts_with("bplist"))
        throw Error("{}: this is a binary property list; convert it with plutil -convert xml1",
                    source.name());
    if (has_image_extension(source.name()) && !is_utf8(bytes))
        throw Error("{}: this is an image; give the data file that describes it", source.name());
    return decode_text(bytes, source.name());
}

std::optional<Contents> read_any_json(const std::string &text) {
    const Json root = parse_json(text);
    // An icon may be called "frames", but then there is a number where frames would be.
    if (std::optional<Contents> icons = read_maplibre(root)) return icons;
    return read_json_frames(root);
}

// The library gives only a general cause, so this shows the place.
[[noreturn]] void throw_bad_xml(std::string_view text, const pugi::xml_parse_result &result) {
    constexpr size_t kMaxShown = 60;
    const size_t at = std::min(size_t(result.offset), text.size());
    size_t line = 1;
    for (size_t i = 0; i < at; ++i)
        line += size_t(text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n")));
    const size_t line_start = at == 0 ? 0 : text.find_last_of("\r\n", at - 1) + 1;
    const size_t start = std::max(line_start, at - std::min(at, kMaxShown));
    const std::string_view shown =
        text.substr(start, std::min(text.find_first_of("\r\n", at), at + kMaxShown / 3) - start);
    const bool is_cut_short = at < 2 || text.substr(at - 2, 2) != "</";
    const char *cause =
        result.status == pugi::status_bad_attribute       ? "an attribute is not of the form name=\"value\""
        : result.status == pugi::status_bad_start_element ? "a tag is not closed, or a quote is missing"
        : result.status == pugi::status_end_element_mismatch
            ? is_cut_short ? "the file ends while an element is open"
                           : "an end tag is not that of the open element"
            : result.description();
    throw Error("bad XML in line {}, column {}: {}: {}", line, at - line_start + 1, cause, trimmed(shown));
}

std::optional<Contents> read_any_xml(const std::string &text) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed) throw_bad_xml(text, parsed);
    if (std::optional<Contents> cocos = read_cocos(document.document_element())) return cocos;
    return read_starling(document.document_element());
}

std::optional<Contents> read_any(const std::string &text) {
    // It goes first because it opens with a page's name, which may begin with a bracket.
    if (std::optional<Contents> libgdx = read_libgdx(text)) return libgdx;
    const char first = text[std::min(text.find_first_not_of(" \t\r\n"), text.size())];
    if (first == '{' || first == '/') return read_any_json(text);
    // Editors leave stray characters before the first tag, and engines pass over them.
    if (first == '<' || contains(text, "<TextureAtlas") || contains(text, "<plist"))
        return read_any_xml(text);
    return std::nullopt;
}

} // namespace

Contents read_data_file(Stream &source) {
    const std::string text = text_of(source);
    try {
        if (std::optional<Contents> contents = read_any(text)) return std::move(*contents);
    } catch (const Error &error) {
        throw Error("{}: {}", source.name(), error.what());
    }
    throw Error("{}: this is not an atlas in a known format (JSON, libGDX, cocos2d, Starling or MapLibre)",
                source.name());
}

} // namespace snug::tool::unpack
