#include "unpack/recognise.h"

#include "image/read.h"
#include "support/error.h"
#include "support/nesting.h"
#include "support/text.h"
#include "unpack/readers/readers.h"

#include <nlohmann/json.hpp>

namespace snug::tool::unpack {
namespace {

constexpr size_t kMostDataBytes = size_t{1} << 28;

std::string text_of(const fs::path &path) {
    const std::string bytes = read_all(open_to_read(path).get(), path.string(), kMostDataBytes);
    if (bytes.empty()) throw Error("{}: the file is empty", path.string());
    if (bytes.starts_with("bplist"))
        throw Error("{}: this is a binary property list; convert it with plutil -convert xml1",
                    path.string());
    if (has_image_ending(path.native()) && !is_utf8(bytes))
        throw Error("{}: this is an image; give the data file that describes it", path.string());
    return decode_text(bytes, path.string());
}

std::optional<Contents> read_any_json(const std::string &text) {
    if (is_json_too_deep(text)) throw Error("the nesting is over the limit of {} levels", kDeepestJson);
    nlohmann::json root;
    try {
        root = nlohmann::json::parse(text, nullptr, true, /*ignore_comments=*/true);
    } catch (const nlohmann::json::exception &error) {
        const std::string_view message = error.what(); // begins with the library's code in brackets
        throw Error("bad JSON: {:.300}", message.substr(message.find("] ") + 2));
    }
    // An icon may be called "frames", but then there is a number where frames would be.
    if (std::optional<Contents> icons = read_maplibre(root)) return icons;
    return read_json_frames(root);
}

std::optional<Contents> read_any_xml(const std::string &text) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!parsed)
        throw Error("bad XML in line {}: {}",
                    1 + std::ranges::count(std::string_view(text).substr(0, size_t(parsed.offset)), '\n'),
                    parsed.description());
    if (std::optional<Contents> cocos = read_cocos(document.document_element())) return cocos;
    return read_starling(document.document_element());
}

std::optional<Contents> read_any(const std::string &text) {
    // It goes first because it opens with a page's name, which may begin with a bracket.
    if (std::optional<Contents> libgdx = read_libgdx(text)) return libgdx;
    const char first = text[std::min(text.find_first_not_of(" \t\r\n"), text.size())];
    if (first == '{' || first == '/') return read_any_json(text);
    if (first == '<') return read_any_xml(text);
    return std::nullopt;
}

} // namespace

Contents read_data_file(const fs::path &path) {
    const std::string text = text_of(path);
    try {
        if (std::optional<Contents> contents = read_any(text)) return std::move(*contents);
    } catch (const Error &error) {
        throw Error("{}: {}", path.string(), error.what());
    }
    throw Error("{}: this is not an atlas in a known format (JSON, libGDX, cocos2d, Starling or MapLibre)",
                path.string());
}

} // namespace snug::tool::unpack
