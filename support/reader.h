// Where a pipeline gets a source's bytes, by name and only when it needs them. Any thread may ask.
#pragma once

#include "support/library.h"
#include "support/stream.h"

#include <functional>
#include <map>

namespace snug::tool {

class Reader {
  public:
    virtual ~Reader() = default;

    // Throws an Error that names the source.
    virtual std::unique_ptr<Stream> open(const std::string &name) const = 0;
    // The same for all names of one source. Nothing if it is missing, or is a pipe that could be read for
    // ever.
    virtual std::optional<std::string> identify(const std::string &name) const = 0;
    // For the sources whose decoders are not built in.
    virtual LibraryLoader library_loader() const { return load_no_library; }

    std::string read(const std::string &name, size_t limit) const { return open(name)->read_all(limit); }
    // Nothing if it cannot be read.
    std::optional<std::string> read_if_present(const std::string &name) const;
};

class MemoryReader final : public Reader {
  public:
    MemoryReader() = default;
    explicit MemoryReader(LibraryLoader load) : load_(load) {}

    // `fetch` is called each time the source is opened.
    void add(const std::string &name, std::function<std::string()> fetch) {
        fetchers_[name] = std::move(fetch);
    }

    std::unique_ptr<Stream> open(const std::string &name) const override;
    std::optional<std::string> identify(const std::string &name) const override;
    LibraryLoader library_loader() const override { return load_; }

  private:
    LibraryLoader load_ = load_no_library;
    std::map<std::string, std::function<std::string()>> fetchers_;
};

} // namespace snug::tool
