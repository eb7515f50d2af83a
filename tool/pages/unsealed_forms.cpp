#include "pages/unsealed_forms.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

constexpr bool kSheet = false, kFont = true;

// The first that fits counts.
constexpr auto kUnsealedForms = std::to_array<UnsealedForm>({
    {".json", kSheet, {R"("app":"snugpack")", R"({"textures": [)"}, R"({"image": ")", "\""},
    {".json", kSheet, {R"("app":"snugpack")"}, R"("image":")", "\""},
    {".json", kSheet, {R"("app": "snugpack")"}, R"("image": ")", "\"", "", true, false},
    {".json", kSheet, {R"(": {"x":)", R"(,"pixelRatio":)"}, "", ""},
    {".atlas", kSheet, {"\nfilter: ", "\nbounds: "}, "", "\nsize: ", "", false},
    {".plist",
     kSheet,
     {"?>\n<plist version=\"1.0\">\n  <dict>\n    <key>frames</key>"},
     "<key>textureFileName</key>\n      <string>",
     "<"},
    {".xml",
     kSheet,
     {"?>\n<TextureAtlas imagePath=\"", "\">\n  <SubTexture name="},
     "imagePath=\"",
     "\" width="},
    {".css", kSheet, {"/* Written by snugpack, version 1. */"}, "url(\"", "\")"},
    {".h", kSheet, {"/* Written by snugpack, version 1. Define "}, "{\"", "\", ", "_pages["},
    {".tres", kSheet, {"; written by snugpack, version 1, as "}, "../", "\" type="},
    {".fnt", kFont, {" aa=1 padding=", " packed=0\npage id=0 file=\""}, "", "", "", false},
    {".xml", kFont, {"?>\n<font>\n  <info face=\"", " packed=\"0\"/>\n  <pages>"}, "", "", "", false},
    {".json", kFont, {R"({"atlas": {"type":")", "},\n\"metrics\": {\"emSize\":1,"}, "", ""},
});

} // namespace

bool UnsealedForm::names_page(std::string_view text, std::string_view image_name) const {
    if (before_page.empty() && after_page.empty()) return image_name.ends_with(".png");
    if (!pages_after.empty()) text.remove_prefix(std::min(text.rfind(pages_after), text.size()));
    return contains(text, fmt::format("{}{}{}", before_page, image_name, after_page));
}

const UnsealedForm *find_unsealed_form(std::string_view file, std::string_view text, bool is_font) {
    // A Godot resource states its own name, so a user's copy of one is not ours.
    if (file.ends_with(".tres") && !contains(text, fmt::format(", as {}\n", file))) return nullptr;
    const auto *const found = std::ranges::find_if(kUnsealedForms, [&](const UnsealedForm &form) {
        return file.ends_with(form.ending) && form.is_font == is_font &&
               std::ranges::all_of(form.phrases,
                                   [&](std::string_view phrase) { return contains(text, phrase); });
    });
    return found == kUnsealedForms.end() ? nullptr : found;
}

} // namespace snug::tool
