// Through <snugpack/sheet.hpp>, as an editor would use it.
#include "memory.h"

#include <gtest/gtest.h>
#include <snugpack/sheet.hpp>

#include <future>

namespace snug::test {
namespace {

class Art {
  public:
    explicit Art(uint32_t count = 0) {
        for (uint32_t i = 0; i < count; ++i)
            paint(std::to_string(i) + "x.png", {8 + int32_t(i * 7 % 40), 8 + int32_t(i * 11 % 40)}, i);
    }

    void put(const std::string &name, std::string bytes) { files_[name] = {std::move(bytes), ++edits_}; }
    void paint(const std::string &name, Size size, uint32_t seed) {
        put(name, png_of(noise(size, seed), int32_t(seed % 3)));
    }
    void change_unnoticed(const std::string &name, std::string bytes) {
        files_.at(name).bytes = std::move(bytes);
    }
    void remove(const std::string &name) { files_.erase(name); }

    Sheet build(const SheetOptions &options) {
        reads.clear();
        std::vector<SheetImage> images;
        for (const auto &entry : files_) {
            const auto read = [this, &entry] {
                const std::lock_guard lock(mutex_);
                ++reads[entry.first];
                return entry.second.bytes;
            };
            images.push_back({entry.first, read, entry.second.revision});
        }
        return make_sheet(images, options);
    }

    std::map<std::string, int> reads; // in the last build

  private:
    struct Saved {
        std::string bytes;
        uint64_t revision;
    };
    std::map<std::string, Saved> files_;
    uint64_t edits_ = 0;
    std::mutex mutex_;
};

std::map<std::string, std::string> files_of(const Sheet &sheet) {
    EXPECT_EQ(sheet.error, "");
    std::map<std::string, std::string> files;
    for (const SheetFile &file : sheet.files) files[file.name] = file.bytes;
    return files;
}

Sheet without_cache(Sheet sheet) {
    sheet.cache.clear();
    return sheet;
}

// A band has 16 rows at this width, so a small atlas has several.
constexpr const char *kWideInBands = "16384x96";

TEST(Sheet, GivesNamedPagesAndData) {
    Art art;
    art.paint("hero/idle.png", {10, 6}, 1);
    const Sheet sheet = art.build({.name = "ui", .settings = {{"format", "libgdx"}, {"pivot", "0,1"}}});
    ASSERT_EQ(sheet.pages.size(), 1);
    const SheetFile &page = sheet.files[sheet.pages[0].file];
    EXPECT_EQ(page.name, "ui.png");
    EXPECT_EQ(std::pair(sheet.pages[0].width, sheet.pages[0].height), std::pair(10, 6));
    EXPECT_EQ(tool::hash_of(decoded(page.bytes)), tool::hash_of(noise({10, 6}, 1)));
    EXPECT_NE(files_of(sheet).at("ui.atlas").find("hero/idle\nbounds: 0, 0, 10, 6\noffsets: 1, 0, 11, 7"),
              std::string::npos);
    ASSERT_EQ(sheet.notices.size(), 1);
    EXPECT_TRUE(sheet.notices[0].is_omission);
}

TEST(Sheet, TakesSettingsByPatternAndReadsNoExcludedImage) {
    Art art(3);
    const Sheet sheet =
        art.build({.settings = {{"exclude", "0*"}}, .rules = {{"1x.png", {{"pivot", "0.25,1"}}}}});
    const std::string data = files_of(sheet).at("atlas.json");
    EXPECT_EQ(art.reads, (std::map<std::string, int>{{"1x.png", 1}, {"2x.png", 1}}));
    EXPECT_LT(data.find(R"("anchor":{"x":0.25,"y":1})"), data.find("2x.png"));
    EXPECT_EQ(data.find("anchor"), data.rfind("anchor"));
}

TEST(Sheet, FailuresAreValues) {
    Art art(2);
    EXPECT_EQ(art.build({.settings = {{"rotat", "true"}}}).error, "there is no setting \"rotat\"");
    EXPECT_TRUE(art.build({.settings = {{"gap", "-1"}}}).error.starts_with("gap: \"-1\" is not"));
    EXPECT_EQ(art.build({.rules = {{"none", {{"gap", "1"}}}}}).error, "there is no setting \"gap\"");
    EXPECT_EQ(art.build({.progress = [](std::string_view, double) { return false; }}).error, "cancelled");
    EXPECT_EQ(Art().build({}).error, "atlas: there are no images to pack");
    art.put("a.png", "text");
    art.put("b.png", png_of(noise({9, 9}, 0)).substr(0, 90));
    EXPECT_EQ(art.build({}).error, "a.png: not a PNG, JPEG, WebP, GIF, HEIC, AVIF, TIFF, Aseprite or SVG "
                                   "image\nb.png: the PNG file is cut short");
    art.paint("../c.png", {1, 1}, 0);
    EXPECT_TRUE(art.build({}).error.starts_with("\"../c.png\": an image's name must be"));
}

TEST(Sheet, PassesOnWhatAReadThrows) {
    const std::vector<SheetImage> images{{"a.png", []() -> std::string { throw std::logic_error("own"); }}};
    EXPECT_THROW((void)make_sheet(images), std::logic_error);
}

TEST(Sheet, ThreadsMakeSeveralAtOnce) {
    const auto build = [] { return files_of(Art(40).build({.settings = {{"effort", "fast"}}})); };
    auto other = std::async(std::launch::async, build);
    EXPECT_TRUE(build() == other.get());
}

TEST(Sheet, ReadsEachImageOnceForAllScales) {
    Art art(12);
    Sheet sheet;
    for (uint32_t edit = 0; edit < 2; ++edit) {
        art.paint("0x.png", {8, 8}, 99 + 3 * edit);
        sheet = art.build({.settings = {{"scale", "1,2,0.5"}}, .previous = &sheet});
        ASSERT_EQ(sheet.pages.size(), 3);
        EXPECT_EQ(art.reads.size(), 12);
        for (const auto &[name, count] : art.reads) EXPECT_EQ(count, 1) << name;
    }
}

TEST(SheetCache, SparesAllButTheEditedBands) {
    Art art;
    for (uint32_t i = 0; i < 6; ++i) art.paint(std::to_string(i) + "x.png", {9000, 14}, 3 * i);
    Sheet sheet;
    const SheetOptions options{.settings = {{"size", kWideInBands}}, .previous = &sheet};
    sheet = art.build(options);
    const auto first = files_of(sheet);
    sheet = art.build(options);
    EXPECT_TRUE(art.reads.empty());
    EXPECT_TRUE(files_of(sheet) == first);
    art.paint("2x.png", {9000, 14}, 60);
    sheet = art.build(options);
    EXPECT_EQ(art.reads, (std::map<std::string, int>{{"2x.png", 1}}));
    EXPECT_NE(files_of(sheet).at("atlas.png"), first.at("atlas.png"));
}

void edit_at_random(Art &art, std::minstd_rand &random, uint32_t step) {
    const std::string name = random() % 4 == 0 ? "walk" + std::to_string(random() % 4) + ".png"
                                               : std::to_string(random() % 24) + "x.png";
    const uint32_t kind = random() % 4;
    const int32_t w = 4 + int32_t(random() % 30);
    if (kind == 0) return art.remove(name);
    art.paint(name, kind == 1 ? Size{9, 9} : Size{w, 4 + int32_t(random() % 30)}, kind == 1 ? 1 : 100 + step);
}

TEST(SheetTemplate, ComesAsBytes) {
    Art art(2);
    const SheetFile own{"a.txt.mustache", "{{#frames}}{{name}} {{/frames}}"};
    EXPECT_EQ(files_of(art.build({.template_file = own})).at("atlas.txt"), "0x.png 1x.png ");
    EXPECT_EQ(art.build({.settings = {{"template", own.name}}}).error,
              "a.txt.mustache: the template's bytes were not given");
    EXPECT_EQ(art.build({.settings = {{"format", "css"}}, .template_file = own}).error,
              R"("template" excludes "format")");
    EXPECT_EQ(art.build({.template_file = {"", own.bytes}}).error,
              "the template needs a name, such as atlas.lua.mustache");
}

TEST(SheetCache, GivesTheBytesOfABuildWithoutIt) {
    const std::vector<std::vector<SheetSetting>> cases{
        {{"max-size", "96"}, {"rotate", "true"}},
        {{"size", kWideInBands}, {"bleed", "true"}, {"extrude", "1"}},
        {{"max-size", "128"},
         {"scale", "1,0.5"},
         {"dedupe", "false"},
         {"pivot", "3px,1px"},
         {"format", "c-header"}},
        {{"max-size", "96"},
         {"image-format", "webp"},
         {"nine-slice", "1,1,2,1"},
         {"premultiply", "true"},
         {"mip-levels", "1"}}};
    for (std::vector<SheetSetting> settings : cases) {
        settings.push_back({"effort", "fast"});
        std::minstd_rand random(7);
        Art art(20);
        Sheet sheet;
        size_t spared = 0;
        for (uint32_t step = 0; step < 8; ++step) {
            edit_at_random(art, random, step);
            const Sheet bare = without_cache(sheet);
            const auto expected = files_of(art.build({.settings = settings, .previous = &bare}));
            spared += art.reads.size();
            sheet = art.build({.settings = settings, .previous = &sheet});
            spared -= art.reads.size();
            ASSERT_TRUE(files_of(sheet) == expected) << settings[1].name << ", step " << step;
        }
        EXPECT_GT(spared, 0) << settings[1].name;
    }
}

TEST(SheetCache, FollowsEverySettingThatShapesASprite) {
    Art art(6);
    const Sheet empty;
    const Sheet first = art.build({.previous = &empty});
    const Sheet bare = without_cache(first);
    for (const SheetSetting &setting : std::vector<SheetSetting>{{"trim", "false"},
                                                                 {"extrude", "1"},
                                                                 {"bleed", "true"},
                                                                 {"pivot", "1,1"},
                                                                 {"nine-slice", "1,1,1,1"},
                                                                 {"format", "css"},
                                                                 {"scale", "2"},
                                                                 {"source-scale", "2"},
                                                                 {"image-format", "webp"}}) {
        const auto files = files_of(art.build({.settings = {setting}, .previous = &first}));
        EXPECT_TRUE(files == files_of(art.build({.settings = {setting}, .previous = &bare}))) << setting.name;
        EXPECT_FALSE(files == files_of(first)) << setting.name;
    }
}

TEST(SheetCache, DamageCostsOnlyTime) {
    Art art(8);
    const Sheet empty;
    const Sheet first = art.build({.previous = &empty});
    art.paint("3x.png", {5, 5}, 50);
    const auto expected = files_of(art.build({.previous = &first}));
    for (size_t at = 0; at < first.cache.size(); at += 37) {
        Sheet flipped = first, cut = first, spoilt = first;
        flipped.cache[at] ^= 1;
        cut.cache.resize(at);
        spoilt.files[0].bytes[at] ^= 1;
        for (const Sheet *damaged : {&flipped, &cut, &spoilt})
            ASSERT_TRUE(files_of(art.build({.previous = damaged})) == expected) << at;
    }
}

TEST(SheetCache, IsDroppedIfAnImageTurnsOutToDiffer) {
    Art art(8);
    const Sheet empty;
    const Sheet first = art.build({.previous = &empty});
    const Sheet bare = without_cache(first);
    art.paint("3x.png", {5, 5}, 50);
    art.change_unnoticed("4x.png", png_of(noise({3, 30}, 9)));
    EXPECT_TRUE(files_of(art.build({.previous = &first})) == files_of(art.build({.previous = &bare})));
    art.change_unnoticed("4x.png", "");
    EXPECT_TRUE(art.build({.previous = &first}).error.starts_with("4x.png: not a PNG"));
}

} // namespace
} // namespace snug::test
