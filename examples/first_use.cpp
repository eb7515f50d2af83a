#include <snugpack/pack.hpp>

#include <iostream>
#include <string>
#include <vector>

struct Sprite {
    std::string name;
    int w, h;
};

int main() {
    const std::vector<Sprite> sprites{{"hero", 60, 40}, {"tree", 20, 60}, {"coin", 20, 20}};

    const snug::Layout layout = snug::pack(sprites, {.rotate = true});
    if (!layout) return 1; // layout.error_text() says why
    for (size_t i = 0; i < sprites.size(); ++i)
        std::cout << sprites[i].name << " at " << layout[i].x << ',' << layout[i].y << '\n';

    std::cout << "page " << layout.pages()[0].w << 'x' << layout.pages()[0].h << '\n';
}
