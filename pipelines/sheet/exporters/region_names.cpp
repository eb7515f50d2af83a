#include "pipelines/sheet/exporters/region_names.h"

#include "pipelines/sheet/exporters/naming.h"

#include <fmt/format.h>

#include <charconv>
#include <numeric>

namespace snug::tool {
namespace {

class RegionNamer {
  public:
    RegionNamer(const Atlas &atlas, bool has_indexes, Notices &notices) : atlas_(atlas) {
        for (const AtlasPage &page : atlas.pages)
            for (const Frame &frame : page.frames) {
                const IndexedName own = has_indexes && frame.may_be_animated ? split_index(frame.name)
                                                                             : IndexedName{frame.name, {}};
                names_[&frame].push_back({std::string(own.name), own.index});
                ++uses_[std::string(own.name)];
                indexed_uses_[std::string(own.name)] += size_t(own.index.has_value());
            }
        if (!has_indexes) return;
        for (const AtlasAnimation &animation : atlas.animations)
            if (!is_indexed_already(animation)) add(animation, notices);
    }

    RegionNames take() { return std::move(names_); }

  private:
    RegionName &own_name(FrameIndex at) { return names_[&atlas_.frame(at)].front(); }

    bool is_indexed_already(const AtlasAnimation &animation) {
        const std::string &name = own_name(animation.frames[0]).name;
        std::optional<int32_t> last;
        for (const FrameIndex frame : animation.frames)
            if (const RegionName &own = own_name(frame);
                own.name != name || own.index <= std::exchange(last, own.index))
                return false;
        if (indexed_uses_[name] != animation.frames.size() ||
            (name != animation.name && !animation.shares_prefix))
            return false;
        for (size_t i = 0; i < animation.timing.durations.size(); ++i)
            own_name(animation.frames[i]).duration = animation.duration_of(i);
        return true;
    }

    // The frames' own numbers if those rise; else they count from 0.
    std::vector<int32_t> indexes_for(const AtlasAnimation &animation) const {
        std::vector<int32_t> indexes;
        for (const FrameIndex frame : animation.frames) {
            const std::string_view digits = frame_number(atlas_.frame(frame).sprite_name);
            if (std::from_chars(digits.data(), digits.data() + digits.size(), indexes.emplace_back()).ec !=
                    std::errc() ||
                (indexes.size() > 1 && indexes.back() <= indexes.end()[-2])) {
                indexes.resize(animation.frames.size());
                std::iota(indexes.begin(), indexes.end(), 0);
                break;
            }
        }
        return indexes;
    }

    void add(const AtlasAnimation &animation, Notices &notices) {
        const std::vector<int32_t> indexes = indexes_for(animation);
        // An animated file's first frame has the name already, and only needs its index.
        RegionName &first = own_name(animation.frames[0]);
        const bool starts_with_own = first.name == animation.name && uses_[first.name] == 1;
        std::string name = animation.name;
        while (!starts_with_own && uses_[name] > 0) name += '_';
        uses_[name] += indexes.size();
        if (name != animation.name)
            notices.remark(fmt::format(R"(other regions are named "{}", so that animation is "{}")",
                                       animation.name, name));
        for (size_t i = 0; i < indexes.size(); ++i) {
            const RegionName region{name, indexes[i],
                                    animation.timing.durations.empty() ? 0 : animation.duration_of(i)};
            if (i == 0 && starts_with_own)
                first = region;
            else
                names_[&atlas_.frame(animation.frames[i])].push_back(region);
        }
    }

    const Atlas &atlas_;
    RegionNames names_;
    std::map<std::string, size_t> uses_, indexed_uses_; // by name
};

} // namespace

IndexedName split_index(std::string_view name) {
    const size_t mark = name.find_last_not_of("0123456789");
    int32_t index = 0;
    // The reader trims names, so one that would end in a space stays whole.
    if (mark == std::string_view::npos || mark == 0 || name[mark] != '_' || name[mark - 1] == ' ' ||
        std::from_chars(name.data() + mark + 1, name.data() + name.size(), index).ec != std::errc())
        return {name, std::nullopt};
    return {name.substr(0, mark), index};
}

RegionNames name_regions(const Atlas &atlas, bool has_indexes, Notices &notices) {
    return RegionNamer(atlas, has_indexes, notices).take();
}

} // namespace snug::tool
