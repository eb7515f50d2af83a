#include "builder/output/unsealed_forms.h"

#include "support/text.h"

#include <fmt/format.h>

#include <algorithm>

namespace snug::tool {
namespace {

constexpr bool kSheet = false, kFont = true;

// The first that fits counts.
constexpr auto kUnsealedForms = std::to_array<UnsealedForm>({
    {".json",
     kSheet,
     {R"("app":"snugpack")", R"({"textures": [)"},
     R"({"image": ")",
     "\"",
     "",
     R"("filename":")"},
    {".json", kSheet, {R"("app":"snugpack")"}, R"("image":")", "\""},
    {".json", kSheet, {R"("app": "snugpack")"}, R"("image": ")", "\"", "", "", true, false},
    {".json", kSheet, {R"(": {"x":)", R"(,"pixelRatio":)"}, "", "", "", "\n\"", false},
    {".atlas", kSheet, {"\nfilter: ", "\nbounds: "}, "", "\nsize: ", "", "\n", false},
    {".plist",
     kSheet,
     {"?>\n<plist version=\"1.0\">\n  <dict>\n    <key>frames</key>"},
     "<key>textureFileName</key>\n      <string>",
     "<",
     "",
     "\n      <key>",
     false},
    {".xml",
     kSheet,
     {"?>\n<TextureAtlas imagePath=\"", "\">\n  <SubTexture name="},
     "imagePath=\"",
     "\" width=",
     "",
     " name=\"",
     false},
    {".css", kSheet, {"/* Written by snugpack, version 1. */"}, "url(\"", "\")"},
    {".h", kSheet, {"/* Written by snugpack, version 1. Define "}, "{\"", "\", ", "_pages["},
    {".tres", kSheet, {"; written by snugpack, version 1, as "}, "../", "\" type="},
    {".fnt",
     kFont,
     {" unicode=1 stretchH=100 smooth=1 aa=1 ", " packed=0\npage id=0 file=\""},
     "",
     "",
     "",
     "face=\"",
     false},
    {".xml",
     kFont,
     {"?>\n<font>\n  <info face=\"", " packed=\"0\"/>\n  <pages>"},
     "",
     "",
     "",
     "face=\"",
     false},
    {".json", kFont, {R"({"atlas": {"type":")", "},\n\"metrics\": {\"emSize\":1,"}, "", ""},
});

} // namespace

bool UnsealedForm::names_page(std::string_view text, std::string_view image_name) const {
    if (before_page.empty() && after_page.empty()) return image_name.ends_with(".png");
    if (!pages_after.empty()) text.remove_prefix(std::min(text.rfind(pages_after), text.size()));
    return contains(text, fmt::format("{}{}{}", before_page, image_name, after_page));
}

bool UnsealedForm::names_any(std::string_view text, const IsSubject &is_subject) const {
    for (size_t at = 0;
         !before_subject.empty() && (at = text.find(before_subject, at)) != std::string_view::npos;) {
        at += before_subject.size();
        if (is_subject(text.substr(at, text.find_first_of("\"<\n", at) - at))) return true;
    }
    return false;
}

const UnsealedForm *find_unsealed_form(std::string_view file, std::string_view text, bool is_font) {
    // A Godot resource states its own name, so a user's copy of one is not ours.
    if (file.ends_with(".tres") && !contains(text, fmt::format(", as {}\n", file))) return nullptr;
    const std::span forms(kUnsealedForms);
    const auto found = std::ranges::find_if(forms, [&](const UnsealedForm &form) {
        return file.ends_with(form.extension) && form.is_font == is_font &&
               std::ranges::all_of(form.phrases,
                                   [&](std::string_view phrase) { return contains(text, phrase); });
    });
    return found == forms.end() ? nullptr : &*found;
}

} // namespace snug::tool
