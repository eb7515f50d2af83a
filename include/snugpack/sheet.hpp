// The sprite sheet pipeline of `snugpack sheet`, in memory, for editors and asset builders:
//
//     const snug::Sheet sheet = snug::make_sheet(images, {.settings = {{"format", "libgdx"}, {"rotate",
//     "true"}}}); if (!sheet) return fail(sheet.error); for (const snug::SheetFile &file : sheet.files)
//     save(file.name, file.bytes);
//
// Link snugpack::sheet. It touches no file and has no global state, so several sheets can be made at once.
// Failures are values; it throws only std::bad_alloc and whatever the caller's own functions throw.
#pragma once

#include <snugpack/require_cpp20.hpp>
#ifdef SNUG_HAS_CPP20

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#if defined(_WIN32) && defined(SNUG_BUILDING_SHEET)
#define SNUG_SHEET_API __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SNUG_SHEET_API __attribute__((visibility("default")))
#else
#define SNUG_SHEET_API
#endif

namespace snug {

struct SheetImage {
    std::string name; // in UTF-8, with / between folders, such as "hero/walk_1.png"
    // Gives the bytes of a PNG, JPEG, WebP or GIF file. It is called on any thread, and only if they are
    // needed.
    std::function<std::string()> read;
    // Any number but 0 promises the same bytes whenever name and number are the same, as a hash of them
    // would.
    uint64_t revision = 0;
};

// A flag of `snugpack sheet` without its dashes, such as {"max-size", "1024x512"} or {"trim", "false"}.
struct SheetSetting {
    std::string name, value;
};

// Settings for the images that match a pattern such as "ui/*".
struct SheetRule {
    std::string pattern;
    std::vector<SheetSetting> settings;
};

struct SheetFile {
    std::string name, bytes;
};

struct SheetPage {
    size_t file; // its place among the files
    int32_t width, height;
};

struct SheetNotice {
    bool is_omission; // something that was given or asked for is left out
    std::string text;
    std::string image, remedy; // each may be empty
};

struct Sheet {
    std::vector<SheetFile> files; // pages and data files
    std::vector<SheetPage> pages;
    std::vector<SheetNotice> notices;
    std::string cache; // for the next build; losing or damaging it costs only time
    std::string error; // one line for each bad image; if there is one, all else is empty

    explicit operator bool() const { return error.empty(); }
};

// New fields are only ever added at the end, here and above.
struct SheetOptions {
    std::string name = "atlas"; // that the files' names begin with
    std::vector<SheetSetting> settings{};
    std::vector<SheetRule> rules{}; // later ones win
    // Makes the build incremental: sprites keep their places, and only what has changed is redone. Give the
    // last result, or an empty Sheet the first time. Only its files and its cache are used.
    const Sheet *previous = nullptr;
    // Called on the calling thread, with a share from 0 to 1. Return false to cancel, which is an error.
    std::function<bool(std::string_view stage, double done)> progress{};
    // A format of your own, in Mustache. Its name gives the type of the output, as "atlas.lua.mustache" does.
    SheetFile template_file{};
};

// The order of the images does not matter.
[[nodiscard]] SNUG_SHEET_API Sheet make_sheet(std::span<const SheetImage> images,
                                              const SheetOptions &options = {});

} // namespace snug

#endif
