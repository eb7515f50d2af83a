#include "support/reader.h"

#include "support/error.h"

namespace snug::tool {

std::optional<std::string> Reader::read_if_present(const std::string &name) const {
    constexpr size_t kMaxBytes = size_t{1} << 31; // more than any file that snugpack writes
    try {
        return identify(name) ? std::optional(read(name, kMaxBytes)) : std::nullopt;
    } catch (const Error &) {
        return std::nullopt;
    }
}

std::unique_ptr<Stream> MemoryReader::open(const std::string &name) const {
    const auto found = fetchers_.find(name);
    if (found == fetchers_.end()) throw Error("{}: there is no such source", name);
    return memory_stream(name, found->second());
}

std::optional<std::string> MemoryReader::identify(const std::string &name) const {
    return fetchers_.contains(name) ? std::optional(name) : std::nullopt;
}

} // namespace snug::tool
