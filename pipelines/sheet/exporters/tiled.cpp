// A tileset of the Tiled map editor. Tiled cuts the image up by the margin and the spacing, and numbers the
// tiles row by row. An animation belongs to a tile, which here is that of its first frame.
#include "pipelines/sheet/exporters/exporter.h"
#include "support/error.h"
#include "support/xml.h"

#include <map>

namespace snug::tool {
namespace {

// Tiled ignores the file's own count of columns, and leaves no margin at the right.
void refuse_miscounted_grid(const Atlas &atlas, const TileGrid &grid) {
    if (grid.spacing.w != grid.spacing.h)
        throw Error(
            "{}: tiled has one spacing, but aligned {}x{} tiles would be {} apart in a row and {} in a "
            "column; lower --mip-levels",
            atlas.data_name, grid.size.w, grid.size.h, grid.spacing.w, grid.spacing.h);
    const int32_t width = atlas.pages[0].size.w;
    const int32_t columns = (width - grid.margin + grid.spacing.w) / (grid.size.w + grid.spacing.w);
    if (columns != grid.columns && grid.count > grid.columns)
        throw Error("{}: Tiled would count {} columns on a page {} wide, not {}, and so misnumber the tiles; "
                    "change --tile-columns, --border or the page rules",
                    atlas.data_name, columns, width, grid.columns);
}

// By their first tiles. grass_1 and grass_2 are seldom frames, and Tiled would animate each use of the first.
std::map<size_t, const AtlasAnimation *> tile_animations(const Atlas &atlas, Notices &notices) {
    std::map<size_t, const AtlasAnimation *> of_tile;
    for (const AtlasAnimation &animation : atlas.animations) {
        if (animation.is_of_numbered_files) {
            notices.remark("in tiled, numbered sprites are plain tiles", {},
                           "to animate some, list them in a project file");
            continue;
        }
        const auto [taken, is_new] = of_tile.emplace(atlas.frame(animation.frames[0]).tile, &animation);
        if (!is_new)
            notices.omission(fmt::format(R"(tiled has one animation to a tile, so "{}" is left out for "{}")",
                                         animation.name, taken->second->name));
        else if (animation.timing.plays > 0)
            notices.omission(
                fmt::format("tiled repeats each animation for ever, also \"{}\"", animation.name));
    }
    return of_tile;
}

void add_tile_property(pugi::xml_node properties, const char *name, const std::string &value) {
    pugi::xml_node property = properties.append_child("property");
    property.append_attribute("name") = name;
    property.append_attribute("value") = value.c_str();
}

void add_tile(pugi::xml_node tileset, const Atlas &atlas, const Frame &frame,
              const AtlasAnimation *animation) {
    pugi::xml_node tile = tileset.append_child("tile");
    tile.append_attribute("id") = frame.tile;
    const pugi::xml_node properties = tile.append_child("properties");
    add_tile_property(properties, "name", frame.name);
    if (!animation) return;
    add_tile_property(properties, "animation", animation->name);
    pugi::xml_node steps = tile.append_child("animation");
    for (size_t i = 0; i < animation->frames.size(); ++i) {
        pugi::xml_node step = steps.append_child("frame");
        step.append_attribute("tileid") = atlas.frame(animation->frames[i]).tile;
        step.append_attribute("duration") = animation->duration_of(i);
    }
}

std::vector<DataText> write_tiled(const Atlas &atlas, Notices &notices) {
    if (!atlas.tiles) throw Error("{}: tiled needs a grid of tiles", atlas.data_name);
    const TileGrid &grid = *atlas.tiles;
    const AtlasPage &page = atlas.pages[0];
    refuse_miscounted_grid(atlas, grid);

    pugi::xml_document document;
    pugi::xml_node tileset = start_xml(document, "tileset");
    tileset.append_attribute("version") = "1.8";
    tileset.append_attribute("name") = (atlas.name + atlas.variant).c_str();
    tileset.append_attribute("tilewidth") = grid.size.w;
    tileset.append_attribute("tileheight") = grid.size.h;
    tileset.append_attribute("spacing") = grid.spacing.w;
    tileset.append_attribute("margin") = grid.margin;
    tileset.append_attribute("tilecount") = grid.count;
    tileset.append_attribute("columns") = grid.columns;
    pugi::xml_node image = tileset.append_child("image");
    // A name with a colon would be taken for a URL.
    const bool has_colon = page.image_name.find(':') != std::string::npos;
    image.append_attribute("source") = ((has_colon ? "./" : "") + page.image_name).c_str();
    image.append_attribute("width") = page.size.w;
    image.append_attribute("height") = page.size.h;
    std::map<size_t, const AtlasAnimation *> animations = tile_animations(atlas, notices);
    for (const Frame &frame : page.frames) add_tile(tileset, atlas, frame, animations[frame.tile]);
    return for_all_pages(atlas, print_xml(document));
}

} // namespace

extern constexpr Exporter kTiled{.name = "tiled",
                                 .data = {".tsx", false, kSealInXmlComment},
                                 .write = write_tiled,
                                 .trims = false,
                                 .has_several_pages = false,
                                 .takes_premultiplied = false,
                                 .image_formats = "png webp jpeg",
                                 .needs_tiles = true,
                                 .frame_name = bare_name,
                                 .refuses = refuses_control_characters};

} // namespace snug::tool
