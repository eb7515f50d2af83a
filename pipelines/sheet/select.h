// Which images go into an atlas, and with which settings. It needs only their names, so a host can ask before
// it lists a file.
#pragma once

#include "pipelines/sheet/patterns.h"
#include "pipelines/sheet/settings.h"

#include <map>

namespace snug::tool {

constexpr size_t kMaxSprites = 1'000'000;

struct CompanionSource {
    std::string path; // empty if it is missing
    Pixel neutral;
};

struct SpriteSource {
    std::string path; // for the reader, and for messages
    std::string name; // such as "hero/walk_1.png"
    std::shared_ptr<const SpriteSettings> settings;
    uint64_t settings_hash = 0;
    // Another whenever its bytes are others, so that a cache can stand in for them. 0 if that is not known.
    uint64_t revision = 0;
    // What its name counts from, ending in a slash. Numbered files from two such folders are two animations.
    std::string root{};
    bool may_be_page = false;                  // of an atlas, and is then passed over
    std::vector<CompanionSource> companions{}; // the pipeline fills in one for each suffix
};

class Selector {
  public:
    // They must outlive this.
    explicit Selector(const SheetSettings &settings);

    bool wants(const std::string &name);
    // Throws a UsageError if a rule has a setting that is not valid.
    SpriteSource source_for(std::string path, std::string name);
    void note_idle_patterns(Notices &notices) const;

  private:
    const SheetSettings &settings_;
    PatternSet include_, exclude_, rules_;
    std::map<std::vector<size_t>, SpriteSource> by_rules_; // without names
};

} // namespace snug::tool
