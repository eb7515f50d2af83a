// Images and a sink for tests that need no disk.
#pragma once

#include "imaging/png_write.h"
#include "imaging/read.h"
#include "pipelines/pages/named_buffer.h"

#include <mutex>
#include <random>

namespace snug::test {

// Opaque.
inline tool::Image noise(Size size, uint32_t seed) {
    std::minstd_rand random(seed + 1);
    tool::Image image(size);
    for (tool::Pixel &pixel : image.pixels())
        pixel = {uint8_t(random()), uint8_t(random()), uint8_t(seed), 255};
    return image;
}

// With a clear margin at the left and the top.
inline std::string png_of(const tool::Image &image, int32_t margin = 0) {
    const Size size{image.size().w + margin, image.size().h + margin};
    return tool::join_png(size, tool::encode_png_bands(image, tool::Turn::kNone, margin, margin, size).bands,
                          "Title", "test");
}

inline tool::Image decoded(const std::string &bytes) {
    return tool::ImageFile(tool::memory_stream("test", bytes)).read_still();
}

struct MemorySink final : tool::Sink {
    void declare(const std::string & /*name*/) const override {}
    void add(const tool::NamedBuffer &buffer) override {
        const std::lock_guard lock(mutex);
        files[buffer.name] = buffer.bytes;
    }
    std::string take_back(const std::string &name) override { return files.extract(name).mapped(); }

    std::mutex mutex;
    std::map<std::string, std::string> files;
};

} // namespace snug::test
