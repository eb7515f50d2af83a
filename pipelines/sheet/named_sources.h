// The sources of a host that is handed images by name, and has no disk to search.
#pragma once

#include "pipelines/sheet/select.h"
#include "support/reader.h"

namespace snug::tool {

class NamedSources {
  public:
    // The settings must outlive this.
    explicit NamedSources(const SheetSettings &settings, LibraryLoader load = load_no_library)
        : selector_(settings), reader_(load) {}

    // Null if the patterns leave it out; else valid until the next call. Throws for a name that is odd or
    // taken.
    SpriteSource *add(const std::string &name, std::function<std::string()> fetch);
    // By name.
    std::vector<SpriteSource> take_all(Notices &notices);
    const Reader &reader() const { return reader_; }

  private:
    Selector selector_;
    MemoryReader reader_;
    std::vector<SpriteSource> sources_;
};

} // namespace snug::tool
