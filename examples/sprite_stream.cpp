// Streams sprites from files into one 2048x2048 texture: a sprite goes file -> CPU -> GPU when the cache
// misses, and nothing is preloaded. The left of the window scrolls through the folder; the right shows the
// texture, with items that have not been drawn for longer tinted bluer, and new uploads white.
//
// usage: sprite_stream FOLDER [FRAMES SCREENSHOT.bmp]
// With FRAMES it stops then, saves the window, and lists what the last frame drew.
#include <snugpack/cache.hpp>

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <SDL_opengl.h>
#include <png.h>

#include <algorithm>
#include <filesystem>
#include <iostream>
#include <vector>

namespace {

constexpr int kTexture = 2048;
constexpr int kCell = 256; // of the scrolling grid; a larger sprite is cropped to it
constexpr int kColumns = 3;
constexpr int kView = kColumns * kCell;
constexpr int kPixelsPerFrame = 16;

struct Sprite {
    std::string path;
    int w, h;
    bool is_skipped = false;
};

// Without `pixels` it reads only the header.
bool read_png(Sprite &sprite, std::vector<png_byte> *pixels) {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    if (png_image_begin_read_from_file(&image, sprite.path.c_str()) == 0) return false;
    if (!pixels || int(image.width) != sprite.w || int(image.height) != sprite.h) {
        sprite.w = int(image.width);
        sprite.h = int(image.height);
        png_image_free(&image);
        return !pixels;
    }
    image.format = PNG_FORMAT_RGBA;
    pixels->resize(size_t{4} * image.width * image.height);
    return png_image_finish_read(&image, nullptr, pixels->data(), 0, nullptr) != 0;
}

std::vector<Sprite> list_sprites(const char *folder) {
    std::vector<Sprite> sprites;
    std::error_code error;
    for (const auto &entry : std::filesystem::recursive_directory_iterator(folder, error))
        if (Sprite sprite{entry.path().string(), 0, 0}; entry.is_regular_file() && read_png(sprite, nullptr))
            sprites.push_back(sprite);
    std::ranges::sort(sprites, {}, &Sprite::path);
    return sprites;
}

void draw_quad(snug_rect to, snug_rect from) {
    glBegin(GL_TRIANGLE_STRIP);
    for (const int corner : {0, 1, 2, 3}) {
        const int right = corner % 2;
        const int down = corner / 2;
        glTexCoord2f(float(from.x + right * from.w) / kTexture, float(from.y + down * from.h) / kTexture);
        glVertex2i(to.x + right * to.w, to.y + down * to.h);
    }
    glEnd();
}

bool upload(Sprite &sprite, snug_rect rect) {
    std::vector<png_byte> pixels;
    if (!read_png(sprite, &pixels)) return false;
    glTexSubImage2D(GL_TEXTURE_2D, 0, rect.x, rect.y, rect.w, rect.h, GL_RGBA, GL_UNSIGNED_BYTE,
                    pixels.data());
    return true;
}

// This is all that streaming takes. Asking for the whole frame at once lets the largest sprites choose first.
void place_in_texture(snug::Cache &cache, std::vector<snug::CacheRequest> &requests,
                      std::vector<Sprite> &sprites, int frame) {
    cache.get_all(requests);
    for (const snug::CacheRequest &request : requests) {
        Sprite &sprite = sprites[request.key];
        if (request.answer == SNUG_TOO_LARGE && !std::exchange(sprite.is_skipped, true))
            std::cerr << sprite.path << " is larger than the texture, and is skipped\n";
        if (request.answer != SNUG_MISS) continue;
        sprite.is_skipped = !upload(sprite, request.rect);
        sprite.is_skipped ? cache.invalidate(request.key) : cache.set_value(request.key, uint64_t(frame));
    }
}

void draw_sprites(snug::Cache &cache, std::vector<Sprite> &sprites, int frame, bool lists_them) {
    const int scroll = frame * kPixelsPerFrame;
    int cell = scroll / kCell * kColumns;
    std::vector<snug::CacheRequest> requests;
    for (int visible = cell; visible / kColumns * kCell < scroll + kView; ++visible) {
        const size_t key = size_t(visible) % sprites.size();
        requests.push_back({key, sprites[key].w, sprites[key].h, {}, {}, 0});
    }
    place_in_texture(cache, requests, sprites, frame);
    for (const auto &[key, w, h, answer, rect, layer] : requests) {
        const snug_rect to{cell % kColumns * kCell, cell / kColumns * kCell - scroll, std::min(w, kCell),
                           std::min(h, kCell)};
        ++cell;
        if ((answer != SNUG_HIT && answer != SNUG_MISS) || sprites[key].is_skipped) continue;
        draw_quad(to, {rect.x, rect.y, to.w, to.h});
        if (lists_them) std::cout << "drew " << to.x << ' ' << to.y << ' ' << sprites[key].path << '\n';
    }
}

void draw_texture(const snug::Cache &cache, int frame) {
    glPushMatrix();
    glTranslatef(kView, 0, 0);
    glScalef(float(kView) / kTexture, float(kView) / kTexture, 1);
    cache.for_each([&](const snug::CacheItem &item) {
        const float old = float(item.age) / float(item.age + 120);
        draw_quad(item.rect, item.rect);
        glDisable(GL_TEXTURE_2D);
        const bool is_new = uint64_t(frame) - cache.value(item.key) < 8;
        is_new ? glColor4f(1, 1, 1, 0.7F) : glColor4f(1 - old, 0.8F - 0.6F * old, old, 0.55F);
        draw_quad(item.rect, item.rect);
        glColor4f(1, 1, 1, 1);
        glEnable(GL_TEXTURE_2D);
    });
    glPopMatrix();
}

void set_up_gl() {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    glBindTexture(GL_TEXTURE_2D, texture);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, kTexture, kTexture, 0, GL_RGBA, GL_UNSIGNED_BYTE, nullptr);
    glEnable(GL_TEXTURE_2D);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
    glOrtho(0, 2 * kView, kView, 0, -1, 1);
}

bool save_window(const char *path) {
    SDL_Surface *shot = SDL_CreateRGBSurfaceWithFormat(0, 2 * kView, kView, 24, SDL_PIXELFORMAT_RGB24);
    if (!shot) return false;
    for (int y = 0; y < kView; ++y)
        glReadPixels(0, kView - 1 - y, shot->w, 1, GL_RGB, GL_UNSIGNED_BYTE,
                     static_cast<Uint8 *>(shot->pixels) + y * shot->pitch);
    const bool saved = SDL_SaveBMP(shot, path) == 0;
    SDL_FreeSurface(shot);
    return saved;
}

bool play(SDL_Window *window, std::vector<Sprite> &sprites, int last_frame, const char *screenshot) {
    set_up_gl();
    snug::Cache cache(kTexture, kTexture, {.padding = 1, .frames_in_flight = 2});
    if (!cache) return false;
    for (int frame = 1; SDL_QuitRequested() == SDL_FALSE; ++frame, cache.next_frame()) {
        glClear(GL_COLOR_BUFFER_BIT);
        draw_sprites(cache, sprites, frame, frame == last_frame);
        draw_texture(cache, frame);
        if (frame == last_frame) break;
        SDL_GL_SwapWindow(window);
    }
    const snug::CacheStats stats = cache.stats();
    std::cout << stats.hits << " hits, " << stats.uploads << " uploads, " << stats.evictions << " evictions, "
              << stats.moves << " moves, " << stats.full << " refusals\n";
    return !screenshot || save_window(screenshot);
}

} // namespace

int main(int argc, char **argv) {
    if (argc != 2 && argc != 4) {
        std::cerr << "usage: sprite_stream FOLDER_OF_PNG_FILES [FRAMES SCREENSHOT.bmp]\n";
        return 2;
    }
    std::vector<Sprite> sprites = list_sprites(argv[1]);
    if (sprites.empty()) {
        std::cerr << argv[1] << ": found no PNG files there\n";
        return 1;
    }
    SDL_Init(SDL_INIT_VIDEO);
    SDL_Window *window = SDL_CreateWindow("snugpack", SDL_WINDOWPOS_UNDEFINED, SDL_WINDOWPOS_UNDEFINED,
                                          2 * kView, kView, SDL_WINDOW_OPENGL);
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : nullptr;
    if (context) SDL_GL_SetSwapInterval(argc == 2 ? 1 : 0);
    const bool played =
        context && play(window, sprites, argc == 4 ? SDL_atoi(argv[2]) : 0, argc == 4 ? argv[3] : nullptr);
    if (!played) std::cerr << "sprite_stream: " << SDL_GetError() << '\n';
    if (context) SDL_GL_DeleteContext(context);
    SDL_Quit();
    return played ? 0 : 1;
}
