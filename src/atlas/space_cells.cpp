// Cells: making them from a layout, and joining free ones.
//
// After removals of about a 64th of the nodes, one release cuts all holes afresh. So among cells, a release
// takes constant time only on average.
#include "atlas/space.h"

namespace snug::detail {
namespace {

constexpr int kMostJoins = 16; // per freed cell, which bounds the time of a release

} // namespace

NodeId Space::add_cell(Rect rect, uint8_t layer) {
    const NodeId id = new_node();
    Node &cell = nodes_[id] = {};
    cell.set_rect(rect);
    cell.layer = layer;
    cell.kind = NodeKind::kFree;
    return id;
}

void Space::open_cell(NodeId cell) {
    nodes_[cell].in_row = false;
    bins_.insert(nodes_, cell);
    if (busy_cells_[nodes_[cell].layer] > 0) corners_.insert(nodes_, cell);
}

void Space::close_cell(NodeId cell) {
    bins_.erase(nodes_, cell);
    uint32_t &busy = busy_cells_[nodes_[cell].layer];
    if (busy == 0) return;
    corners_.erase(nodes_, cell);
    ++busy;
}

NodeId Space::free_cell(NodeId cell) {
    const uint8_t layer = nodes_[cell].layer;
    if (busy_cells_[layer] == 0) {
        open_cell(cell);
        return cell;
    }
    if (--busy_cells_[layer] == 0) {
        recycle(cell);
        return clear_layer(layer);
    }
    join_neighbours(cell);
    // Seldom enough that the pass over all nodes comes to a constant per release.
    if (++freed_cells_ >= id_end_ / 64 + 2) cut_holes_afresh();
    return kNoNode;
}

void Space::drop_free_cell(NodeId cell) {
    bins_.erase(nodes_, cell);
    corners_.erase(nodes_, cell);
    recycle(cell);
}

// Only if the memory at hand is enough for the cells that it makes.
void Space::cut_holes_afresh() {
    freed_cells_ = 0;
    const auto is_cell = [&](const Node &node) {
        return node.kind != NodeKind::kUnused && node.parent == kNoNode && busy_cells_[node.layer] > 0;
    };
    List<LayerRect> taken = hole_finder_.start();
    size_t free_cells = 0;
    for (const Node &node : std::span(nodes_, id_end_)) {
        if (!is_cell(node)) continue;
        if (node.kind == NodeKind::kFree)
            ++free_cells;
        else
            taken.push({node.rect(), node.layer});
    }
    const auto holes = hole_finder_.find(taken.span(), size_);
    if (!holes || holes->size() > std::min(free_cells + spare_count_, cell_count_ - taken.size())) return;
    for (NodeId id = 1; id < id_end_; ++id)
        if (is_cell(nodes_[id]) && nodes_[id].kind == NodeKind::kFree) drop_free_cell(id);
    for (const LayerRect &hole : *holes) join_neighbours(add_cell(hole.rect, hole.layer));
}

// Joining by corners can end in a pinwheel, so an empty layer is made one cell outright.
NodeId Space::clear_layer(uint8_t layer) {
    for (NodeId id = 1; id < id_end_; ++id)
        if (nodes_[id].kind == NodeKind::kFree && nodes_[id].layer == layer) drop_free_cell(id);
    const NodeId whole = add_cell({0, 0, size_.w, size_.h}, layer);
    open_cell(whole);
    return whole;
}

NodeId Space::join_neighbours(NodeId cell) {
    int joins = 0;
    for (uint32_t way = 0, ways_left = 8; ways_left > 0 && joins < kMostJoins;
         way = (way + 1) % 8, --ways_left) {
        if (!join_at(cell, way / 2, way % 2 == 0)) continue;
        ++joins;
        ways_left = 9;
    }
    open_cell(cell);
    return cell;
}

// Two cells that share a corner and part of a side make a rectangle or an L. An L is cut the other way if
// that gives a piece larger than both were. `cell` becomes that piece.
bool Space::join_at(NodeId cell, uint32_t corner, bool sideways) {
    const NodeId other = corners_.find(nodes_, cell, corner, corner ^ (sideways ? 1U : 2U));
    if (other == kNoNode) return false;
    // Seen so that they lie side by side.
    const Rect ours = flipped(nodes_[cell].rect(), !sideways);
    const Rect theirs = flipped(nodes_[other].rect(), !sideways);
    const Rect &low = ours.h < theirs.h ? ours : theirs;
    const Rect &tall = ours.h < theirs.h ? theirs : ours;
    const Rect joined{std::min(ours.x, theirs.x), low.y, ours.w + theirs.w, low.h};
    const Rect rest{tall.x, low.y == tall.y ? tall.y + low.h : tall.y, tall.w, tall.h - low.h};
    if (area(joined) <= area(tall)) return false;

    bins_.erase(nodes_, other);
    corners_.erase(nodes_, other);
    nodes_[cell].set_rect(flipped(joined, !sideways));
    if (rest.h == 0) {
        recycle(other);
    } else {
        nodes_[other].set_rect(flipped(rest, !sideways));
        open_cell(other);
    }
    return true;
}

snug_status Space::rebuild(Size size, int32_t layers, std::span<const Tenant> tenants, NodeId id_end) {
    if (!hole_finder_.reserve(tenants.size(), size, layers)) return SNUG_ERROR_OUT_OF_MEMORY;
    List<LayerRect> taken = hole_finder_.start();
    for (const Tenant &tenant : tenants) taken.push({tenant.node.rect(), tenant.node.layer});
    const auto found = hole_finder_.find(taken.span(), size);
    if (!found) return SNUG_ERROR_CONTRADICTION;
    const size_t hole_count = found->size();
    // Any hole may become a busy cell, and a half-empty layout has more holes than a full one.
    const size_t cells = tenants.size() * 3 / 2 + hole_count + size_t(layers);
    if (!reserve(0) || !add_nodes(id_end + cells + kNodesPerTake) || !corners_.reset(cells) ||
        !hole_finder_.reserve(cells, size, layers))
        return SNUG_ERROR_OUT_OF_MEMORY;
    const std::span<const LayerRect> holes = hole_finder_.last_holes(hole_count);

    reset({0, 0}, layers);
    size_ = size;
    cell_count_ = cells;
    bins_.clear(size.w);
    std::fill_n(&nodes_[0], id_end, Node{});
    for (const Tenant &tenant : tenants) {
        ++busy_cells_[tenant.node.layer];
        if (tenant.node.kind != NodeKind::kItem) continue;
        Node &node = nodes_[tenant.id] = tenant.node;
        node.parent = node.previous = node.next = kNoNode;
    }
    id_end_ = id_end;
    spare_count_ = storage_.size() - id_end;
    for (NodeId id = id_end; --id > 0;)
        if (nodes_[id].kind == NodeKind::kUnused) recycle(id);

    for (int32_t layer = layers; layer-- > 0;)
        if (busy_cells_[size_t(layer)] == 0 && area(size) > 0)
            open_cell(add_cell({0, 0, size.w, size.h}, uint8_t(layer)));
    for (const LayerRect &hole : holes) join_neighbours(add_cell(hole.rect, hole.layer));
    for (const Tenant &tenant : tenants) {
        if (tenant.node.kind == NodeKind::kItem) continue;
        const NodeId room = add_cell(tenant.node.rect(), tenant.node.layer);
        if (busy_cells_[tenant.node.layer] == 1) {
            free_cell(room); // the layer is empty after all
        } else {
            --busy_cells_[tenant.node.layer];
            open_cell(room);
        }
    }
    return SNUG_OK;
}

} // namespace snug::detail
