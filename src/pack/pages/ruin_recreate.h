// Ruin and recreate over a few pages, after Gardeyn and Wauters (2022). Items that have no place wait in a
// queue. A step clears part of one to three pages and puts those items and the waiting ones back, heaviest
// first; it stands if what then waits weighs no more than before. An item's weight starts from its area and
// grows while it waits, so an awkward one pushes its way in at last, and easier ones wait in its place.
#pragma once

#include "base/random.h"
#include "pack/fill/free_rects.h"

#include <array>

namespace snug::detail {

class RuinRecreate {
  public:
    struct Piece {
        Kind kind; // its source is its number in the whole pool
        int32_t x, y;
        bool turned;

        Rect rect() const {
            const Size size = transposed(kind.size, turned);
            return {x, y, size.w, size.h};
        }
    };

    struct Capacity {
        size_t pages, pieces, pins_on_a_page;
    };

    // In each step a waiting piece gains `growth` times its first weight. Check the arena before using it.
    RuinRecreate(Capacity capacity, float growth, const Kernels &kernels, Random &random, Arena &arena);

    // It is closed until it is resized.
    void add_page(std::span<const Rect> pins);
    // To the page that was added last.
    void add_placed(const Piece &piece);
    void add_waiting(const Piece &piece);

    // What then sticks out joins the queue. It must not be of a group.
    void resize(size_t page, Size box);
    // A piece of a group stays on its page.
    void step();
    // Lays the waiting pieces out in an empty box and leaves them waiting. False if some find no room.
    bool lay_out_waiting(Size box);

    int64_t waiting_area() const { return waiting_area_; }
    int64_t work() const { return work_; }
    template <class Visit> void for_pieces_on(size_t page, Visit visit) const {
        for (uint32_t at = pages_[page].first; at != kEnd; at = entries_[at].next) visit(entries_[at].piece);
    }
    template <class Visit> void for_waiting(Visit visit) const {
        for (const uint32_t at : waiting_) visit(entries_[at].piece);
    }

  private:
    static constexpr uint32_t kEnd = UINT32_MAX;
    static constexpr size_t kMaxOpen = 3;

    struct Entry {
        Piece piece;
        float weight;
        uint32_t next; // on its page
    };
    struct Page {
        Size box; // 0 by 0 if it is closed
        std::span<const Rect> pins;
        uint32_t first = kEnd;
        uint32_t count = 0;
        int64_t used = 0;
    };
    // A piece that the step under way has lifted.
    struct Lifted {
        float priority;
        uint32_t entry;
        uint8_t from, to; // among the open pages; kMaxOpen is the queue
        FreeRects::Spot spot;
    };

    float first_weight(const Piece &piece) const;
    void link(size_t page, uint32_t entry);
    void wait(uint32_t entry);
    template <class Test> void unlink_if(size_t page, Test test);
    void open_pages();
    Rect random_region(const Page &page);
    float lift();
    void clear_room();
    void put_back(Lifted &lifted, FitRule rule);
    bool put_all_back(float allowed);
    void commit();

    float growth_;
    Random &random_;
    List<Entry> entries_;
    List<Page> pages_;
    List<uint32_t> waiting_;
    int64_t waiting_area_ = 0;
    int64_t work_ = 0;

    struct Open {
        uint32_t page;
        Rect region; // what touches it is lifted
        int64_t room;
    };
    std::array<Open, kMaxOpen> open_{};
    size_t open_count_ = 0;
    size_t called_ = 0; // the step's share of the queue, at its end
    std::array<FreeRects, kMaxOpen> free_;
    List<Lifted> lifted_;
};

} // namespace snug::detail
