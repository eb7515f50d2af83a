// What is still to be placed while a layout grows page by page.
#pragma once

#include "pack/problem/request.h"

namespace snug::detail {

// The kinds in the lists that it fills have, as their source, their number in the whole pool.
class RemainingItems {
  public:
    RemainingItems(const Request &request, const Pool &pool, Arena &arena);

    int64_t area_left() const { return area_left_; }
    size_t items_left() const { return items_left_; }
    uint16_t count_of(uint32_t kind) const { return left_[kind]; }
    void remove(uint32_t kind, uint16_t count);

    void list_all(List<Kind> &out) const;
    // A choice of about `wanted` kinds outside any group: those that come first, and unless `in_order` a
    // sample of the rest. Choosing from all of them for every page would take quadratic time.
    void list_loose(size_t wanted, Size box, bool in_order, List<Kind> &out);
    // The first kind outside any group, from this one on, of which an item is left; or the number of kinds.
    uint32_t next_loose(uint32_t kind) {
        return kind < left_.size() && is_loose(kind) ? kind : skip_to_loose(kind);
    }
    // The first loose kind that `box` cannot hold. Every call must name the same box.
    std::optional<uint32_t> first_loose_beyond(Size box);

    struct Group {
        int64_t area;
        uint32_t first, end; // in grouped_
        int32_t page;        // -1: any
    };
    // Those that a pin ties to a page, by rising page; and the others, by falling area.
    std::span<const Group> tied_groups() const { return groups_.span().first(tied_count_); }
    std::span<const Group> free_groups() const { return groups_.span().subspan(tied_count_); }
    std::span<const Group> groups_tied_to(int32_t page) const;
    // The first free group from `index` on that is not placed yet; free_groups().size() if there is none.
    size_t next_free_group(size_t index);
    void list_group(const Group &group, List<Kind> &out) const;
    Kind listed(uint32_t kind, uint16_t count) const { return pool_.listed(kind, count); }

  private:
    void gather_groups(const Request &request, Arena &arena);
    void drop_used_up();
    bool is_loose(size_t kind) const { return left_[kind] > 0 && pool_.kinds[kind].group == 0; }
    uint32_t skip_to_loose(uint32_t kind);

    const Pool &pool_;
    std::span<uint16_t> left_;
    std::span<uint32_t> loose_;
    size_t used_up_ = 0; // kinds in loose_ with no item left
    size_t sample_offset_ = 0;
    uint32_t checked_for_length_ = 0;
    std::span<uint32_t> grouped_;
    List<Group> groups_;
    size_t tied_count_ = 0;
    std::span<uint32_t> skip_to_;      // per free group: no earlier one from there on is still unplaced
    std::span<uint32_t> skip_to_kind_; // likewise
    int64_t area_left_;
    size_t items_left_;
};

} // namespace snug::detail
