#include "cache/clearing.h"

namespace snug::detail {
namespace {

// An item counts by its area over the square of its idleness. Gives kBlocked from `enough` on.
uint64_t loss_of(const Policy &policy, NodeId top, uint64_t enough) {
    uint64_t loss = 0;
    for_each_item(policy.space, top, [&](NodeId id) {
        const Entry &entry = policy.entries[id];
        const uint64_t idleness = policy.idleness(entry) + 16;
        loss += policy.is_evictable(entry)
                    ? (uint64_t(area(policy.space[id].size())) << 30) / (idleness * idleness) + 1
                    : enough;
        return loss < enough;
    });
    return loss < enough ? loss : Clearing::kBlocked;
}

// Whether some run of this node's siblings could hold `size`.
bool is_in_reach(const Space &space, const Node &node, Size size) {
    return fits(size, node.parent == kNoNode ? node.size() : space[node.parent].size());
}

// Grows a run from one node, always towards the cheaper side.
Clearing grow_run(const Policy &policy, NodeId from, Size size) {
    const Space &space = policy.space;
    const bool in_row = space[from].in_row;
    const auto length_of = [&](NodeId id) { return in_row ? space[id].w : space[id].h; };
    Clearing run{from, from, loss_of(policy, from, Clearing::kBlocked)};
    int32_t missing = (in_row ? size.w : size.h) - length_of(from);
    if (run.loss >= Clearing::kBlocked) return {};
    const auto price = [&](NodeId id) {
        return id == kNoNode || missing <= 0 ? Clearing::kBlocked : loss_of(policy, id, Clearing::kBlocked);
    };
    uint64_t before = price(space[from].previous);
    uint64_t after = price(space[from].next);
    while (missing > 0) {
        const auto rate = [&](uint64_t loss, NodeId id) {
            return loss == Clearing::kBlocked ? loss
                                              : loss / uint64_t(std::min<int32_t>(length_of(id), missing));
        };
        const bool goes_back = rate(before, space[run.first].previous) < rate(after, space[run.last].next);
        run.loss += goes_back ? before : after;
        if (run.loss >= Clearing::kBlocked) return {};
        NodeId &end = goes_back ? run.first : run.last;
        end = goes_back ? space[end].previous : space[end].next;
        missing -= length_of(end);
        (goes_back ? before : after) = price(goes_back ? space[end].previous : space[end].next);
    }
    return run;
}

// Slides a window along one parent's children.
void try_all_runs(const Policy &policy, NodeId parent, Size size, Clearing &best) {
    const Space &space = policy.space;
    NodeId first = space[parent].children.first;
    const bool in_row = space[first].in_row;
    const int32_t needed = in_row ? size.w : size.h;
    const auto span_of = [&](NodeId from, NodeId to) {
        return in_row ? space[to].x + space[to].w - space[from].x : space[to].y + space[to].h - space[from].y;
    };
    uint64_t loss = 0;
    for (NodeId last = first; last != kNoNode; last = space[last].next) {
        const uint64_t added = loss_of(policy, last, best.loss);
        if (added == Clearing::kBlocked) {
            first = space[last].next;
            loss = 0;
            continue;
        }
        loss += added;
        for (; first != last && span_of(space[first].next, last) >= needed; first = space[first].next)
            loss -= loss_of(policy, first, Clearing::kBlocked);
        if (span_of(first, last) >= needed && loss < best.loss) best = {first, last, loss};
    }
}

} // namespace

Clearing find_clearing_around(const Policy &policy, NodeId around, Size size) {
    while (!is_in_reach(policy.space, policy.space[around], size)) around = policy.space[around].parent;
    return grow_run(policy, around, size);
}

Clearing find_clearing(const Policy &policy, Size size) {
    Clearing best;
    for (NodeId id = 1; id < policy.space.id_end(); ++id)
        if (policy.space[id].kind == NodeKind::kParent && fits(size, policy.space[id].size()))
            try_all_runs(policy, id, size, best);
    return best;
}

} // namespace snug::detail
