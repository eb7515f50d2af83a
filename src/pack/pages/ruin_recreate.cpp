#include "pack/pages/ruin_recreate.h"

#include <cmath>
#include <utility>

namespace snug::detail {
namespace {

constexpr size_t kMaxCalled = 12; // of the waiting pieces, in one step

bool overlap(Rect a, Rect b) {
    return a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;
}

float fraction(Random &random) { return float(random.below(1024)) / 1024; }

} // namespace

RuinRecreate::RuinRecreate(Capacity capacity, float growth, const Kernels &kernels, Random &random,
                           Arena &arena)
    : growth_(growth), random_(random), entries_(arena, capacity.pieces), pages_(arena, capacity.pages),
      waiting_(arena, capacity.pieces),
      free_{FreeRects(arena, kernels, capacity.pieces + capacity.pins_on_a_page),
            FreeRects(arena, kernels, capacity.pieces + capacity.pins_on_a_page),
            FreeRects(arena, kernels, capacity.pieces + capacity.pins_on_a_page)},
      lifted_(arena, capacity.pieces) {}

// Where all are to fit, several small pieces had better wait than one of their area.
float RuinRecreate::first_weight(const Piece &piece) const {
    const auto covered = float(area(piece.kind.size));
    return growth_ > 0 ? covered * std::sqrt(covered) : covered;
}

void RuinRecreate::add_page(std::span<const Rect> pins) {
    pages_.push({{}, pins});
    for (const Rect &pin : pins) pages_.back().used += area(pin);
}

void RuinRecreate::add_placed(const Piece &piece) {
    entries_.push({piece, first_weight(piece), kEnd});
    link(pages_.size() - 1, uint32_t(entries_.size() - 1));
}

void RuinRecreate::add_waiting(const Piece &piece) {
    entries_.push({piece, first_weight(piece), kEnd});
    wait(uint32_t(entries_.size() - 1));
}

void RuinRecreate::link(size_t page, uint32_t entry) {
    entries_[entry].next = std::exchange(pages_[page].first, entry);
    pages_[page].used += area(entries_[entry].piece.kind.size);
    ++pages_[page].count;
}

void RuinRecreate::wait(uint32_t entry) {
    waiting_.push(entry);
    waiting_area_ += area(entries_[entry].piece.kind.size);
}

template <class Test> void RuinRecreate::unlink_if(size_t page, Test test) {
    for (uint32_t *at = &pages_[page].first; *at != kEnd;) {
        Entry &entry = entries_[*at];
        if (test(*at)) {
            pages_[page].used -= area(entry.piece.kind.size);
            --pages_[page].count;
            *at = entry.next;
        } else {
            at = &entry.next;
        }
    }
}

void RuinRecreate::resize(size_t page, Size box) {
    pages_[page].box = box;
    unlink_if(page, [&](uint32_t entry) {
        const Rect rect = entries_[entry].piece.rect();
        if (fits(Size{rect.x + rect.w, rect.y + rect.h}, box)) return false;
        wait(entry);
        return true;
    });
}

// Pages with room to spare are the likelier.
void RuinRecreate::open_pages() {
    open_count_ = 0;
    const auto spare = [&](uint32_t page) { return area(pages_[page].box) - pages_[page].used; };
    const uint32_t luck = random_.below(10);
    for (size_t tries = luck < 3 ? 1 : luck < 8 ? 2 : kMaxOpen; tries > 0; --tries) {
        uint32_t page = random_.below(pages_.size());
        if (const uint32_t other = random_.below(pages_.size());
            spare(other) > spare(page) && !random_.one_in(5))
            page = other;
        const std::span<const Open> open(open_.data(), open_count_);
        if (pages_[page].box.w > 0 && std::ranges::find(open, page, &Open::page) == open.end())
            open_[open_count_++] = {page, random_region(pages_[page]), spare(page)};
    }
    // The fullest is tried first, which gathers the free room on the others.
    for (size_t i = 1; i < open_count_; ++i)
        for (size_t j = i; j > 0 && open_[j].room < open_[j - 1].room; --j) std::swap(open_[j], open_[j - 1]);
}

// It touches a handful of pieces, which is all of them on many a page.
Rect RuinRecreate::random_region(const Page &page) {
    const auto wanted = float(random_.between(1, 8 << random_.below(4)));
    if (wanted >= float(page.count)) return {0, 0, page.box.w, page.box.h};
    const float share = wanted / float(page.count);
    const float stretch = share + (1 - share) * fraction(random_);
    const Size size =
        random_.one_in(2)
            ? Size{int32_t(float(page.box.w) * stretch), int32_t(float(page.box.h) * share / stretch)}
            : Size{int32_t(float(page.box.w) * share / stretch), int32_t(float(page.box.h) * stretch)};
    const int32_t x = random_.between(-size.w / 2, page.box.w - size.w / 2);
    return {x, random_.between(-size.h / 2, page.box.h - size.h / 2), size.w + 1, size.h + 1};
}

// Returns the weight of the waiting pieces among them.
float RuinRecreate::lift() {
    lifted_.clear();
    const float noise = fraction(random_);
    const bool by_area = random_.one_in(3);
    const auto add = [&](uint32_t at, size_t from) {
        const Entry &entry = entries_[at];
        const float priority = by_area ? float(area(entry.piece.kind.size)) : entry.weight;
        lifted_.push({priority * (1 + noise * fraction(random_)), at, uint8_t(from), kMaxOpen, {}});
    };
    for (size_t i = 0; i < open_count_; ++i) {
        for (uint32_t at = pages_[open_[i].page].first; at != kEnd; at = entries_[at].next) {
            if (!overlap(entries_[at].piece.rect(), open_[i].region)) continue;
            add(at, i);
            open_[i].room += area(entries_[at].piece.kind.size);
        }
        work_ += 40 + 4 * pages_[open_[i].page].count;
    }
    float weight = 0;
    called_ = std::min(waiting_.size(), kMaxCalled);
    for (size_t end = waiting_.size(); end > waiting_.size() - called_; --end) {
        std::swap(waiting_[end - 1], waiting_[random_.below(end)]);
        add(waiting_[end - 1], kMaxOpen);
        weight += entries_[waiting_[end - 1]].weight;
    }
    std::ranges::sort(lifted_, [](const Lifted &a, const Lifted &b) {
        return a.priority > b.priority || (a.priority == b.priority && a.entry < b.entry);
    });
    work_ += int64_t(35 * lifted_.size());
    return weight;
}

void RuinRecreate::clear_room() {
    Size smallest{INT32_MAX, INT32_MAX};
    for (const Lifted &lifted : lifted_) {
        const Kind &kind = entries_[lifted.entry].piece.kind;
        // A kind that may turn is stored lying down.
        smallest = {std::min(smallest.w, kind.turnable ? kind.size.h : kind.size.w),
                    std::min(smallest.h, kind.size.h)};
    }
    for (size_t i = 0; i < open_count_; ++i) {
        const Page &page = pages_[open_[i].page];
        free_[i].reset(page.box, smallest);
        for (const Rect &pin : page.pins) free_[i].occupy(pin);
        for_pieces_on(open_[i].page, [&](const Piece &piece) {
            if (!overlap(piece.rect(), open_[i].region)) free_[i].occupy(piece.rect());
        });
    }
}

// Into the first open page with room, if there is one.
void RuinRecreate::put_back(Lifted &lifted, FitRule rule) {
    const Kind &kind = entries_[lifted.entry].piece.kind;
    const bool is_posed = kind.turnable && random_.one_in(3);
    const bool turned = is_posed && random_.one_in(2);
    const size_t first = random_.one_in(10) ? random_.below(open_count_) : 0;
    for (size_t tried = 0; tried < open_count_; ++tried) {
        const size_t i = first + tried - (first + tried < open_count_ ? 0 : open_count_);
        if (open_[i].room < area(kind.size) || (kind.group != 0 && i != lifted.from)) continue;
        std::optional<FreeRects::Spot> spot =
            free_[i].find(transposed(kind.size, turned), kind.turnable && !is_posed, rule);
        if (!spot && is_posed) spot = free_[i].find(transposed(kind.size, turned), true, rule);
        if (!spot) continue;
        lifted.to = uint8_t(i);
        lifted.spot = {spot->rect, spot->turned != turned};
        open_[i].room -= area(kind.size);
        if (&lifted != &lifted_.back()) free_[i].occupy(spot->rect);
        return;
    }
}

// False as soon as more than `allowed` is left waiting.
bool RuinRecreate::put_all_back(float allowed) {
    const auto rule = FitRule(random_.below(3));
    for (Lifted &lifted : lifted_) {
        put_back(lifted, rule);
        const Entry &entry = entries_[lifted.entry];
        if (lifted.to == kMaxOpen && (entry.piece.kind.group != 0 || (allowed -= entry.weight) < 0))
            return false;
    }
    return true;
}

void RuinRecreate::commit() {
    for (size_t i = 0; i < open_count_; ++i)
        unlink_if(open_[i].page,
                  [&](uint32_t at) { return overlap(entries_[at].piece.rect(), open_[i].region); });
    waiting_.truncate(waiting_.size() - called_);
    for (const Lifted &lifted : lifted_) {
        Piece &piece = entries_[lifted.entry].piece;
        if (lifted.from == kMaxOpen) waiting_area_ -= area(piece.kind.size);
        if (lifted.to == kMaxOpen) {
            wait(lifted.entry);
            continue;
        }
        piece = {piece.kind, lifted.spot.rect.x, lifted.spot.rect.y, lifted.spot.turned};
        link(open_[lifted.to].page, lifted.entry);
    }
}

void RuinRecreate::step() {
    work_ += 60;
    open_pages();
    if (open_count_ == 0) return;
    const float weight = lift();
    clear_room();
    // The margin covers the rounding of a sum in another order.
    if (put_all_back(weight * 1.0001F)) commit();
    for (FreeRects &free : free_) work_ += free.take_work();
    for (const uint32_t at : waiting_.span().last(std::min(waiting_.size(), kMaxCalled)))
        entries_[at].weight += growth_ * first_weight(entries_[at].piece);
}

bool RuinRecreate::lay_out_waiting(Size box) {
    std::ranges::sort(waiting_, {},
                      [&](uint32_t at) { return std::pair(entries_[at].piece.kind.source, at); });
    FreeRects &free = free_[0];
    free.reset(box, {1, 1});
    for (const uint32_t at : waiting_) {
        Piece &piece = entries_[at].piece;
        const std::optional<FreeRects::Spot> spot =
            free.find(piece.kind.size, piece.kind.turnable, FitRule::kTopLeft);
        if (!spot) return false;
        piece = {piece.kind, spot->rect.x, spot->rect.y, spot->turned};
        free.occupy(spot->rect);
    }
    return true;
}

} // namespace snug::detail
