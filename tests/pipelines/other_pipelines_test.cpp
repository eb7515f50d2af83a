#include "memory.h"
#include "pipelines/collage/collage.h"
#include "pipelines/font/font.h"
#include "pipelines/unpack/unpack.h"

#include <gtest/gtest.h>
#include <snugpack/sheet.hpp>

#include <fstream>

namespace snug::test {
namespace {

void add_bytes(tool::MemoryReader &reader, const std::string &name, std::string bytes) {
    reader.add(name, [bytes = std::move(bytes)] { return bytes; });
}

TEST(Unpack, GivesBackTheImagesOfASheet) {
    std::vector<SheetImage> images;
    for (uint32_t i = 0; i < 5; ++i)
        images.push_back({"art/" + std::to_string(i) + "x.png", [i] {
                              return png_of(noise({20, 9 + int32_t(i)}, i), 2);
                          }});
    tool::MemoryReader reader;
    for (const SheetFile &file :
         make_sheet(images, {.settings = {{"max-size", "32"}, {"rotate", "true"}}}).files)
        add_bytes(reader, "from/" + file.name, file.bytes);

    const tool::unpack::UnpackSettings settings{{"from/atlas.json"}, {}};
    tool::Notices notices;
    MemorySink sink;
    const tool::unpack::Unpacked result = tool::unpack::restore_sprites(
        tool::unpack::plan_sprites(settings, tool::unpack::NameRules::kPosix, reader, notices), {"to"},
        settings, reader, sink, notices, {});
    EXPECT_GT(result.page_count, 1);
    EXPECT_EQ(sink.files.size(), images.size());
    for (const SheetImage &image : images)
        EXPECT_EQ(tool::hash_of(decoded(sink.files.at("to/" + image.name))),
                  tool::hash_of(decoded(image.read())));
}

TEST(Collage, ClosesTheGapThatADamagedPhotoLeaves) {
    std::string damaged = png_of(noise({40, 30}, 0));
    damaged[damaged.size() / 2] ^= 1;
    tool::MemoryReader reader;
    add_bytes(reader, "a", damaged);
    for (const char *name : {"b", "c"}) add_bytes(reader, name, png_of(noise({40, 30}, 1)));
    const tool::CollageSettings settings{.layout = {.width = 40, .height = 30, .per_page = 1},
                                         .format = tool::CollageFormat::kPng};

    MemorySink sink;
    const tool::Collage collage = tool::make_collage(tool::measure_photos({"a", "b", "c"}, reader, {}), "out",
                                                     settings, reader, sink, {});
    ASSERT_EQ(collage.skipped.size(), 1);
    EXPECT_EQ(collage.skipped[0].file, "a");
    EXPECT_EQ(sink.files.size(), 2);
    for (const char *name : {"out/collage-0.png", "out/collage-1.png"})
        EXPECT_EQ(tool::hash_of(decoded(sink.files.at(name))), tool::hash_of(noise({40, 30}, 1)));
}

TEST(Font, TakesItsFontAndItsTextByName) {
    std::ifstream file(SNUGPACK_TEST_FONT, std::ios::binary);
    tool::MemoryReader reader;
    add_bytes(reader, "sans", {std::istreambuf_iterator<char>(file), {}});
    add_bytes(reader, "script", "AV\xe7\x89\xa9");
    tool::font::FontSettings settings;
    tool::SettingTable table;
    add_font_settings(table, settings);
    table.set("input", {"sans"});
    table.set("chars-from", {"script"});
    table.set("px", {"40"});

    const tool::font::Font font = tool::font::make_font("text", settings, reader, {});
    ASSERT_EQ(font.files.size(), 2);
    EXPECT_EQ(font.pages.at(0).item_count, 2);
    EXPECT_EQ(decoded(font.files[0].bytes).size().w, font.pages[0].size.w);
    EXPECT_NE(font.files[1].bytes.find("kerning first=65 second=86"), std::string::npos);
    EXPECT_EQ(font.notices.begin()->message(),
              "sans: 1 character missing from the font: U+7269 \xe7\x89\xa9");
}

} // namespace
} // namespace snug::test
