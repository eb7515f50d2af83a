// librsvg gets the bytes without an address. It then follows no link but to a data: URI.
#include "imaging/importers.h"
#include "imaging/svg/links.h"
#include "imaging/svg/rsvg.h"
#include "support/error.h"
#include "support/text.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

namespace snug::tool {
namespace {

constexpr double kSvgDpi = 96; // as in CSS

// 0 for a length that depends on its surroundings.
double svg_pixels(rsvg::Length length) {
    switch (length.unit) {
    case rsvg::Unit::kPixel: return length.value;
    case rsvg::Unit::kInch: return length.value * kSvgDpi;
    case rsvg::Unit::kCentimetre: return length.value * kSvgDpi / 2.54;
    case rsvg::Unit::kMillimetre: return length.value * kSvgDpi / 25.4;
    case rsvg::Unit::kPoint: return length.value * kSvgDpi / 72;
    case rsvg::Unit::kPica: return length.value * kSvgDpi / 6;
    default: return 0;
    }
}

// Not rounded up: editors leave an icon of 16 pixels at 16.02.
int64_t whole_svg_side(double side) {
    constexpr double kBeyondAnyLimit = 1e9;
    return side > 0 ? int64_t(std::clamp(std::round(side), 1.0, kBeyondAnyLimit)) : 0;
}

Pixel from_cairo(Pixel stored) {
    const auto argb = std::bit_cast<uint32_t>(stored);
    const uint32_t alpha = argb >> 24;
    if (alpha == 0) return {};
    const auto channel = [&](int shift) {
        return uint8_t(std::min(((argb >> shift & 255) * 255 + alpha / 2) / alpha, 255U));
    };
    return {channel(16), channel(8), channel(0), uint8_t(alpha)};
}

class SvgReader final : public Decoder {
  public:
    SvgReader(std::unique_ptr<Stream> from, LibraryLoader load)
        : Decoder(std::move(from), "SVG"), api_(load, name()), handle_(nullptr, api_.g_object_unref) {}

    void read_header(Tags /*tags*/) {
        constexpr size_t kMaxBytes = size_t{1} << 26, kMaxDepth = 256;
        const std::string bytes = source().read_all(kMaxBytes);
        rsvg::Failure *failure = nullptr;
        handle_.reset(api_.rsvg_handle_new_from_data(bytes.data(), bytes.size(), &failure));
        if (!handle_) throw_failure(failure);
        SvgLinks links = find_svg_links(bytes);
        if (links.depth > kMaxDepth)
            throw Error("{}: the SVG is over the limit of {} elements that hold or use each other", name(),
                        kMaxDepth);
        outside_link_ = std::move(links.first_outside);
        api_.rsvg_handle_set_dpi(handle_.get(), kSvgDpi);
        if (!api_.rsvg_handle_get_intrinsic_size_in_pixels(handle_.get(), &viewport_.w, &viewport_.h))
            viewport_ = viewport_by_view_box();
        set_size(whole_svg_side(viewport_.w), whole_svg_side(viewport_.h));
    }

    Annotations annotations() override {
        if (outside_link_.empty()) return {};
        return {.omission = fmt::format("it links to {}, which is not read", outside_link_)};
    }

    Image decode() override { return draw({0, 0, size().w, size().h}, size()); }

    Redraw redraw() override {
        return [this](Rect part, Size to) { return draw(part, to); };
    }

  private:
    template <class Object> using Owned = std::unique_ptr<Object, void (*)(Object *)>;

    [[noreturn]] void throw_failure(rsvg::Failure *failure) const {
        const Owned<rsvg::Failure> owned(failure, api_.g_error_free);
        const std::string_view cause = split(failure ? failure->message : "no cause is given", '\n')[0];
        throw Error("{}: the SVG file cannot be drawn ({})", name(), printable(cause));
    }

    // A side that is given counts, and the other follows from the box's shape.
    rsvg::Rectangle viewport_by_view_box() const {
        int has_w = 0, has_h = 0, has_box = 0;
        rsvg::Length w{}, h{};
        rsvg::Rectangle box{};
        api_.rsvg_handle_get_intrinsic_dimensions(handle_.get(), &has_w, &w, &has_h, &h, &has_box, &box);
        if (!has_box || !(box.w > 0 && box.h > 0))
            throw Error("{}: the SVG file has no size; give it a width and a height, or a viewBox", name());
        const double scale = std::max(has_w ? svg_pixels(w) / box.w : 0, has_h ? svg_pixels(h) / box.h : 0);
        return scale > 0 ? rsvg::Rectangle{0, 0, box.w * scale, box.h * scale}
                         : rsvg::Rectangle{0, 0, box.w, box.h};
    }

    Image draw(Rect part, Size to) const {
        // For a mask, a filter or a group's opacity, librsvg takes a surface as large as the whole drawing.
        constexpr double kMaxCairoSide = 32767;
        const double across = double(to.w) / part.w, down = double(to.h) / part.h;
        const double whole_w = size().w * across, whole_h = size().h * down;
        if (std::max(whole_w, whole_h) > kMaxCairoSide || whole_w * whole_h > double(kMaxPixels))
            throw Error(
                "{}: drawn at {:.0f}x{:.0f}, the SVG is over the limit of {} pixels, and {} on a side",
                name(), whole_w, whole_h, kMaxPixels, kMaxCairoSide);

        Image image(to);
        const Owned<rsvg::Surface> surface(
            api_.cairo_image_surface_create_for_data(image.pixels().data(), rsvg::kPremultipliedArgb, to.w,
                                                     to.h, to.w * int(sizeof(Pixel))),
            api_.cairo_surface_destroy);
        const Owned<rsvg::Cairo> cairo(api_.cairo_create(surface.get()), api_.cairo_destroy);
        api_.cairo_scale(cairo.get(), across, down);
        api_.cairo_translate(cairo.get(), -part.x, -part.y);
        // It fills its whole pixels, so that tiles meet.
        api_.cairo_scale(cairo.get(), size().w / viewport_.w, size().h / viewport_.h);
        if (api_.cairo_status(cairo.get()) != 0)
            throw Error("{}: the SVG file cannot be drawn at {}x{}", name(), to.w, to.h);
        rsvg::Failure *failure = nullptr;
        if (!api_.rsvg_handle_render_document(handle_.get(), cairo.get(), &viewport_, &failure))
            throw_failure(failure);
        api_.cairo_surface_flush(surface.get());
        for (Pixel &pixel : image.pixels()) pixel = from_cairo(pixel);
        return image;
    }

    rsvg::Functions api_;
    Owned<rsvg::Handle> handle_;
    rsvg::Rectangle viewport_{};
    std::string outside_link_;
};

// Comments can put the root element far from the start, so any XML is tried that is not a web page.
bool starts_like_svg(std::string_view start) {
    if (start.starts_with("\xef\xbb\xbf")) start.remove_prefix(3);
    start.remove_prefix(std::min(start.find_first_not_of(" \t\r\n"), start.size()));
    return std::ranges::any_of(std::array{"<svg", "<?xml", "<!--", "<!DOCTYPE svg"},
                               [&](const char *opening) { return start.starts_with(opening); });
}

} // namespace

extern constexpr Importer kSvgImporter{.title = "SVG",
                                       .extensions = ".svg",
                                       .recognises = starts_like_svg,
                                       .open = open_as<SvgReader>,
                                       .is_artwork = true,
                                       .library = &rsvg::kLibrary};

} // namespace snug::tool
