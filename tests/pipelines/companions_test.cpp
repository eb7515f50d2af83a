// What the exporters say of a page's companions.
#include "pipelines/sheet/exporters/json.h"
#include "pipelines/sheet/template/user_template.h"

#include <gtest/gtest.h>

namespace snug::test {
namespace {

tool::Atlas lit_atlas() {
    tool::Atlas atlas{"lit", "", "data", "image/png", 1, false, false, false};
    atlas.pages.push_back({"lit.png", "data", {8, 8}, {}, 1});
    atlas.pages[0].frames.push_back(
        {"ui/ok", "ui/ok.png", 0, 0, false, {4, 4}, {0, 0, 4, 4}, {}, {}, true, 0});
    atlas.pages[0].companions = {{"_e", "lit_e.png", 2, false}, {"_n", "lit_n.png", 3, true}};
    return atlas;
}

std::map<std::string, std::string> texts_in(std::string_view format, const tool::Atlas &atlas = lit_atlas()) {
    tool::Notices notices;
    std::map<std::string, std::string> texts;
    const tool::Exporter &exporter = **std::ranges::find(tool::exporters(), format, &tool::Exporter::name);
    for (const tool::DataText &file : exporter.write(atlas, notices)) texts[file.name] = file.text;
    return texts;
}

TEST(Companions, JsonNamesTheNormalMap) {
    EXPECT_EQ(tool::Json::parse(texts_in("json-hash").at("data"))["meta"]["normalMap"], "lit_n.png");
    EXPECT_EQ(tool::Json::parse(texts_in("json-array").at("data"))["meta"]["normalMap"], "lit_n.png");
    EXPECT_EQ(tool::Json::parse(texts_in("phaser").at("data"))["textures"][0]["normalMap"], "lit_n.png");
}

TEST(Companions, OthersAreNoNormalMap) {
    tool::Atlas glowing = lit_atlas(), plain = lit_atlas();
    glowing.pages[0].companions.pop_back();
    plain.pages[0].companions.clear();
    for (const char *format : {"json-hash", "phaser", "godot4"})
        EXPECT_EQ(texts_in(format, glowing), texts_in(format, plain)) << format;
}

TEST(Companions, Godot4CutsSpritesFromACanvasTexture) {
    const std::map<std::string, std::string> texts = texts_in("godot4");
    EXPECT_EQ(texts.at("data/_page_0.tres"), R"([gd_resource type="CanvasTexture" load_steps=3 format=3]

[ext_resource type="Texture2D" path="../lit.png" id="1"]
[ext_resource type="Texture2D" path="../lit_n.png" id="2"]

[resource]
diffuse_texture = ExtResource("1")
normal_texture = ExtResource("2")

; written by snugpack, version 1, as _page_0.tres
)");
    EXPECT_NE(texts.at("data/ui/ok.tres").find(R"(path="../_page_0.tres" id="1")"), std::string::npos);
}

TEST(Companions, LoveAndTemplatesGetAll) {
    EXPECT_NE(texts_in("love").at("data").find(
                  R"(add_page("lit.png", 8, 8, {["_e"] = "lit_e.png", ["_n"] = "lit_n.png"}, "_n"))"),
              std::string::npos);
    const tool::UserTemplate own("a.txt",
                                 "{{#pages}}{{normal_map.image}}:{{#companions}} {{suffix}} {{image}} "
                                 "{{is_normal_map}}{{/companions}}{{/pages}}");
    EXPECT_EQ(own.write(lit_atlas())[0].text, "lit_n.png: _e lit_e.png false _n lit_n.png true");
}

TEST(Companions, EachFormatListsThemInASeal) {
    tool::Atlas atlas = lit_atlas();
    atlas.tiles = {{4, 4}, {0, 0}, 0, 2, 1};
    for (const tool::Exporter *format : tool::exporters()) {
        tool::Notices notices;
        std::map<std::string, std::optional<uint64_t>> listed;
        for (const tool::DataText &file : format->write(atlas, notices))
            for (const tool::DescribedPage &page : file.pages) listed[page.image_name] = page.pixel_hash;
        EXPECT_EQ(listed, (decltype(listed){{"lit.png", 1}, {"lit_e.png", 2}, {"lit_n.png", 3}}))
            << format->name;
    }
}

} // namespace
} // namespace snug::test
