// What pipelines give. A host decides where it goes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace snug::tool {

struct NamedBuffer {
    std::string name;
    std::string bytes;
    std::optional<uint64_t> pixel_hash{}; // of a picture, which is the same in any encoding
    size_t seal_start = 0, seal_size = 0; // of a text: the part that is no content
};

// Takes buffers one by one, from a pipeline whose output may not fit in memory.
class Sink {
  public:
    virtual ~Sink() = default;

    // Throws if it could not take a buffer of this name, before work is spent on it.
    virtual void declare(const std::string &name) const = 0;
    // For any thread.
    virtual void add(const NamedBuffer &buffer) = 0;
    // Cancels an `add`, and returns the bytes.
    virtual std::string take_back(const std::string &name) = 0;
};

} // namespace snug::tool
