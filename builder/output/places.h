// Where outputs land on the disk.
#pragma once

#include "builder/disk/files.h"

#include <map>

namespace snug::tool {

// Throws if this system allows no such name for the file, or for a folder that would have to be made for it.
void refuse_impossible_name(const Path &output);

// Throws if the file that is there could now be neither replaced nor removed.
void refuse_unless_replaceable(const Path &output);

// Whether the disk has "Hero.png" for "hero.png". Only Windows is asked.
bool is_stored_in_another_case(const Path &output);

// A set of outputs, each known by all its names: through links, and in another case if the disk ignores that.
class OutputPlaces {
  public:
    // False if it is there already.
    bool add(const Path &output);
    void remove(const Path &output);
    bool contains(const Path &output) const { return find(final_path(output)) != places_.end(); }

  private:
    using Places = std::multimap<std::string, Path>; // final paths, by their folded case

    Places::const_iterator find(const Path &place) const;

    Places places_;
};

} // namespace snug::tool
