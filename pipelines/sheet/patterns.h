#pragma once

#include <string>
#include <unordered_map>
#include <vector>

namespace snug::tool {

// Shell patterns that fit, in any letter case, a sprite's name or one of the folders that lead to it. * also
// stands for slashes. A pattern without a slash may fit at any depth.
class PatternSet {
  public:
    // They must outlive this.
    void add(const std::vector<std::string> &patterns, size_t id);
    // The ids of those that fit, in rising order and each once.
    std::vector<size_t> match(const std::string &name);
    // Those that have fitted no name.
    std::vector<std::string> idle_patterns() const;

  private:
    struct Entry {
        const std::string *pattern;
        size_t id;
        bool is_used = false;
    };

    std::vector<Entry> entries_;
    // A project may name each of thousands of sprites, so whole paths are looked up and not tried in turn.
    std::unordered_multimap<std::string, size_t> by_path_;
    std::vector<size_t> others_;
};

} // namespace snug::tool
