// From images and their places to the bytes of pages. A page is drawn and encoded in bands of rows; for
// most encodings, one band is the whole page.
#pragma once

#include "imaging/encoders.h"
#include "imaging/pixels.h"
#include "support/context.h"

namespace snug::tool {

// An image on a page. It may reach over the page's edge.
struct Patch {
    size_t image; // its number
    Rect place;
    Turn turn = Turn::kNone;
    uint64_t hash = 0; // of the image
};

// What an earlier build can tell of a band, so that it need not be drawn again.
struct BandFacts {
    uint64_t content = 0; // a hash of its place and its patches
    uint64_t pixel_hash = 0;
    uint32_t checksum = 0; // the encoder's; 0 if its bytes came from elsewhere
};

struct Band {
    int32_t top, height;
    std::vector<size_t> patches{}; // those of its page that reach into it
    BandFacts facts{};
    std::string bytes{};
    bool is_done = false;
};

struct PagePlan {
    Size size;
    std::string mark;
    std::vector<Patch> patches; // that do not overlap
    Pixel blank{};              // between them
    std::vector<Band> bands{};
    std::string known_bytes{}; // of its file, if an earlier build has encoded the same page
};

struct PageImage {
    std::string bytes; // of its file, with its mark
    uint64_t pixel_hash = 0;
    std::vector<BandFacts> bands{};
};

// Throws if a page would have more pixels than an image may.
void refuse_vast_pages(std::span<const Size> pages);

// Fills in its bands.
void cut_into_bands(PagePlan &page, const Encoding &encoding);

// Only the images in bands that are not done are needed. Each is let go once it is drawn, so the files grow
// into the memory that the pixels leave.
std::vector<PageImage> compose_pages(std::vector<PagePlan> pages, std::vector<SharedImage> images,
                                     const Encoding &encoding, const Context &context);

} // namespace snug::tool
