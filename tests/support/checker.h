// Judges a layout by the public contract alone. It shares no code with the library.
#pragma once

#include <snugpack/pack.hpp>

#include <string>
#include <tuple>

namespace snug::test {

// The first rule that the layout breaks; empty if it keeps them all.
std::string fault_in(const Layout &layout, std::span<const Size> sizes, const PackOptions &options);

// What a layout is ranked by: lower is better.
struct Rank {
    int64_t left_out_area;
    size_t pages;
    int64_t page_area;

    bool operator<=(const Rank &other) const {
        return std::tie(left_out_area, pages, page_area) <=
               std::tie(other.left_out_area, other.pages, other.page_area);
    }
};
Rank rank_of(const Layout &layout, std::span<const Size> sizes);
std::ostream &operator<<(std::ostream &out, const Rank &rank);

// FNV-1a, a whole number at a time.
struct Hash {
    void add(uint64_t number) { value = (value ^ number) * 0x100000001b3; }

    uint64_t value = 0xcbf29ce484222325;
};

uint64_t fingerprint(const Layout &layout);

} // namespace snug::test
