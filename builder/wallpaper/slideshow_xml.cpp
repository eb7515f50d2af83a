#include "builder/wallpaper/slideshow_xml.h"

#include "support/xml.h"

#include <fmt/format.h>

namespace snug::tool {
namespace {

constexpr std::array kTimeParts{"year", "month", "day", "hour", "minute", "second"};

} // namespace

std::string print_slideshow(const Slides &slides) {
    pugi::xml_document document;
    pugi::xml_node show = document.append_child("background");
    pugi::xml_node start = show.append_child("starttime");
    for (size_t i = 0; i < kTimeParts.size(); ++i) start.append_child(kTimeParts[i]).text() = slides.start[i];
    const auto append_slide = [&](const char *kind, double seconds) {
        pugi::xml_node slide = show.append_child(kind);
        slide.append_child("duration").text() = fmt::format("{}", seconds).c_str();
        return slide;
    };
    const std::vector<std::string> &pictures = slides.pictures;
    for (size_t i = 0; i < pictures.size(); ++i) {
        append_slide("static", slides.duration).append_child("file").text() = pictures[i].c_str();
        if (pictures.size() == 1 || slides.fade == 0) continue;
        pugi::xml_node fade = append_slide("transition", slides.fade);
        fade.append_child("from").text() = pictures[i].c_str();
        fade.append_child("to").text() = pictures[(i + 1) % pictures.size()].c_str();
    }
    return print_xml(document);
}

bool is_untouched_slideshow(std::string_view text) {
    pugi::xml_document document;
    document.load_buffer(text.data(), text.size());
    const pugi::xml_node show = document.child("background");
    const auto seconds_of = [&](const char *kind) {
        return show.child(kind).child("duration").text().as_double();
    };
    Slides slides{{}, {}, seconds_of("static"), seconds_of("transition")};
    for (size_t i = 0; i < kTimeParts.size(); ++i)
        slides.start[i] = show.child("starttime").child(kTimeParts[i]).text().as_int();
    for (const pugi::xml_node slide : show.children("static"))
        slides.pictures.emplace_back(slide.child_value("file"));
    return print_slideshow(slides) == text;
}

} // namespace snug::tool
