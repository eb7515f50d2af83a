// A Lua module for LÖVE 11, which loads its pages and returns quads. A quad cannot be turned, so no sprite
// is.
#include "pipelines/sheet/exporters/escapes.h"
#include "pipelines/sheet/exporters/exporter.h"

#include <fmt/ranges.h>

namespace snug::tool {
namespace {

// The file's own path gives the folder, since a module's name cannot hold the dot of "@1.5x".
constexpr std::string_view kLoveLoader =
    R"lua(local folder = debug.getinfo(1, "S").source:match("^@(.*/)") or ""

local function load_image(file, linear)
  local image = love.graphics.newImage(folder .. file, {dpiscale = atlas.scale, linear = linear, mipmaps = mipmaps})
  if filter then image:setFilter(filter, filter) end
  return image
end

local function add_page(file, width, height, companions, normal_map)
  local page = {image = load_image(file), width = width / atlas.scale, height = height / atlas.scale, companions = {}}
  for suffix, name in pairs(companions or {}) do page.companions[suffix] = load_image(name, suffix == normal_map) end
  page.normal_map = page.companions[normal_map]
  atlas.pages[#atlas.pages + 1] = page
end

local function add_sprite(name, x, y, width, height, left, top, source_width, source_height, more)
  local page, s, sprite = atlas.pages[#atlas.pages], atlas.scale, more or {}
  sprite.name, sprite.page, sprite.image = name, page, page.image
  sprite.quad = love.graphics.newQuad(x / s, y / s, width / s, height / s, page.width, page.height)
  sprite.left, sprite.top, sprite.width, sprite.height = left / s, top / s, source_width / s, source_height / s
  sprite.ox = (sprite.pivot and sprite.pivot.x * sprite.width or 0) - sprite.left
  sprite.oy = (sprite.pivot and sprite.pivot.y * sprite.height or 0) - sprite.top
  atlas.sprites[name] = sprite
end

local function add_animation(name, plays, names, milliseconds)
  local animation, total = {name = name, plays = plays, frames = {}, durations = {}}, 0
  for i, frame in ipairs(names) do
    animation.frames[i], animation.durations[i] = atlas.sprites[frame], milliseconds[i] / 1000
    total = total + milliseconds[i]
  end
  animation.duration = total / 1000
  atlas.animations[name] = animation
end

local function find(list, kind, wanted)
  return type(wanted) == "table" and wanted or list[wanted] or error(("there is no %s %q"):format(kind, tostring(wanted)), 3)
end

-- As love.graphics.draw, with the pivot at x, y. `sprite` may be a name.
function atlas.draw(sprite, x, y, angle, scale_x, scale_y)
  sprite, scale_x = find(atlas.sprites, "sprite", sprite), scale_x or 1
  love.graphics.draw(sprite.image, sprite.quad, x or 0, y or 0, angle or 0, scale_x, scale_y or scale_x, sprite.ox, sprite.oy)
end

-- The sprite that an animation shows so many seconds after its start.
function atlas.frame_at(animation, seconds)
  animation = find(atlas.animations, "animation", animation)
  if animation.plays == 0 or seconds < animation.plays * animation.duration then
    seconds = seconds % animation.duration
    for i, duration in ipairs(animation.durations) do
      if seconds < duration then return animation.frames[i] end
      seconds = seconds - duration
    end
  end
  return animation.frames[#animation.frames]
end

-- Where three slices begin and end. The borders shrink only if there is no room for them.
local function cuts(start, length, before, after)
  local fit = before + after > length and length / (before + after) or 1
  return {start, start + before * fit, start + length - after * fit, start + length}
end

local slice = love.graphics.newQuad(0, 0, 1, 1, 1, 1)

-- Stretches a nine-slice over a rectangle.
function atlas.draw_sliced(sprite, x, y, width, height)
  sprite = find(atlas.sprites, "sprite", sprite)
  local borders = sprite.borders or error(("%q is no nine-slice"):format(sprite.name), 2)
  local u, v, w, h = sprite.quad:getViewport()
  local us, vs = cuts(u, w, borders.left, borders.right), cuts(v, h, borders.top, borders.bottom)
  local xs, ys = cuts(x, width, borders.left, borders.right), cuts(y, height, borders.top, borders.bottom)
  for row = 1, 3 do
    for column = 1, 3 do
      w, h = us[column + 1] - us[column], vs[row + 1] - vs[row]
      if w > 0 and h > 0 then
        slice:setViewport(us[column], vs[row], w, h, sprite.page.width, sprite.page.height)
        love.graphics.draw(sprite.image, slice, xs[column], ys[row], 0, (xs[column + 1] - xs[column]) / w, (ys[row + 1] - ys[row]) / h)
      end
    end
  end
end

-- The data comes in parts, since LuaJIT limits the constants of a function.
local function part(add) add() end
)lua";

std::string lua_string(std::string_view text) { return '"' + lua_escaped(text) + '"'; }

std::string love_page(const AtlasPage &page) {
    std::vector<std::string> companions;
    for (const CompanionPage &companion : page.companions)
        companions.push_back(
            fmt::format("[{}] = {}", lua_string(companion.suffix), lua_string(companion.image_name)));
    std::string more = companions.empty() ? "" : fmt::format(", {{{}}}", fmt::join(companions, ", "));
    if (const CompanionPage *normals = page.normal_map()) more += ", " + lua_string(normals->suffix);
    return fmt::format("add_page({}, {}, {}{})", lua_string(page.image_name), page.size.w, page.size.h, more);
}

std::string love_sprite(const Frame &frame, double scale) {
    std::vector<std::string> more;
    const auto add_insets = [&](const char *key, Insets by) {
        more.push_back(fmt::format("{} = {{left = {}, top = {}, right = {}, bottom = {}}}", key,
                                   by.left / scale, by.top / scale, by.right / scale, by.bottom / scale));
    };
    if (frame.pivot)
        more.push_back(fmt::format("pivot = {{x = {}, y = {}}}", frame.pivot->x, frame.pivot->y));
    if (frame.nine_slice) {
        add_insets("borders", frame.nine_slice->borders);
        if (const std::optional<Insets> &padding = frame.nine_slice->padding) add_insets("padding", *padding);
    }
    return fmt::format("add_sprite({}, {}, {}, {}, {}, {}, {}, {}, {}{})", lua_string(frame.name), frame.x,
                       frame.y, frame.kept.w, frame.kept.h, frame.kept.x, frame.kept.y, frame.source_size.w,
                       frame.source_size.h,
                       more.empty() ? "" : fmt::format(", {{{}}}", fmt::join(more, ", ")));
}

std::string love_animation(const Atlas &atlas, const AtlasAnimation &animation) {
    std::vector<std::string> names;
    std::vector<int32_t> durations;
    for (const FrameIndex frame : animation.frames) {
        durations.push_back(animation.duration_of(names.size()));
        names.push_back(lua_string(atlas.frame(frame).name));
    }
    return fmt::format("add_animation({}, {}, {{{}}}, {{{}}})", lua_string(animation.name),
                       animation.timing.plays, fmt::join(names, ", "), fmt::join(durations, ", "));
}

std::vector<DataText> write_love(const Atlas &atlas, Notices & /*notices*/) {
    constexpr size_t kCallsInPart = 4096;
    std::vector<std::string> calls;
    for (const AtlasPage &page : atlas.pages) {
        calls.push_back(love_page(page));
        for (const Frame &frame : page.frames) calls.push_back(love_sprite(frame, atlas.scale));
    }
    for (const AtlasAnimation &animation : atlas.animations)
        calls.push_back(love_animation(atlas, animation));

    std::string text =
        fmt::format("-- Written by snugpack, version 1. Lengths in the result are those at "
                    "scale 1, and times are seconds.\n"
                    "local atlas = {{version = 1, scale = {}, premultiplied = {}, pages = "
                    "{{}}, sprites = {{}}, animations = {{}}}}\n"
                    "local filter, mipmaps = {}, {}\n{}",
                    atlas.scale, atlas.is_premultiplied, atlas.is_pixel_art ? "\"nearest\"" : "nil",
                    atlas.has_mipmaps, kLoveLoader);
    for (size_t i = 0; i < calls.size(); i += kCallsInPart) {
        const auto part = std::span(calls).subspan(i, std::min(kCallsInPart, calls.size() - i));
        text += fmt::format("\npart(function()\n  {}\nend)\n", fmt::join(part, "\n  "));
    }
    return for_all_pages(atlas, text + "\nreturn atlas\n");
}

} // namespace

extern constexpr Exporter kLove{.name = "love",
                                .data = {".lua", false, kSealInLuaComment},
                                .write = write_love,
                                .has_pivots = true,
                                .has_nine_slices = true,
                                .image_formats = "png jpeg dds",
                                .block_formats = "bc1 bc3",
                                .frame_name = bare_name};

} // namespace snug::tool
